"""What the readers tell a player about data that they leave out."""

BIOMES_LOST = "Biomes are left out."
OFFSET_LOST = "The paste offset is left out, so the result is placed by its lowest corner."
TICKS_LOST = "Pending block and fluid ticks are left out, so running redstone may need a restart."
