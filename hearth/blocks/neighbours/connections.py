"""Blocks that take their shape from their neighbours: fences, panes, bars, walls, gates and stairs."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any

import numpy as np

from hearth.blocks.classes import sturdy
from hearth.blocks.faces import CENTRE, Patch, covers
from hearth.blocks.neighbours.surroundings import ABOVE, BELOW, COLUMN, OWN, Around
from hearth.blocks.registry import UNKNOWN
from hearth.blocks.selection import having, named, read_only
from hearth.blocks.state import State, Value, block
from hearth.blocks.volume import Read
from hearth.geometry import OPPOSITE, SIDES, turned
from hearth.geometry.keys import AROUND, KEY_STEP, Keys, Mask

_FENCES = ("*_fence",)
_WALLS = ("*_wall",)
_GATES = ("*_fence_gate",)
_STAIRS = ("*_stairs",)
_PANES = ("*_pane", "iron_bars")
_NEVER_JOINED = ("barrier", "pumpkin", "carved_pumpkin", "jack_o_lantern", "melon", "*shulker_box")
_RAISE_POSTS = ("torch", "soul_torch", "redstone_torch", "tripwire", "*_sign", "*_banner", "*_pressure_plate")

#: What the block above must cover for an arm of a wall to rise to it.
_OVER_ARM: dict[str, Patch] = {
    "north": (7, 0, 9, 9),
    "east": (7, 7, 16, 9),
    "south": (7, 7, 9, 16),
    "west": (0, 7, 9, 9),
}
_STEPS = list(KEY_STEP.values())

Changes = dict[str, Value]


def connecting() -> Mask:
    """The states whose shape depends on their neighbours."""
    return named(*_FENCES, *_PANES, *_WALLS, *_GATES, *_STAIRS)


@cache
def raises_post() -> Mask:
    """The states that give a wall below them a post, although they cover none of the wall."""
    return read_only(named(*_RAISE_POSTS) & ~named("*_hanging_sign"))


def reconnected(read: Read, keys: Keys) -> dict[int, int]:
    """New state ids by key, for these connecting blocks and those that their new shapes alter in turn."""
    updates: dict[int, int] = {}
    while True:
        revisit = bool(updates)
        waiting: dict[int, None] = {}
        for key, around in zip(keys.tolist(), read(keys[:, None] + AROUND).tolist(), strict=True):
            if revisit:
                # The cell itself stays as it was read, so that nothing depends on the states it passed through.
                around[1:] = [updates.get(key + step, state) for step, state in zip(_STEPS, around[1:], strict=True)]
            updated, followers = _updated_state(*around)
            if updated != updates.pop(key, around[OWN]):
                for step in followers:
                    waiting[key + step] = None
            if updated != around[OWN]:
                updates[key] = updated
        if not waiting:
            return updates
        keys = np.array(list(waiting), np.int64)


@lru_cache(maxsize=1 << 16)
def _updated_state(*around: int) -> tuple[int, tuple[int, ...]]:
    """The state id that a block takes among these neighbours, and the key steps to those that depend on it."""
    state = State.of(around[OWN])
    return _changed(state, *_rule(state)(state, around).items()), tuple(_followers(around))


@lru_cache(maxsize=1 << 14)
def _changed(state: State, *changes: tuple[str, Any]) -> int:
    return block(state, **dict(changes)).id


def _followers(around: Around) -> Iterator[int]:
    """The key steps to the neighbours whose shape depends on this block's."""
    if named(*_WALLS)[around[BELOW]]:
        yield KEY_STEP["down"]
    if named(*_STAIRS)[around[OWN]]:  # a corner gains or loses a whole side
        yield from (KEY_STEP[side] for side in SIDES if named(*_FENCES, *_PANES, *_WALLS)[around[COLUMN[side]]])


