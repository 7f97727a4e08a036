"""Trees, undergrowth and small plants, and `Wilds`, which plants a whole landscape with them."""
