"""Authority lists and gazetteers: reading their entries, and finding which of them the mentions are."""
