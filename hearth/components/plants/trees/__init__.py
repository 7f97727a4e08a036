"""Trees: the species, the shape that each grows into, and how it is cut back to fit."""
