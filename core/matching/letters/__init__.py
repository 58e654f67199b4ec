"""Letter costs and the weighted edit distance."""
