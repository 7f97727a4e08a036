"""Water: where it stands, what takes it in, and how it flows."""

from functools import cache

import numpy as np

from game.blocks import AIR, UNREAD, WATER
from game.world import plus
from hearth.blocks import leaking, tables
from hearth.geometry import SIDES, STEP
from hearth.geometry.keys import key_of

DELAY = 5  # ticks
_FALLING = 8  # the level of water that falls; 0 is a source and 7 the thinnest flow


@cache
def level_of(block):
    """The level of the water in a block, or None."""
    if block.name == "water":
        return int(block.properties["level"])
    return 0 if tables.wet()[block.id] else None


def is_source(block):
    return level_of(block) == 0


@cache
def soaked(block):
    """The block after a source is poured into it."""
    if "waterlogged" not in block.properties or block.properties.get("type") == "double":
        return block
    return block.but(waterlogged="true", lit="false") if "lit" in block.properties else block.but(waterlogged="true")


def flow(level, position):
    """One tick of the water in a cell."""
    world = level.world
    if level_of(world[position]):
        level.set_block(position, _fed(world, position))
    tried = set()
    while found := leaking(level.volume.read, np.array([key_of(position)])):
        direction = next(word for word in found[0][1].split() if word in STEP)
        if direction in tried:
            break
        tried.add(direction)
        target = plus(position, STEP[direction])
        level.drop(target)
        level.set_block(target, _fed(world, target))


def _fed(world, position):
    """The water that its neighbours keep in a cell."""
    beside = [world[plus(position, STEP[side])] for side in SIDES]
    if UNREAD in beside and world[position].name == "water":
        return world[position]
    levels = [level for level in map(level_of, beside) if level is not None]
    below = world[plus(position, STEP["down"])]
    if levels.count(0) >= 2 and (tables.solid()[below.id] or is_source(below)):
        return WATER
    if level_of(world[plus(position, STEP["up"])]) is not None:
        return WATER.but(level=str(_FALLING))
    thinner = min((1 if level >= _FALLING else level + 1 for level in levels), default=_FALLING)
    return WATER.but(level=str(thinner)) if thinner < _FALLING else AIR
