"""The links between two files, as the decisions leave them."""
