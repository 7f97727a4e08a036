"""Land and water: `Terrain`, which is made from fields, `SavedLand`, which is read from a world, and `Pool`."""
