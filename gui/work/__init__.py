"""Jobs, and the open document."""
