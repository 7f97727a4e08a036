"""Works out where each part of a building goes, before any block is written. `planner` runs the steps in order.

Nothing here knows a palette.
"""
