"""The fitted model, which turns a pair's features into a chance."""

ENGINE_VERSION = 2
"""Rises whenever the same values and settings may give other groups. Projects store it."""
