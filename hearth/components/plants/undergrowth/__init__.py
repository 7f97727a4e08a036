"""Bushes, boulders and fallen logs: single objects that attach to the ground."""
