"""Fittings: the shop windows, forges, crosses and the like that show what a building is for.

Each kind is a function that draws on a `WallSketch` of one wall. `kinds` lists them, and `places` finds each its wall.
"""
