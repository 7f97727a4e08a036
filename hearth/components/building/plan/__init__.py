"""Working out a building as masks and lists, before any block is written. Nothing here knows a palette."""
