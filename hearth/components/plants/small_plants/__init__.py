"""Grass, flowers, reeds and vines, which give way to anything with a permit to clear them."""
