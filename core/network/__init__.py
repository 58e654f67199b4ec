"""Who shares records with whom."""
