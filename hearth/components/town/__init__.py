"""Towns: many buildings, terraced and free-standing, on streets that branch from a market."""
