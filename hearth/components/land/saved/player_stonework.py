"""Finding the earth and rock that a player stacked: walls, pillars, bridges and platforms."""

from functools import cache

import numpy as np

from hearth.blocks import tables
from hearth.blocks.classes import DIRT
from hearth.components.common.groups import at_least, grouped
from hearth.components.common.masks import alongside, moved, raised, reached, swept
from hearth.components.land.saved.area_blocks import AreaBlocks
from hearth.components.land.saved.kinds import BUILT, LOG, WATER
from hearth.components.land.saved.patterns import Pattern, framed, matches, sized
from hearth.geometry import Box, Region
from hearth.geometry.keys import Mask

#: In steps: how far a deck or a stack is followed from the part that matched a pattern.
_REACH = 32
#: In blocks of earth.
_LEAST_HEAP = 5


def stacked_by_player(blocks: AreaBlocks) -> Mask:
    """The ground blocks that stand in shapes that the game does not make, or that lie on grass."""
    ground = blocks.ground
    clear = blocks.open | ((blocks.kinds == BUILT) & blocks.named("*torch", "ladder"))
    free = clear | (blocks.kinds == WATER)
    standing = matches(_standing(), ground, clear, alongside(clear))
    thin = ground & moved(clear, 0, -1, 0) & raised(free)
    decks = reached(matches(_decks(), thin, free), thin, _REACH)
    return standing | decks | _on_turf(blocks) & alongside(clear)


def _on_turf(blocks: AreaBlocks) -> Mask:
    """Blocks that lie on grass. The game puts only snow and boulders there, and a little earth by trees."""
    lying = blocks.ground & raised(blocks.named("grass_block"))
    lying &= ~blocks.named("snow_block", "powder_snow", "mossy_cobblestone", "*ice")
    earth = lying & blocks.named(*DIRT)
    earth_apart = earth & ~swept(blocks.kinds == LOG, Box(-1, -4, -1, 1, 0, 1))
    heaps = grouped(earth_apart, diagonally=True)
    bare = blocks.cells(tables.named("dirt")[blocks.at(blocks.tops)], blocks.tops)
    posts = earth_apart & swept(bare, Box(0, -2, 0, 0, 0, 0))
    return np.asarray(lying & ~earth | at_least(heaps, _LEAST_HEAP) | posts)


@cache
def _standing() -> list[Pattern]:
    """Patterns of walls, kerbs, pillars and platforms, each with its origin in a face.

    The sizes are the smallest that natural rock hardly ever has.
    """
    walls = [framed(sized(3, 2, 1), "north", "south"), framed(sized(6, 2, 2), "north", "south")]
    kerbs = [framed(sized(7, 1, 1), "north", "south", "up")]
    pillars = [_pillar(1, 2), _pillar(2, 2), _pillar(3, 3)]
    platforms = [framed(sized(4, 2, 4), "up", "west", "north")]
    return [*walls, *kerbs, *pillars, *platforms]


def _pillar(side: int, height: int) -> Pattern:
    box = sized(side, height, side)
    return Pattern(box, Region.of(box.grown(1).layers(0, height - 1)) - box)


@cache
def _decks() -> list[Pattern]:
    """Patterns of bridges and decks, to match among the blocks with nothing over or under them."""
    bridges = [framed(sized(4, 1, width), "north", "south") for width in (1, 2, 3)]
    return [*bridges, framed(sized(3, 1, 3), "west", "north")]
