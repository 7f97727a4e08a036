"""Judging blocks, items, entities and text, by whichever route they come."""
