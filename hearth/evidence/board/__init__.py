"""Ranking runs by whoever really made them."""
