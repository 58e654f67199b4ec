"""Exploring a table by facets, and editing it by steps that are laid over its source."""
