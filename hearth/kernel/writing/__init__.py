"""Deciding whether a write is allowed, applying it, and checking what it touched."""
