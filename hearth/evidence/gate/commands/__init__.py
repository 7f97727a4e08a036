"""Judging commands and data packs."""
