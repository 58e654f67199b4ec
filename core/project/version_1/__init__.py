"""Projects of format version 1."""
