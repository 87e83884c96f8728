"""The schema, a module per feature. Importing a module adds its fields."""
