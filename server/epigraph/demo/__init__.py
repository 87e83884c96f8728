"""An invented class, sent through the real services."""
