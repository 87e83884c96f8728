"""What is known and unknown about one case, found out a question at a time."""
