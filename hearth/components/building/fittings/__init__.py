"""Fittings: the shop windows, forges, crosses and the like that show what a building is for.

Each kind is a function that draws on a `WallSketch`. `kinds` lists them; `places` finds the wall.
"""
