"""Transcripts: reading them, keeping them and showing them to a model."""
