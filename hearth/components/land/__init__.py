"""Ground and water."""
