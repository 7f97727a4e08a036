"""Water and lava that would not stay where they are."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np

from hearth.blocks.classes import solid, waterloggable, wet
from hearth.blocks.faces import FULL_FACE, face_masks
from hearth.blocks.neighbours.surroundings import BELOW, COLUMN, OWN, Around, Finding, surroundings
from hearth.blocks.registry import UNKNOWN
from hearth.blocks.selection import having, named, sealed
from hearth.blocks.state import State
from hearth.blocks.volume import Read
from hearth.geometry import OPPOSITE, SIDES, Pos
from hearth.geometry.keys import KEY_STEP, Keys, Mask, pos_of

_OUTLETS = np.array([COLUMN[direction] for direction in (*SIDES, "down")], np.intp)
_NO_DROP = 1000


class Spill(NamedTuple):
    at: Pos
    direction: str
    why: str


class _Fluid(NamedTuple):
    name: str
    #: The states that hold it.
    holders: Mask
    #: The states that it would replace.
    yielding: Mask
    #: The level of the thinnest flow, which spreads no further.
    thinnest: int
    #: How many steps it looks ahead for a drop.
    sight: int


@cache
def fluid() -> Mask:
    return sealed(wet() | named("lava"))


@cache
def _washed_away() -> Mask:
    """What any fluid replaces. Flowing water does not enter blocks that can be waterlogged."""
    firm = solid() & ~named("cobweb", "bamboo_sapling")
    spared = named("*_door", "sugar_cane", "nether_portal", "end_portal", "end_gateway", "structure_void")
    loose = ~(firm | spared | fluid() | waterloggable())
    loose[UNKNOWN] = False
    return sealed(loose)


@cache
def _fluids() -> tuple[_Fluid, _Fluid]:
    # Where the two meet, stone forms: that is reported once, at the lava.
    return (
        _Fluid("water", wet(), _washed_away(), thinnest=7, sight=4),
        _Fluid("lava", named("lava"), _washed_away() | named("water"), thinnest=6, sight=2),
    )


@cache
def _flowing() -> Mask:
    return sealed(named("water", "lava") & ~having("level", "0"))


def leaking(read: Read, keys: Keys) -> list[Finding]:
    """The cells among these whose water or lava would flow into a neighbour."""
    return [(spill.at, spill.why) for spill in spills(read, keys)]


def spills(read: Read, keys: Keys) -> list[Spill]:
    """The same, with the direction of each flow."""
    keys, rows = surroundings(read, keys, fluid())
    if not len(keys):
        return []
    water, lava = _fluids()
    suspect = water.yielding.take(rows.take(_OUTLETS, axis=1)).any(axis=1) | lava.holders.take(rows[:, OWN])
    findings = []
    for key, around in zip(keys[suspect].tolist(), rows[suspect].tolist(), strict=True):
        held = lava if lava.holders[around[OWN]] else water
        if direction := _outflow(read, held, key, around):
            reason = f"{held.name} would flow {direction} into {State.of(around[COLUMN[direction]]).name}"
            findings.append(Spill(pos_of(key), direction, reason))
    return sorted(findings)


def _outflow(read: Read, held: _Fluid, key: int, around: Around) -> str | None:
    own = around[OWN]
    if _drains(held, own, around[BELOW]) and held.yielding[around[BELOW]]:
        return "down"
    if _flowing()[own]:
        falls = around[BELOW] == UNKNOWN or _drains(held, own, around[BELOW])
        if falls or held.thinnest <= int(State.of(own)["level"]) < 8:  # from 8 up, it is falling and at full strength
            return None
    ways = [side for side in SIDES if _can_run(held, own, around[COLUMN[side]], side)]
    dry = [side for side in ways if held.yielding[around[COLUMN[side]]]]
    if dry and dry != ways:
        # Fluid runs only towards the nearest drop, and a stream may already be doing so.
        steps = {side: _steps_to_drop(read, held, key, side) for side in ways}
        dry = [side for side in dry if steps[side] == min(steps.values())]
    return dry[0] if dry else None


def _gap(start: int, end: int, direction: str) -> bool:
    return int(face_masks(direction)[start]) | int(face_masks(OPPOSITE[direction])[end]) != FULL_FACE


def _drains(held: _Fluid, cell: int, below: int) -> bool:
    return bool(held.holders[below] or held.yielding[below]) and _gap(cell, below, "down")


def _can_run(held: _Fluid, start: int, end: int, side: str) -> bool:
    return bool(held.yielding[end] or (held.holders[end] and _flowing()[end])) and _gap(start, end, side)


def _steps_to_drop(read: Read, held: _Fluid, origin: int, first: str) -> int:
    """How far fluid that sets off to one side has to run on before it can fall."""
    offsets = np.array([0, *(KEY_STEP[direction] for direction in (*SIDES, "down"))], np.int64)
    front = [origin + KEY_STEP[first]]
    seen = {origin, *front}
    for steps in range(held.sight + 1):
        rows = read(np.array(front, np.int64)[:, None] + offsets).tolist()
        if any(_drains(held, row[0], row[-1]) for row in rows):
            return steps
        onward = dict.fromkeys(
            key + KEY_STEP[side]
            for key, row in zip(front, rows, strict=True)
            for side in SIDES
            if _can_run(held, row[0], row[COLUMN[side]], side)
        )
        front = [key for key in onward if key not in seen]
        seen.update(front)
    return _NO_DROP
