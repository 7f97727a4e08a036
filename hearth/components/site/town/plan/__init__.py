"""A town on maps of the ground, before any block is laid."""
