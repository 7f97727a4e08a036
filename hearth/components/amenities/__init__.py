"""Street lamps, yard lights, and the wells, stalls and signs of a square."""
