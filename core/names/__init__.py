"""Mentions, years, folding, parsing and presets."""
