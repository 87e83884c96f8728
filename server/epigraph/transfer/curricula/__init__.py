"""Importing a curriculum from a table or a CASE file."""
