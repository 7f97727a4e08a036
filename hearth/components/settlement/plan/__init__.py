"""Planning a village on maps of the ground, before any block is laid."""
