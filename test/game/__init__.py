"""A model of what the game, Litematica and WorldEdit do to a world when a file is pasted.

It is the reference for the exporter, so it reads files with nbtlib and zipfile alone. From Hearth it takes only what a
block needs in order to stay, how fences and leaves answer to their neighbours, and how light and water spread.

Left out: redstone, flowing lava, random ticks other than the decay of leaves, and the movement of mobs. Only the data
pack sends block updates here, although a server's /fill and WorldEdit send some too.
"""
