"""Linking two files: pairing their columns, and reviewing the links."""
