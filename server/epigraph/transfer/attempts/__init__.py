"""Importing graded attempts from a table."""
