"""Specs for what fits a port of a wall. Each kind of port has a file of its name."""
