"""Finding the names in imprints."""
