"""The Couples tab."""
