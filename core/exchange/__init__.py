"""What leaves a project: the cleaned sheet and the records of the work."""
