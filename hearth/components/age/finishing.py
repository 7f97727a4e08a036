"""Making aged blocks fit to write: nothing is loose or newly dark, and each block has an owner."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import BlockVolume, StateIds, block, neighbour_updates, tables, unpaired, unsupported
from hearth.components.age.claims import is_within, mask_of
from hearth.components.age.columns import filled_outward
from hearth.components.age.grid import MARGIN, AgeingGrid
from hearth.components.common.masks import swollen
from hearth.geometry import Region
from hearth.geometry.keys import Mask, offset, unpack
from hearth.physics import block_light, floating
from hearth.rules.lighting import spawning_places

#: How often loose blocks are looked for again, since each that goes may loosen another.
_MOST_TIDYINGS = 40
#: In blocks above the ground: higher than this, nothing outdoors is kept lit.
_HIGHEST_YARD = 4


def tidy(grid: AgeingGrid) -> None:
    """Take away what the game would break or drop, and what has lost the blocks that it rests on."""
    volume = BlockVolume(grid.box, grid.states)
    grid.states = volume.states
    inner = mask_of(grid.box.grown(-1), grid.box)
    for _ in range(_MOST_TIDYINGS):
        near = Region.from_mask(swollen(grid.states != grid.before) & inner, grid.box.low)
        keys, states = neighbour_updates(volume.read, near.keys)
        inside = grid.box.grown(-1).holds(keys)
        reshaped = volume.states.copy()
        reshaped[unpack(keys[inside] - offset(*grid.box.low))] = states[inside]
        read = BlockVolume(grid.box, reshaped).read
        flawed = mask_of(
            Region.of(at for at, _ in (*unsupported(read, near.keys), *unpaired(read, near.keys))), grid.box
        )
        loose = (flawed | _without_support(grid)) & (grid.states != 0)
        removable = loose & ((grid.owner >= 0) | (grid.before == 0))
        # What stands on the subject and is not ours to take keeps what it stands on.
        restored = swollen(loose & ~removable) & (grid.states != grid.before)
        if not (removable.any() or restored.any()):
            return
        grid.states[removable] = 0
        grid.states[restored] = grid.before[restored]
        grid.new_owner[restored] = grid.owner[restored]


def _without_support(grid: AgeingGrid) -> Mask:
    """The blocks of the components that claim a support which is gone."""
    gone = Region.from_mask((grid.states == 0) & (grid.before != 0), grid.box.low)
    fallen = [claimant for claimant, cells in grid.claims.supports if gone and cells & gone]
    inside = [any(is_within(each, claimant) for claimant in fallen) for each in grid.ids]
    return np.array([*inside, False], np.bool_)[grid.new_owner]


def _floating(grid: AgeingGrid) -> Mask:
    """The blocks that are joined neither to the lowest layer of blocks nor to what goes on past the box."""
    lowest = int((grid.before != 0).any(axis=(0, 2)).argmax())
    box = grid.box.layers(grid.box.y0 + lowest, grid.box.y1).grown(1, 0, 0)
    walled = np.pad(grid.states[:, lowest:], ((1, 1), (0, 0), (1, 1)), constant_values=block("stone").id)
    return mask_of(Region.of(*floating(BlockVolume(box, walled))), grid.box)


@contextmanager
def unless_it_casts_shade(grid: AgeingGrid) -> Iterator[None]:
    """Take back the changes of the `with` block if they leave a lit place dark, where monsters would spawn."""
    states, new_owner = grid.states.copy(), grid.new_owner.copy()
    yield
    if tables.emission()[states].any() and not np.array_equal(states, grid.states):
        darkened = (_light(grid, states) > 0) & (_light(grid, grid.states) == 0)
        if (darkened & spawning_places(grid.states) & (grid.height <= _HIGHEST_YARD)).any():
            grid.states, grid.new_owner = states, new_owner


def _light(grid: AgeingGrid, states: StateIds) -> NDArray[np.uint8]:
    return block_light(BlockVolume(grid.box, states), grid.box)


def changes_in(grid: AgeingGrid) -> tuple[Region, StateIds, dict[str, Region]]:
    """The cells that differ, their states, and the cells that each part gets."""
    tidy(grid)
    while (grid.states[grid.own] == 0).any() and (loose := _floating(grid) & grid.own).any():
        grid.states[loose] = 0
        tidy(grid)
    changed = grid.states != grid.before
    standing = grid.own & (grid.states != 0) & (grid.new_owner >= 0)
    structure = standing & grid.of("wall", "roof", "floor", "plinth", "chimney")
    hosts = structure if structure.any() else standing
    first = grid.new_owner[hosts][0] if hosts.any() else grid.owner[grid.own][0]
    nearest = filled_outward(np.where(hosts, grid.new_owner, first), hosts, steps=MARGIN + 1)
    for part, reserved in grid.claims.reserves:
        nearest[reserved] = grid.index_of(part)
    new_owners = np.where(grid.new_owner >= 0, grid.new_owner, nearest)[changed]
    cells = Region.from_mask(changed, grid.box.low)
    states = grid.states[changed]
    numbers = np.unique(new_owners[states != 0]).tolist()
    return cells, states, {grid.ids[n]: cells.where((new_owners == n) & (states != 0)) for n in numbers}
