"""Ranking runs by the model or script that made them."""
