"""Turns a `Footprint` into columns, and measures them: walls, straight runs and distances from the eaves."""
