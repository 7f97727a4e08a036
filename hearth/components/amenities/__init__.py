"""Lamps, and what stands on a square."""
