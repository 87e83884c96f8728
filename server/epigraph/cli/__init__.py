"""The `epigraph` command."""
