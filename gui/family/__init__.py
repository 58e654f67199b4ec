"""The Families tab."""
