"""Buckshot++: bootstrap curves, vectors and themes."""
