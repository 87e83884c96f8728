"""What every feature's part of the schema is built from."""
