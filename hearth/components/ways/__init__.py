"""Streets, paths, bridges and walls: the components that follow a line over the land."""
