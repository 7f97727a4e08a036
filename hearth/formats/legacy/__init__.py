"""Content from before 1.13, when a block was an id with four bits of data, upgraded to that of 1.13.2.

The game upgrades such blocks rightly only in a world's chunks, where it can see their neighbours and block entities.
So that step is made here, for blocks, items and entities alike, and the game makes every later one.
"""
