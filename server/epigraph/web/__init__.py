"""The dashboard and GraphiQL: static files that use only the public API."""
