"""The searches for pairs that are worth judging."""
