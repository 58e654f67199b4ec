"""Decisions, the groups they lead to, authority lists and the project file."""
