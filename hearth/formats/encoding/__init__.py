"""NBT, compression and packed integers."""
