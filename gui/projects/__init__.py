"""Opening, saving, updating and merging projects, and their fields and history."""
