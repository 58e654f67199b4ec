"""What to ask the user, and what the answers show."""
