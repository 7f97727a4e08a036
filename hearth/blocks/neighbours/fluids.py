"""Finding water and lava that would flow."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np

from hearth.blocks.classes import solid, waterloggable, wet
from hearth.blocks.faces import FULL_FACE, face_masks
from hearth.blocks.neighbours.surroundings import BELOW, COLUMN, OWN, Around, Finding, surroundings
from hearth.blocks.registry import UNKNOWN
from hearth.blocks.selection import having, named, read_only
from hearth.blocks.state import State
from hearth.blocks.volume import Read
from hearth.geometry import OPPOSITE, SIDES, Pos
from hearth.geometry.keys import KEY_STEP, Keys, Mask, pos_of

_OUTLETS = np.array([COLUMN[direction] for direction in (*SIDES, "down")], np.intp)
_NO_DROP = 1000


class Spill(NamedTuple):
    """A cell whose fluid would flow, the directions that it may take, and a message that names the first."""

    at: Pos
    directions: list[str]
    why: str


class _Fluid(NamedTuple):
    name: str
    #: The states that hold it.
    holders: Mask
    #: The states that it would replace.
    replaces: Mask
    #: The level of the thinnest flow, which spreads no further.
    thinnest: int
    #: How many steps it looks ahead for a drop.
    drop_search_steps: int


@cache
def fluid() -> Mask:
    """The states that hold water or lava."""
    return read_only(wet() | named("lava"))


@cache
def washed_away() -> Mask:
    """The states that any fluid replaces. Flowing water does not enter blocks that can be waterlogged."""
    firm = solid() & ~named("cobweb", "bamboo_sapling")
    kept = named("*_door", "sugar_cane", "nether_portal", "end_portal", "end_gateway", "structure_void")
    loose = ~(firm | kept | fluid() | waterloggable())
    loose[UNKNOWN] = False
    return read_only(loose)


@cache
def _fluids() -> tuple[_Fluid, _Fluid]:
    # Where the two meet, stone forms: that is reported once, at the lava.
    return (
        _Fluid("water", wet(), washed_away(), thinnest=7, drop_search_steps=4),
        _Fluid("lava", named("lava"), washed_away() | named("water"), thinnest=6, drop_search_steps=2),
    )


@cache
def _flowing() -> Mask:
    return read_only(named("water", "lava") & ~having("level", "0"))


def leaking(read: Read, keys: Keys) -> list[Finding]:
    """The cells among these whose water or lava would flow into a neighbour."""
    return [(spill.at, spill.why) for spill in spills(read, keys)]


def spills(read: Read, keys: Keys) -> list[Spill]:
    """Like `leaking`, with the directions of each flow."""
    keys, rows = surroundings(read, keys, fluid())
    if not len(keys):
        return []
    water, lava = _fluids()
    suspect = water.replaces.take(rows.take(_OUTLETS, axis=1)).any(axis=1) | lava.holders.take(rows[:, OWN])
    findings = []
    for key, around in zip(keys[suspect].tolist(), rows[suspect].tolist(), strict=True):
        liquid = lava if lava.holders[around[OWN]] else water
        if directions := _outflows(read, liquid, key, around):
            first = directions[0]
            reason = f"{liquid.name} would flow {first} into {State.of(around[COLUMN[first]]).name}"
            findings.append(Spill(pos_of(key), directions, reason))
    return sorted(findings)


def _outflows(read: Read, liquid: _Fluid, key: int, around: Around) -> list[str]:
    """The directions in which a cell's fluid may flow into a dry cell; none if it would stay."""
    own = around[OWN]
    if _drains(liquid, own, around[BELOW]) and liquid.replaces[around[BELOW]]:
        return ["down"]
    if _flowing()[own]:
        falls = around[BELOW] == UNKNOWN or _drains(liquid, own, around[BELOW])
        if falls or liquid.thinnest <= int(State.of(own)["level"]) < 8:  # from 8 up, it is falling and at full strength
            return []
    ways = [side for side in SIDES if _can_run(liquid, own, around[COLUMN[side]], side)]
    dry = [side for side in ways if liquid.replaces[around[COLUMN[side]]]]
    if dry and dry != ways:
        # Fluid runs only towards the nearest drop, and a stream may already be doing so.
        steps = {side: _steps_to_drop(read, liquid, key, side) for side in ways}
        dry = [side for side in dry if steps[side] == min(steps.values())]
    return dry


def _gap(start: int, end: int, direction: str) -> bool:
    """Whether the faces of two neighbouring blocks leave an opening between their cells."""
    return int(face_masks(direction)[start]) | int(face_masks(OPPOSITE[direction])[end]) != FULL_FACE


def _drains(liquid: _Fluid, cell: int, below: int) -> bool:
    return bool(liquid.holders[below] or liquid.replaces[below]) and _gap(cell, below, "down")


def _can_run(liquid: _Fluid, start: int, end: int, side: str) -> bool:
    return bool(liquid.replaces[end] or (liquid.holders[end] and _flowing()[end])) and _gap(start, end, side)


def _steps_to_drop(read: Read, liquid: _Fluid, origin: int, first: str) -> int:
    """How many steps fluid that starts towards the side `first` has to run before it can fall."""
    offsets = np.array([0, *(KEY_STEP[direction] for direction in (*SIDES, "down"))], np.int64)
    front = [origin + KEY_STEP[first]]
    seen = {origin, *front}
    for steps in range(liquid.drop_search_steps + 1):
        rows = read(np.array(front, np.int64)[:, None] + offsets).tolist()
        if any(_drains(liquid, row[0], row[-1]) for row in rows):
            return steps
        onward = dict.fromkeys(
            key + KEY_STEP[side]
            for key, row in zip(front, rows, strict=True)
            for side in SIDES
            if _can_run(liquid, row[0], row[COLUMN[side]], side)
        )
        front = [key for key in onward if key not in seen]
        seen.update(front)
    return _NO_DROP
