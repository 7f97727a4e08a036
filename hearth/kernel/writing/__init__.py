"""Judging a write, laying it, and checking what it touched."""
