"""The order in which to set blocks so that the game breaks none.

`/place template` makes the neighbours of each block that it sets check themselves, and one that fails breaks and drops.
It also floods any block that can hold water and has a source in its cell, above it or beside it. So what is fragile or
wet is taken away first, then solid blocks are set, then fragile ones as their supports arrive, and water after those.
"""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from hearth.blocks import UNKNOWN, BlockVolume, partners, tables, unsupported
from hearth.blocks.neighbours.fluids import fluid
from hearth.blocks.neighbours.pairs import paired
from hearth.blocks.neighbours.support import dependent, would_stay
from hearth.geometry import SIDES, Region, shifted
from hearth.geometry.keys import Mask


class Pass(NamedTuple):
    """Cells that are set together: to air, to their blocks without waterlogging ("dry"), or to their blocks."""

    cells: Region
    sets: Literal["air", "dry", "block"]


class Passes(NamedTuple):
    first: list[Pass]
    #: The plants that depend on light, which the game works out some ticks after a change.
    later: list[Pass]


def passes_over(old: BlockVolume, new: BlockVolume, listed: Region, whole: bool) -> Passes:
    """Plan the passes that turn `old` into `new`. Only `listed` cells are set: all of them if `whole`."""
    before = old.read(listed.keys)
    after = new.read(listed.keys)
    touched = _with_disturbed(listed.where((before != after) | (after == UNKNOWN)), old, new, listed)
    first, later = _building(new, touched)
    # To set a block where it is already disturbs nothing, not even sand that hangs over a cave.
    land = [Pass(listed - touched, "block")] if whole else []
    return Passes([*land, *_clearing(old, touched), *first], later)


def passes_anywhere(new: BlockVolume, listed: Region) -> Passes:
    """Plan the passes that set cells whose present blocks are unknown.

    The cells are first cleared from the top down, so that no plant loses its soil and drops as an item.
    """
    kept = ~listed.mask(new.box)
    # A block that stays may rest on a full cube that is beneath or beside it, so that cube is never taken away.
    beneath = np.logical_or.accumulate(kept[:, ::-1], axis=1)[:, ::-1]
    supporting = (beneath | Region.from_mask(kept, new.box.low).with_neighbours().mask(new.box)) & ~kept
    cleared = ~kept & ~(supporting & tables.full_cube()[new.states])
    layers = (Region.from_mask(cleared[:, y : y + 1], (0, y, 0)) for y in reversed(range(cleared.shape[1])))
    first, later = _building(new, listed.where(new.read(listed.keys) != 0))
    return Passes([*(Pass(each, "air") for each in layers), *first], later)


def _clearing(old: BlockVolume, touched: Region) -> Iterator[Pass]:
    """Yield the passes that remove each fragile block before its support, and then fluids and containers."""
    yield Pass(_where(touched, old, _unknown()), "air")
    # A bed drops from its head, and a dripleaf from its leaf. Once those are gone, the rest can go quietly.
    yield Pass(_where(touched, old, tables.having("part", "head") | tables.named("big_dripleaf")), "air")
    fragile = _where(touched, old, _fragile())
    waves, unsupported_cells = _waves(_without(old, fragile), old, fragile)
    yield from (Pass(wave, "air") for wave in (unsupported_cells, *reversed(waves)))
    yield Pass(_cleared(old, touched) - fragile, "air")


def _cleared(old: BlockVolume, touched: Region) -> Region:
    return _where(touched, old, _fragile() | fluid()) | (Region.of(old.block_entities) & touched)


def _building(new: BlockVolume, touched: Region) -> Passes:
    """Plan the passes that set solid blocks, then fragile ones, then water, and last what needs light."""
    later = _where(touched, new, _needs_light())
    fragile = _where(touched, new, _fragile()) - later
    wet = _where(touched, new, fluid())
    fluids = _where(wet, new, ~tables.waterloggable())
    world = _without(new, fragile | later | fluids)
    dry_waves, waiting = _waves(world, new, fragile - fluids)
    waiting |= fragile & fluids
    _copy(wet - waiting, new, world)
    wet_waves, unsupported_cells = _waves(world, new, waiting)
    first = [
        Pass(later, "air"),  # farmland turns to dirt under a solid block
        Pass(touched - fragile - later - fluids, "dry"),
        *(Pass(wave, "dry") for wave in dry_waves),
        Pass(wet - waiting, "block"),
        *(Pass(wave, "block") for wave in wet_waves),
        # A block that 1.21.1 lacks may be a wall or a flower, so it is set with both.
        Pass(unsupported_cells | _where(touched, new, _unknown()), "block"),
    ]
    return Passes(first, [Pass(later, "block")])


def _waves(world: BlockVolume, final: BlockVolume, waiting: Region) -> tuple[list[Region], Region]:
    """Copy the `waiting` blocks into `world` in waves, each of which is supported by the earlier ones.

    Return the waves, and the cells that never got a support.
    """
    waves = []
    while waiting:
        states = final.read(waiting.keys)
        unsupported_cells = ~would_stay(world.read, waiting.keys, states)
        wave = waiting.where(~unsupported_cells) - Region(
            partners(waiting.keys[unsupported_cells], states[unsupported_cells])
        )
        if not wave:
            break
        waves.append(wave)
        _copy(wave, final, world)
        waiting -= wave
    return waves, waiting


def _with_disturbed(changed: Region, old: BlockVolume, new: BlockVolume, listed: Region) -> Region:
    """Return the changed cells, plus those that must be removed and put back so that nothing breaks or floods."""
    touched = changed
    while True:
        disturbed = [Region(partners(touched.keys, old.read(touched.keys)))]
        gone = _cleared(old, touched) | _where(touched, new, _fragile() | fluid())
        for blocks in (old, new):
            near = _where(gone.with_neighbours() - touched, blocks, _fragile())
            disturbed.append(Region.of(at for at, _ in unsupported(_without(blocks, gone).read, near.keys)))
        floodable = _where(touched, new, tables.waterloggable())
        beside = Region.of(*(floodable.moved(*shifted((0, 0, 0), side)) for side in (*SIDES, "up")))
        disturbed.append(_where(beside, old, tables.wet()))
        if not (more := (Region.of(*disturbed) & listed) - touched):
            return touched
        touched |= more


def _where(cells: Region, blocks: BlockVolume, states: Mask) -> Region:
    return cells.where(states.take(blocks.read(cells.keys)))


def _without(blocks: BlockVolume, cells: Region) -> BlockVolume:
    return BlockVolume(blocks.box, np.where(cells.mask(blocks.box), np.uint16(0), blocks.states), outside=UNKNOWN)


def _copy(cells: Region, source: BlockVolume, target: BlockVolume) -> None:
    target.states[cells.mask(target.box)] = source.read(cells.keys)


@cache
def _fragile() -> Mask:
    """Return the mask of states that a change beside them can break at once. Sand and leaves react only later."""
    return (dependent() & ~tables.full_cube()) | paired()


def _needs_light() -> Mask:
    return tables.named("wheat", "carrots", "potatoes", "beetroots", "*_crop", "red_mushroom", "brown_mushroom")


def _unknown() -> Mask:
    return np.asarray(np.arange(UNKNOWN + 1) == UNKNOWN)
