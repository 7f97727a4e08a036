"""Rules on light as the game spreads it."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from hearth.blocks import BlockVolume, StateIds, block, tables
from hearth.geometry import Box, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Check, Finding, rule
from hearth.physics import block_light, sky_light
from hearth.rules.enclosure import space_left
from hearth.rules.walking import visited

#: Monsters spawn by day only where there is less daylight than this.
DAYLIGHT = 8


@rule("light.lit")
def lit(check: Check) -> Iterator[Finding]:
    """`lit(space, level=1)`: the lamps within the space light each of its open floor cells to that level."""
    findings = list(_too_dark(check))
    if findings and (left := space_left(check)) is not check.space:
        findings = list(_too_dark(check._replace(space=left)))
    yield from findings


def _too_dark(check: Check) -> Iterator[Finding]:
    box = check.space.bounds
    level = check.terms.get("level", 1)
    states = check.blocks.dense(box.grown(0, down=1))
    inside = Region.of(check.space).mask(box)
    open_cells = ~tables.solid()[states[:, 1:]] & inside
    on_floor = open_cells & tables.sturdy("up")[states[:, :-1]]
    on_floor[:, 0] = open_cells[:, 0]
    confined = np.where(inside, states[:, 1:], block("stone").id).astype(np.uint16)
    light = block_light(BlockVolume(box, confined), box)
    if dim := Region.from_mask(on_floor & (light < level), box.low):
        levels = light[dim.mask(box)]
        darkest = int(levels.argmin())
        yield dim[darkest], f"has block light {levels[darkest]} and needs {level}; {len(dim)} floor cells are too dark"


def spawning_places(states: StateIds) -> Mask:
    """The cells of an array in which a monster could stand: dry, two high, on a full and opaque top."""
    passable = ~tables.collides()[states] & ~tables.wet()[states]
    bearing = tables.sturdy("up") & ~tables.leaves() & ~tables.named("*glass", "*_trapdoor", "barrier", "bedrock")
    places = np.zeros(states.shape, np.bool_)
    places[:, 1:-1] = bearing[states[:, :-2]] & passable[:, 1:-1] & passable[:, 2:]
    return places


@rule("light.spawning")
def no_spawning(check: Check) -> Iterator[Finding]:
    """`no_spawning(cells)`: lamps close by keep monsters from spawning in any of them, even by night."""
    box = lamp_box(check.space.bounds)
    places = spawning_places(check.blocks.dense(box)) & Region.of(check.space).mask(box)
    if dark := Region.from_mask(places & (block_light(check.blocks, box) == 0), box.low):
        yield dark[0], f"has no block light, so monsters spawn here by night; so do {len(dark) - 1} more"


def lamp_box(space: Box) -> Box:
    """Where the lamps that count for `no_spawning` stand."""
    return space.grown(1, up=4, down=1)


@cache
def roofing() -> Mask:
    """The states that count as a roof. Leaves and logs do not."""
    return tables.collides() & ~tables.leaves() & ~tables.logs()


def roofed_floor(states: StateIds, feet: Mask) -> Mask:
    """Of the cells that hold a player's feet, those that have a roof."""
    overhead = roofing()[states]
    roofed = np.zeros(states.shape, np.bool_)
    roofed[:, :-1] = np.logical_or.accumulate(overhead[:, :0:-1], axis=1)[:, ::-1]
    # On mud a player's feet are within the block, where there is never light. The cell above is the one that counts.
    sunken = feet & tables.named("mud", "soul_sand")[states]
    stood = feet & ~sunken
    stood[:, 1:] |= sunken[:, :-1]
    return np.asarray(stood & roofed)


@rule("light.dark", reach=3, sweeps=True)
def no_dark_corners(check: Check) -> Iterator[Finding]:
    """`no_dark_corners(space, start=pos)`: no roofed cell that a player can walk to lets monsters spawn by day."""
    box = check.space.bounds
    reach = visited(check)
    if not reach:
        return
    dark = roofed_floor(check.blocks.dense(box), reach.cells.mask(box)) & (block_light(check.blocks, box) == 0)
    if dark.any():
        for at in Region.from_mask(dark & (sky_light(check.blocks, box) < DAYLIGHT), box.low):
            yield at, "has no block light and too little daylight, so monsters spawn here"
