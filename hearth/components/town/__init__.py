"""Towns: many buildings, in terraces and apart, on streets that branch from a market."""
