"""Blocks that come in two halves: doors, tall plants, beds and double chests."""

from functools import cache, lru_cache

import numpy as np

from hearth.blocks.neighbours.surroundings import COLUMN, OWN, Finding, surroundings
from hearth.blocks.registry import UNKNOWN, StateIds
from hearth.blocks.selection import having, named, read_only
from hearth.blocks.state import State
from hearth.blocks.volume import Read
from hearth.geometry import SIDES, turned
from hearth.geometry.keys import KEY_STEP, Keys, Mask, distinct, pos_of

#: For each kind of half: its property, the other half's value, and the turns from its facing to the other half.
_SIDE_BY_SIDE = {
    "foot": ("part", "head", 0),
    "head": ("part", "foot", 2),
    "left": ("type", "right", 1),
    "right": ("type", "left", -1),
}
_STACKED = {"lower": ("upper", "up"), "upper": ("lower", "down")}


@cache
def _steps() -> Keys:
    """For each state, the step to its other half, or zero."""
    steps = np.zeros(UNKNOWN + 1, np.int64)
    for half, (_, direction) in _STACKED.items():
        steps[having("half", half)] = KEY_STEP[direction]
    for half, (name, _, turns) in _SIDE_BY_SIDE.items():
        for facing in SIDES:
            steps[having(name, half) & having("facing", facing)] = KEY_STEP[turned(facing, turns)]
    steps[named("pitcher_crop") & having("half", "lower") & having("age", "0", "1", "2")] = 0  # not yet two high
    return read_only(steps)


@cache
def paired() -> Mask:
    """The states that are one half of a pair."""
    return read_only(_steps().astype(np.bool_))


def steps_to_partners(ids: StateIds) -> Keys:
    """For each block, what to add to its key for that of its other half; zero if it has none."""
    return _steps().take(ids)


def partners(keys: Keys, ids: StateIds) -> Keys:
    """The sorted keys of the cells where the other halves of these blocks belong."""
    steps = steps_to_partners(ids)
    return distinct((keys + steps)[steps != 0])


def unpaired(read: Read, keys: Keys) -> list[Finding]:
    """The halves among these cells whose other half is missing or does not match."""
    keys, rows = surroundings(read, keys, paired())
    findings = []
    for key, around in zip(keys.tolist(), rows.tolist(), strict=True):
        direction, wanted = _other_half(around[OWN])
        if reason := _mismatch(wanted, around[COLUMN[direction]], direction):
            findings.append((pos_of(key), reason))
    return sorted(findings)


@cache
def _other_half(state_id: int) -> tuple[str, State]:
    """The direction of a block's other half, and the state that it should have."""
    state = State.of(state_id)
    if "half" in state:
        other, direction = _STACKED[state["half"]]
        return direction, state.but(half=other)
    name, other, turns = _SIDE_BY_SIDE[state["part"] if "part" in state else state["type"]]
    return turned(state["facing"], turns), state.but(**{name: other})


@lru_cache(maxsize=1 << 12)
def _mismatch(wanted: State, actual_id: int, direction: str) -> str | None:
    if actual_id == UNKNOWN:
        return None
    actual = State.of(actual_id)
    if actual.name != wanted.name:
        return f"{wanted.name} has {actual.name} where its other half belongs ({direction})"
    differing = [name for name in wanted.properties if name != "waterlogged" and actual[name] != wanted[name]]
    needed = ", ".join(f"{name}={wanted[name]}" for name in differing)
    return f"{wanted.name} needs {needed} in its other half ({direction})" if differing else None
