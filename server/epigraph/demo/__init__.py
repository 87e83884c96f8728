"""Sample data, sent through the real services."""
