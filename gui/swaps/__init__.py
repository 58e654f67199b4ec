"""The Letter swaps tab."""
