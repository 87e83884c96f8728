"""The GraphQL API, a module per feature."""
