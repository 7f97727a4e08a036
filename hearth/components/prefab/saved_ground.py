"""Finds the ground that a build was saved with, and the level at which the build meets it."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import BlockVolume, StateIds, block, tables
from hearth.components.common.groups import counts, grouped
from hearth.components.common.masks import lowered, raised, swollen
from hearth.components.prefab.spaces import FAR, Spaces, sides_of
from hearth.geometry import Box, Pos
from hearth.geometry.keys import Mask
from hearth.physics import WalkMap

#: In blocks: the air that is kept all round a file's blocks while they are worked on.
MARGIN = 5

_SCULPTED = ("snow_block", "clay")
_LEAST_LAWN = 8  # columns
#: Saved ground shows in at least this share of the columns that hold any block.
_LEAST_LAWN_SHARE = 0.12
_LEAST_LAWN_SHARE_OF_A_PROP = 0.2
#: A flat world of any block is ground if it makes this share of the rim, and shows in this share of all columns.
_FLAT_WORLD_RIM_SHARE = 0.7
_FLAT_WORLD_SHARE = 0.25
#: Water with so many cells at the sides of the file was cut out of a lake or the sea.
_LEAST_SEA_AT_SIDES = 8
#: So many cells of the lawn, the nearest to the door, give its level there.
_LAWN_SAMPLES = 15
_HIGHEST_DOOR = 16  # blocks above the ground
#: So many things that stand outdoors in one layer show that the layer is above the ground.
_LEAST_STANDING_THINGS = 4
_MOST_ADDED_STEPS = 4


class SavedGround(NamedTuple):
    #: By state, the blocks that the ground's surface is made of.
    materials: Mask
    #: The x, y and z in the array of each cell just above that surface. There are none if the file has no ground.
    lawn: NDArray[np.intp]
    #: The cells of open water, with all that stands in it.
    sea: Mask

    @property
    def found(self) -> bool:
        return len(self.lawn) > 0

    def level_near(self, x: int, z: int) -> int:
        distances = np.abs(self.lawn[:, 0] - x) + np.abs(self.lawn[:, 2] - z)
        return _middle(self.lawn[np.argsort(distances, kind="stable")[:_LAWN_SAMPLES], 1])

    @property
    def level(self) -> int:
        return _middle(self.lawn[:, 1])


@cache
def loose_ground() -> Mask:
    """The states that are ground wherever they lie: soil, sand and the like. Rock may also be masonry."""
    return tables.soil() | tables.named("dirt_path", "sand", "red_sand", "gravel", "snow_block", "clay")


def saved_ground(spaces: Spaces, has_doors: bool) -> SavedGround:
    states = spaces.states
    sea = _sea(states)
    # The earth in a planter is boxed in by trapdoors or signs, and a turf roof has a room beneath.
    in_planter = swollen(tables.named("*_trapdoor", "*_wall_sign")[states])
    open_air = (spaces.from_outside < FAR) & ~spaces.indoors & ~tables.wet()[states]
    over_room = np.logical_or.accumulate(spaces.indoors & spaces.roomy & (states == 0), axis=1)
    open_air &= ~over_room | ~raised(tables.full_cube()[states]) | _buried_deeply(states)
    exposed = lowered(open_air) & ~in_planter
    # A prop may be made of snow or clay, or stand on a plinth.
    materials = (
        loose_ground() | _flat_world(states, exposed) if has_doors else loose_ground() & ~tables.named(*_SCULPTED)
    )
    lawn = np.argwhere(raised(exposed & (materials[states] | sea & tables.named("water")[states])))
    columns = np.count_nonzero(states.any(axis=1))
    share = _LEAST_LAWN_SHARE if has_doors else _LEAST_LAWN_SHARE_OF_A_PROP
    if len(lawn) < max(_LEAST_LAWN, share * columns):
        return SavedGround(loose_ground(), lawn[:0], sea)
    return SavedGround(materials, lawn, sea)


def ground_level(spaces: Spaces, ground: SavedGround, doorstep: Pos) -> int:
    """The y at which a visitor stands on the ground: the lowest to which steps lead down from the doorstep."""
    x, door_y, z = doorstep
    highest = min(ground.level_near(x, z), door_y + 2) if ground.found else door_y
    levels = range(max(MARGIN, door_y - _HIGHEST_DOOR), highest + 1)
    level = next((y for y in levels if _walks_out(spaces, doorstep, y)), highest)
    if ground.found or level < door_y:
        return level
    # No steps lead down. The floor is sunk into the ground, unless that would bury what stands round the walls.
    standing = (_stands_outdoors()[spaces.states] & ~spaces.walled).sum(axis=(0, 2))
    lower = range(max(MARGIN, door_y - _MOST_ADDED_STEPS), door_y)
    return next((y for y in lower if standing[y] >= _LEAST_STANDING_THINGS), level)


def _walks_out(spaces: Spaces, doorstep: Pos, level: int) -> bool:
    """Whether a player walks from the doorstep to ground that lies all round at a level, through no door."""
    stone = block("stone").id
    states = np.where(tables.named("*_door")[spaces.states], stone, spaces.states).astype(np.uint16)
    states[:, level - 1][states[:, level - 1] == 0] = stone
    width, _, depth = states.shape
    volume = BlockVolume(Box(0, 0, 0, width - 1, states.shape[1] - 1, depth - 1), states)
    x, y, z = doorstep
    reach = WalkMap(volume, volume.box.layers(min(level, y) - 1, max(level, y) + 2)).reach((0, level, 0))
    return reach.has(doorstep) or reach.has((x, y + 1, z))


def _sea(states: StateIds) -> Mask:
    waters = grouped(tables.wet()[states])
    at_sides = counts(waters, sides_of(states.shape, MARGIN) & tables.named("water")[states])
    return np.asarray((at_sides >= _LEAST_SEA_AT_SIDES)[waters])


def _buried_deeply(states: StateIds) -> Mask:
    """The cells that have three layers of full blocks just beneath, as ground over a cave has and a roof has not."""
    full = tables.full_cube()[states]
    return raised(full & raised(full & raised(full)))


def _flat_world(states: StateIds, exposed: Mask) -> Mask:
    """By state, the one full block, such as stone or concrete, that surrounds the build in one layer, if any does."""
    materials = np.zeros_like(tables.full_cube())
    rim = sides_of(states.shape, MARGIN) & ~sides_of(states.shape, MARGIN - 1)
    tops = exposed & tables.full_cube()[states]
    y = int((tops & rim).sum(axis=(0, 2)).argmax())
    if not (tops & rim)[:, y].any():
        return materials
    commonest = np.bincount(states[:, y][(tops & rim)[:, y]]).argmax()
    showing = tops[:, y] & (states[:, y] == commonest)
    is_lower_half = 2 * y < states.shape[1]  # and so not a flat roof
    materials[commonest] = (
        is_lower_half
        and np.count_nonzero(showing & rim[:, y]) >= _FLAT_WORLD_RIM_SHARE * np.count_nonzero(rim[:, y])
        and np.count_nonzero(showing) >= _FLAT_WORLD_SHARE * np.count_nonzero(states.any(axis=1))
    )
    return materials


@cache
def _stands_outdoors() -> Mask:
    steps = tables.named("*_stairs") & tables.having("half", "bottom")
    plants = tables.named("short_grass", "tall_grass", "fern", "poppy", "dandelion", "*_tulip", "rose_bush", "potted_*")
    return steps | plants | tables.leaves() | tables.named("*_fence", "*_wall", "*_trapdoor", "torch", "lantern")


def _middle(values: NDArray[np.intp]) -> int:
    return int(np.sort(values)[len(values) // 2])
