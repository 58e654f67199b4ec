"""Linking two files: which row of the first is which row of the second."""
