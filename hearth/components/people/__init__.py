"""The villagers who live in a settlement."""
