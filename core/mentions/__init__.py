"""Row identity, finding names in cells, and evidence."""
