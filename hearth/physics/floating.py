"""Finding blocks that are not connected to the ground.

This tests contact, not strength: one corner holds any weight. The sides of the volume hold nothing, so a branch whose
trunk lies outside it floats. For blocks that would fall or break in the game, see `hearth.blocks.unsupported`.
"""

from functools import cache
from itertools import product

import numpy as np

from hearth.blocks import BlockVolume, tables
from hearth.geometry import Region
from hearth.geometry.keys import Mask, offset, pack
from hearth.physics.graph import group_labels


def floating(volume: BlockVolume) -> list[Region]:
    """The groups of blocks that do not reach the volume's lowest layer, in key order.

    Blocks join by a face, an edge or a corner. Air, light blocks and structure void neither float nor hold. Everything
    else does, including water, plants and `UNKNOWN`.
    """
    filled = _tangible().take(volume.states)
    if not filled.any():
        return []

    # Terrain has far fewer runs along z than blocks, so the runs are the nodes. The margin keeps rows apart.
    padded = np.pad(filled, 1)
    _, height, depth = padded.shape
    changes = np.flatnonzero(np.diff(padded.ravel())) + 1
    starts, stops = changes[::2], changes[1::2]

    # Of two runs that touch, one is the first that the other meets in its row, so one link for each row is enough.
    links = []
    for dx, dy in product((-1, 0, 1), repeat=2):
        if dx or dy:
            row = (dx * height + dy) * depth
            met = stops.searchsorted(starts + row)
            touching = np.flatnonzero((met < len(starts)) & (starts.take(met, mode="clip") <= stops + row))
            links.append((touching, met[touching]))
    labels = group_labels(len(starts), links)

    grounded = np.zeros(len(starts), np.bool_)
    grounded[labels[starts // depth % height == 1]] = True
    loose = np.flatnonzero(~grounded[labels])
    if not len(loose):
        return []
    loose = loose[np.argsort(labels[loose], kind="stable")]

    lengths = stops[loose] - starts[loose]
    before = np.cumsum(lengths, dtype=np.intp) - lengths
    cells = np.repeat(starts[loose] - before, lengths) + np.arange(lengths.sum(), dtype=np.intp)
    keys = pack(*np.unravel_index(cells, padded.shape)) + offset(*volume.box.grown(1).low)
    return [Region(group) for group in np.split(keys, before[np.flatnonzero(np.diff(labels[loose])) + 1])]


@cache
def _tangible() -> Mask:
    return ~(tables.air() | tables.named("light", "structure_void"))
