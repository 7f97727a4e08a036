"""Removing, replacing and reseeding components."""
