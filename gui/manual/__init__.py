"""The F1 manual."""
