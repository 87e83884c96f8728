"""A workspace as one file of JSON Lines, and back."""
