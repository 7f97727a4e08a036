"""Asking about a scene, and validating it."""
