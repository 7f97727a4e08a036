"""Footings, which fit a building's base to the ground."""
