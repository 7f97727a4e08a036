"""Planning a town on maps of the ground, before any block is laid."""
