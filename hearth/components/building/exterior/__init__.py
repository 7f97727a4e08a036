"""What is added outside a building's shell. Each is drawn on a `Sketch` of free cells, and built as an `Addition`."""
