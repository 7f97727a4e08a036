"""Judging blocks, items, entities and text, whether they are in a schematic or a command."""
