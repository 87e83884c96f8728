"""Pure building blocks, with no I/O."""
