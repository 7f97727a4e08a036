"""Upgrading content from before 1.13, when a block was an id with four bits of data, to 1.13.2.

The game upgrades such blocks correctly only in a world's chunks, where it can see their neighbours and block entities.
So Hearth makes that one step, for blocks, items and entities alike, and leaves every later step to the game.
"""
