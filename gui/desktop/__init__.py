"""The system's own dialogs, programs and file types."""
