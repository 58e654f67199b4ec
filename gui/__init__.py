"""The window. Views show core's state and send it commands."""
