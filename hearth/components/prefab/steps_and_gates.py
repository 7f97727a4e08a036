"""Adds steps or a gate where a player could reach the front door only by a jump.

The door faces south, and the ground's top is at y = -1.
"""

from collections.abc import Iterator

import numpy as np

from hearth.blocks import BlockVolume, State, block, tables
from hearth.components.land.saved.kinds import PLANT, kinds_of_states
from hearth.components.prefab.settling import on_ground, reshaped
from hearth.geometry import OPPOSITE, Box, Pos, Region, shifted
from hearth.physics import WalkMap

_LONGEST_FLIGHT = 8  # steps
#: How many places for steps or a gate are tried, and how many of those may be needed one after another.
_MENDS_TRIED = 6
_MOST_MENDS = 3
_DIRECTIONS = ("south", "east", "west", "north")
#: The stairs are of the commonest kind that the build has below this y.
_NEAR_THE_GROUND = 4


def with_steps_or_gate(volume: BlockVolume, doorstep: Pos) -> tuple[BlockVolume, int]:
    """Add what it takes to walk from the door to open ground without a jump. Also return how many blocks that is."""
    mended = volume
    for _ in range(_MOST_MENDS + 1):
        reached = _reached(mended, doorstep)
        if _gets_out(mended, reached):
            return reshaped(mended), int(np.count_nonzero(mended.states != volume.states))
        tried = [mended.with_blocks(changes) for changes in list(_mends(mended, reached, doorstep))[:_MENDS_TRIED]]
        results = [(each, _reached(each, doorstep)) for each in tried]
        better = [each for each, cells in results if _gets_out(each, cells)]
        better += [each for each, cells in results if len(cells) > len(reached) + 1]
        if not better:
            break
        mended = better[0]
    return volume, 0


def _reached(volume: BlockVolume, doorstep: Pos) -> Region:
    """Where a player gets to from the doorstep, through no door."""
    standing = on_ground(volume)
    standing.states[tables.named("*_door")[standing.states]] = block("stone").id
    walks = WalkMap(standing, volume.box.layers(-2, max(0, doorstep[1]) + 2))
    reach = walks.reach(doorstep) or walks.reach(shifted(doorstep, "up"))
    return reach.cells


def _gets_out(volume: BlockVolume, reached: Region) -> bool:
    return reached.has(volume.box.layers(0).high)


def _mends(volume: BlockVolume, reached: Region, doorstep: Pos) -> Iterator[dict[Pos, State]]:
    """The changes that might lead on from the cells that are reached, the nearest to straight ahead first."""
    standing = on_ground(volume)
    if not reached:
        x, y, z = doorstep
        if tables.leaves()[volume.state(doorstep).id] or kinds_of_states()[volume.state(doorstep).id] == PLANT:
            yield dict.fromkeys([doorstep, (x, y + 1, z)], block("air"))
        if flight := _flight(standing, shifted(doorstep, "north"), "south"):
            yield flight
        return
    for direction in _DIRECTIONS:
        for at in sorted(reached, key=lambda at: (abs(at[0] - doorstep[0]), -at[2], at[1])):
            if change := _flight(standing, at, direction) or _gate(standing, at, direction):
                yield change


def _flight(standing: BlockVolume, top: Pos, direction: str) -> dict[Pos, State]:
    """Stairs that go down from a cell to the first floor that they meet, or one stair up a ledge."""
    stairs = _commonest(standing, "*_stairs", "cobblestone_stairs")
    stair = block(stairs, facing=OPPOSITE[direction])
    ahead = shifted(top, direction)
    if top[1] < 0 and _is_floor(standing, ahead) and _is_free(standing, shifted(ahead, "up"), 2):
        return {top: block(stairs, facing=direction)} if _is_free(standing, top, 3) else {}
    flight = {}
    for _ in range(_LONGEST_FLIGHT):
        ahead = shifted(top, direction)
        top = shifted(ahead, "down")
        if not (standing.box.grown(-2).has(top) and _is_free(standing, top, 3)):
            return {}
        flight[top] = stair
        if _is_floor(standing, shifted(top, "down")) or top[1] == 0:
            return flight
        if _is_free(standing, shifted(top, "down"), 1):
            flight[shifted(top, "down")] = stair.but(facing=direction, half="top")
    return {}


def _gate(standing: BlockVolume, at: Pos, direction: str) -> dict[Pos, State]:
    """A gate in place of a fence, a low wall or a hedge that has open ground behind it."""
    fence = shifted(at, direction)
    name = standing.state(fence).name
    if not (name.endswith(("_fence", "_wall", "_leaves")) and standing.box.grown(-2).has(fence)):
        return {}
    if not (_is_free(standing, shifted(fence, "up"), 1) and _is_free(standing, shifted(fence, direction), 2)):
        return {}
    gate = f"{name}_gate" if tables.named(f"{name}_gate").any() else "oak_fence_gate"
    return {fence: block(gate, facing=direction)} if at[1] <= 1 else {}


def _is_free(blocks: BlockVolume, at: Pos, height: int) -> bool:
    states = blocks.dense(Box(*at, *at).grown(0, up=height - 1, down=0))
    return bool((tables.replaceable()[states] & ~tables.wet()[states] | (kinds_of_states()[states] == PLANT)).all())


def _is_floor(blocks: BlockVolume, at: Pos) -> bool:
    return bool(tables.collides()[blocks.state(at).id])


def _commonest(volume: BlockVolume, pattern: str, default: str) -> str:
    """The name of the commonest such block near the ground."""
    low = volume.states[:, : _NEAR_THE_GROUND - volume.box.y0]
    chosen = low[tables.named(pattern)[low]]
    if not len(chosen):
        return default
    kinds = tables.block_ids()[chosen]
    return State.of(chosen[kinds == np.bincount(kinds).argmax()][0]).name
