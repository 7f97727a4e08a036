"""Choosing the block in each cell of a terrain."""

from collections.abc import Sequence

import numpy as np

from hearth.blocks import StateIds, block, tables
from hearth.components.land.cover import cover_of
from hearth.components.land.rock import cut_ledges, strata, weathered
from hearth.components.land.solid_cells import LandCells, touching
from hearth.environment import Layer
from hearth.geometry.keys import Mask

#: What takes the place of a block that would fall.
_FIRM = {"sand": "sandstone", "red_sand": "red_sandstone"}
#: In blocks between lichen along each axis. Its light carries six blocks, so this leaves no dark gap.
_LICHEN_SPACING = 10


def materials(land: LandCells, layers: Sequence[Layer], datum: int, seed: int) -> StateIds:
    """The state id of each cell of the land's box. Water is left as air."""
    box, relief = land.box, land.relief
    solid = land.solid
    cover = cover_of(relief, seed)
    depth = relief.heights[:, None] - land.y
    states = strata(box, datum, seed)
    np.copyto(states, cover.subsoil[:, None], where=depth <= cover.subsoil_depth[:, None])

    air = ~solid & ~land.water
    exposed = solid & touching(air)
    # Small steps and the top edges of cliffs are moss. Any other face, in the open or in a hollow, is rock.
    overgrown = exposed & (depth < np.where(cover.rocky, cover.fringe, relief.drop)[:, None])
    states[overgrown] = block("moss_block").id
    bare = (cover.top == 0)[:, None]
    x, row, z = np.nonzero(np.where(depth == 0, bare, exposed & ~overgrown))
    states[x, row, z] = weathered(x, row + box.y0, z, seed)
    np.copyto(states, cover.top[:, None], where=(depth == 0) & ~bare)

    for state, where, depths in (each.meaning for each in layers):
        x, row, z = np.nonzero(solid & (depth >= depths.start) & (depth < depths.stop))
        chosen = where(x, z, seed, row + box.y0) > 0.5
        states[x[chosen], row[chosen], z[chosen]] = state.id
    states[~solid] = 0
    cut_ledges(states, box, relief, seed)
    _make_firm(states, land)
    _light_caves(states, air & (depth > 0), air & (depth < 0))
    return states


def _make_firm(states: StateIds, land: LandCells) -> None:
    """Replace sand, gravel and the like with stone where nothing lies under them."""
    unsupported = land.solid.copy()
    unsupported[:, 1:] &= ~land.solid[:, :-1]
    present = states[unsupported]
    firm = np.where(tables.named("*sand", "*gravel", "*_concrete_powder")[present], block("stone").id, present)
    for loose, stone in _FIRM.items():
        firm[present == block(loose).id] = block(stone).id
    states[unsupported] = firm


def _light_caves(states: StateIds, roofed: Mask, open_air: Mask) -> None:
    """Put glow lichen on the floors of hollows, away from their mouths, so that monsters do not spawn."""
    if not roofed.any():
        return
    x, row, z = np.nonzero(roofed & ~touching(touching(open_air)))
    lit = ((x + 3 * z) % _LICHEN_SPACING == 0) & tables.solid()[states[x, row - 1, z]]
    states[x[lit], row[lit], z[lit]] = block("glow_lichen", down=True).id
