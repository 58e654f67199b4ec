"""The manual, which the window shows from these same Markdown files."""
