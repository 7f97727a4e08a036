"""Streets, paths, bridges and walls: whatever follows a line over the land."""
