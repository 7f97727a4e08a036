"""What a style adds outside a building's shell. It is planned from the shell's cells, so it fits any footprint."""
