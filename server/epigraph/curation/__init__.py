"""Keeping a workspace's graph right."""
