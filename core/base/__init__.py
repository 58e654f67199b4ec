"""Array steps, progress and errors, which every other package uses."""
