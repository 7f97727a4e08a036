"""Upgrading content from before 1.13, when a block was an id with four bits of data, to 1.13.2.

The game upgrades such blocks correctly only in a world's chunks, where it can see their neighbours and block entities.
So Hearth makes that one step, for blocks, items and entities alike, and leaves every later step to the game.

Leaves more than six steps from a log become persistent, since they would now decay. A mod's block takes its name from
the file's list of names, if there is one, and is otherwise like `unknown:id_393[data=3]`. Where that list contradicts
the game's ids it is followed, and the gate asks for a review, because WorldEdit would paste other blocks.
"""