@cache
def _rule(state: State) -> Callable[[State, Around], Changes]:
    rules = ((_STAIRS, _stair_corner), (_WALLS, _wall_arms), (_GATES, _gate_height))
    return next((rule for patterns, rule in rules if named(*patterns)[state.id]), _arms)


@cache
def _joinable(family: str, side: str) -> Mask:
    """The states that a fence, the nether brick fence, a pane or a wall connects to on one side."""
    faces = sturdy(OPPOSITE[side]) & ~named(*_NEVER_JOINED)
    gates = named(*_GATES) & having("facing", turned(side, 1), turned(side, -1))
    same_family = {
        "fence": named(*_FENCES) & ~named("nether_brick_fence") | gates,
        "nether_brick_fence": named("nether_brick_fence") | gates,
        "pane": named(*_PANES, *_WALLS),
        "wall": named(*_PANES, *_WALLS) | gates,
    }
    return read_only(faces | same_family[family])


def _arms(state: State, around: Around) -> Changes:
    if named(*_PANES)[state.id]:
        family = "pane"
    elif state.name == "nether_brick_fence":
        family = "nether_brick_fence"
    else:
        family = "fence"
    return {
        side: bool(_joinable(family, side)[around[COLUMN[side]]]) for side in SIDES if around[COLUMN[side]] != UNKNOWN
    }


def _wall_arms(state: State, around: Around) -> Changes:
    arms = {side: _wall_arm(state, side, around[COLUMN[side]], around[ABOVE]) for side in SIDES}
    return {**arms, "up": _has_post(state, arms, around[ABOVE])}


def _wall_arm(state: State, side: str, neighbour: int, above: int) -> str:
    joined = state[side] != "none" if neighbour == UNKNOWN else _joinable("wall", side)[neighbour]
    if not joined:
        return "none"
    tall = state[side] == "tall" if above == UNKNOWN else covers("down", _OVER_ARM[side])[above]
    return "tall" if tall else "low"


def _has_post(state: State, arms: dict[str, str], above: int) -> bool:
    joined = [arms[side] != "none" for side in SIDES]
    if not any(joined) or joined[:2] != joined[2:]:  # alone, an end, a corner or a T
        return True
    if above == UNKNOWN:
        return state["up"] == "true"
    if named(*_WALLS)[above] and having("up", "true")[above]:
        return True
    if arms["north"] == arms["south"] == "tall" or arms["east"] == arms["west"] == "tall":
        return False
    return bool(raises_post()[above] or covers("down", CENTRE)[above])


def _gate_height(state: State, around: Around) -> Changes:
    posts = [around[COLUMN[turned(state["facing"], turns)]] for turns in (1, -1)]
    walled = any(named(*_WALLS)[post] for post in posts)
    return {"in_wall": walled} if walled or UNKNOWN not in posts else {}


@cache
def _facing_of_stairs(state_id: int, half: str) -> str | None:
    alike = named(*_STAIRS)[state_id] and State.of(state_id)["half"] == half
    return State.of(state_id)["facing"] if alike else None


def _stair_corner(state: State, around: Around) -> Changes:
    facing, half = state["facing"], state["half"]

    def stairs_facing(side: str) -> str | None:
        return _facing_of_stairs(around[COLUMN[side]], half)

    for corner, side in (("outer", facing), ("inner", OPPOSITE[facing])):
        turning = stairs_facing(side)
        if around[COLUMN[side]] != UNKNOWN and turning in (None, facing):
            continue
        for hand, across in (("left", turned(facing, -1)), ("right", turned(facing, 1))):
            # Stairs that run on in a straight line past this one keep it from turning.
            run = OPPOSITE[across] if corner == "outer" else across
            stated = state["shape"] == f"{corner}_{hand}"
            turns = stated if around[COLUMN[side]] == UNKNOWN else turning == across
            free = stated if around[COLUMN[run]] == UNKNOWN else stairs_facing(run) != facing
            if turns and free:
                return {"shape": f"{corner}_{hand}"}
    return {"shape": "straight"}
