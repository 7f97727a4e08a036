"""Measuring land for a planner, and clearing it."""
