"""Epigraph: a model proposes, pure code verifies, one transaction commits."""
