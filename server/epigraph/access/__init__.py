"""Workspaces, keys, roles and scopes."""
