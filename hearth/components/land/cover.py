"""Choosing the surface of each column of land: grass, moss, rock, scree, beach, or a bed under water."""

from typing import NamedTuple

import numpy as np

from hearth.blocks import StateIds, block
from hearth.components.land.heights import Relief
from hearth.environment import noise
from hearth.environment.ground import Heights
from hearth.environment.hashing import white
from hearth.environment.masks import beside, spread
from hearth.geometry.keys import Mask

#: In blocks: a drop of this much is a rock face, whatever lies around it.
CLIFF = 3

_BEACHES = noise(19, octaves=1, variant=101)
_PATCHES = noise(6, variant=102)
_SEDIMENT = noise(9, variant=103)
_SOIL = noise(11, variant=104)
#: In blocks from the water.
_BEACH_WIDTH = 4
#: The share of the columns beside a step that are moss too, which makes its edge ragged.
_RAGGED_SHARE = 0.4
#: The range of the random number that is added to each column's noise, which blurs the edges of patches.
_DITHER = 0.25


class Cover(NamedTuple):
    """The surface and the soil of each column. Arrays are indexed `[x, z]`."""

    #: The surface block; 0 where it is bare rock.
    top: StateIds
    #: What lies between that and the rock, and how many blocks of it.
    subsoil: StateIds
    subsoil_depth: Heights
    #: Whether the column is part of a rock face.
    rocky: Mask
    #: How many blocks of moss hang down that face from its top.
    fringe: Heights


def cover_of(relief: Relief, seed: int) -> Cover:
    """Choose each column's surface and soil. It depends on columns at most 4 away, so that edits stay local."""
    x, z = np.indices(relief.heights.shape, np.int64)
    chance = white(seed, x, z)
    patch = _PATCHES(x, z, seed) + (chance - 0.5) * _DITHER
    sediment = _SEDIMENT(x, z, seed) + (chance - 0.5) * _DITHER
    drop, rise = relief.drop, relief.rise
    flooded = relief.flooded
    water_depth = relief.levels - relief.heights

    # A smaller drop is rock only next to others, or the grass would be speckled with grey.
    steep = drop >= CLIFF - 1
    steep_neighbours = beside(steep).sum(axis=0) + beside(drop >= CLIFF).sum(axis=0)
    rocky = (drop >= CLIFF) | (steep & (steep_neighbours >= 2))
    bare = rocky & (patch + np.where(rise >= 2, 0.35, -0.2) > 0)
    # A bank of steps, one for each block, would look like a green staircase.
    stepped = (drop >= 1) & (rise >= 1)
    bare |= stepped & (beside(stepped).sum(axis=0) >= 3) & (patch > -0.15) & ~flooded
    scree = (rise >= CLIFF) & (drop <= 0) & (patch > -0.1)
    beach = (water_depth == 0) & spread(flooded, _BEACH_WIDTH) & (_BEACHES(x, z, seed) + patch * 0.2 > -0.25)
    # Moss is green on every side, so it hides the brown that grass would show on each riser.
    riser = (drop > 0) | spread(flooded)
    mossy = riser | (spread(drop > 0) & (chance < _RAGGED_SHARE))

    surfaces = [
        (flooded & (water_depth <= 2) & (sediment > -0.3), "sand"),
        (flooded & (water_depth > 2) & (sediment > 0.35), "clay"),
        (flooded & (water_depth > 2) & (sediment < -0.45), "mud"),
        (flooded, "gravel"),
        (bare, "air"),  # stands for bare rock, which is chosen later
        (scree & (patch > 0.45), "mossy_cobblestone"),
        (scree | (beach & (sediment < -0.4)), "gravel"),
        (beach, "sand"),
        (mossy, "moss_block"),
    ]
    top = _first_of(surfaces, otherwise="grass_block")
    subsoil = _first_of([(flooded, "gravel"), (beach, "sand")], otherwise="dirt")
    soil_depth = np.floor(3 + _SOIL(x, z, seed) * 1.5).astype(np.int64).clip(2, 3)
    fringe = np.where(~bare & (drop > CLIFF) & (sediment > 0.1), 2 + (chance > 0.7), 0).astype(np.int64)
    # Soil stops short of a cliff, or it would show through the ledges.
    stony = rocky | spread(drop >= CLIFF)
    subsoil_depth = np.select([stony, flooded], [0, 1], soil_depth)
    return Cover(top=top, subsoil=subsoil, subsoil_depth=subsoil_depth, rocky=rocky, fringe=fringe)


def _first_of(cases: list[tuple[Mask, str]], otherwise: str) -> StateIds:
    """For each column, the block of the first case whose mask includes it."""
    ids = [block(name).id for _, name in cases]
    return np.select([where for where, _ in cases], ids, block(otherwise).id).astype(np.uint16)
