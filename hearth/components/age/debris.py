"""What gathers in a ruin: rubble below where things fell, soil and plants under the open sky, and cobwebs."""

import numpy as np

from hearth.blocks import block, tables
from hearth.blocks.families import cut_from
from hearth.components.age import materials
from hearth.components.age.columns import at_heights, beneath, sides_touching, top_of
from hearth.components.age.creepers import add_vines
from hearth.components.age.grid import AgeingGrid
from hearth.components.age.wear import PAVING
from hearth.components.common.masks import alongside, columns_with, towards
from hearth.environment.masks import averaged, spread
from hearth.geometry import SIDES
from hearth.geometry.keys import Mask

#: In half blocks.
_HIGHEST_HEAP = 5
#: A heap is this many half blocks high for the square root of the weight that fell around it.
_HEAP_SCALE = 0.85
#: A fall of less weight, such as of a shutter or a rail, leaves nothing.
_TOO_LIGHT = 3
#: What grows on soil in the light, each where a random number is below its limit and above the one before.
_WEEDS = ((0.38, "short_grass"), (0.52, "fern"), (0.57, "azalea"), (0.6, "oxeye_daisy"), (0.63, "poppy"))
_DESERT_WEEDS = ((0.12, "dead_bush"),)


def heap_rubble(grid: AgeingGrid, floor: int) -> None:
    """Heap what has fallen on the ground floor and the ground outside, in the materials that fell there."""
    fallen = grid.own & tables.collides()[grid.before] & (grid.states == 0) & ~grid.of("room")
    masonry = fallen & tables.full_cube()[grid.before] & ~grid.of("roof", "floor")
    weight = (2 * masonry + fallen).sum(axis=1)
    spilt = np.sqrt((averaged(weight, 1) + averaged(weight, 2) - _TOO_LIGHT).clip(0))
    lumps = (1.05 + grid.noise.blotches("heaps", 3)[:, 0]).clip(0.6)
    halves = np.floor(_HEAP_SCALE * spilt * lumps + grid.noise.speckle("heaps")[:, 0] - 0.6).clip(0, _HIGHEST_HEAP)
    landing = top_of(grid.solid & (grid.y <= np.maximum(floor, grid.ground)[:, None]))
    firm = at_heights(grid.full & ~grid.holding("barrel", "*furnace") & ~grid.of(*PAVING), landing)
    out_of_bounds = ~columns_with(~grid.claims.of_others)
    beside_way = spread(columns_with((grid.claims.of_others | grid.claims.kept_clear)[:, : floor + 3]) & ~out_of_bounds)
    halves = np.where(firm & (landing >= 0), np.where(beside_way, halves.clip(0, 2), halves), 0).astype(np.int64)
    sources = _sources(grid, masonry | (fallen & grid.of("roof")))
    stream = grid.noise.stream("rubble")
    grid.clear((halves > 0)[:, None] & grid.of("planting") & ~grid.solid)
    free = grid.free
    for x, z in np.argwhere(halves > 0).tolist():
        y, left = int(landing[x, z]) + 1, int(halves[x, z])
        while left > 0 and y < free.shape[1] and free[x, y, z]:
            stone = "sandstone" if grid.dry else stream.pick(("cobblestone", "mossy_cobblestone", "andesite"))
            material = sources.get((x, z), stone) if stream.chance(0.45) else stone
            state = block(material)
            if left == 1:
                state = cut_from(material, "slab") or state
            elif left == 2 and stream.chance(0.6) and (stairs := cut_from(material, "stairs")):
                state = stairs.but(facing=stream.pick(SIDES))
            grid.states[x, y, z], grid.new_owner[x, y, z] = state.id, -1
            y, left = y + 1, left - 2


def _sources(grid: AgeingGrid, fallen: Mask) -> dict[tuple[int, int], str]:
    """For each column, the material of the highest block that fell from it."""
    tops = top_of(fallen)
    states = at_heights(grid.before, tops)
    return {(x, z): materials.broken_form(int(states[x, z])) for x, z in np.argwhere(tops >= 0).tolist()}


def overgrow(grid: AgeingGrid, floor: int) -> None:
    """Turn the open floor to soil with plants on it, hang vines indoors, and spin cobwebs in the corners."""
    built = grid.of("building")
    indoors = ~grid.outdoors & (grid.y > floor) & built.any(axis=1, keepdims=True)
    lit = ~beneath(grid.full)
    boards = built & grid.full & (grid.y == floor) & towards(indoors & (grid.states == 0), "up")
    growth = grid.noise.blotches("soil", 3) + 0.45 * grid.noise.speckle("soil") - 0.5 * ~lit
    grid.set(boards & (growth > -0.25), "coarse_dirt")
    grid.set(boards & (growth > 0.1), "packed_mud" if grid.dry else "moss_block")
    sow_weeds(grid, towards(boards, "down") & grid.free)
    if not grid.dry:
        ledges = grid.own & grid.full & (towards(grid.before, "up") != 0) & lit & (grid.y > floor)
        grid.add(towards(ledges, "down") & (growth > 0.1), "moss_carpet")
        bushes = towards(boards, "down") & (grid.noise.blotches("bushes", 2.2) > 0.45) & alongside(grid.full) & lit
        for _ in range(2):
            grid.add(bushes, "oak_leaves[persistent=true]")
            bushes = towards(bushes & tables.leaves()[grid.states], "down") & (grid.noise.speckle("bushes") < 0.6)
        add_vines(grid, indoors & (grid.noise.blotches("hanging vines", 1.6, 5) > 0.4), built)
    corners = indoors & towards(grid.solid, "up") & (sides_touching(grid.full) >= 1)
    chance = np.where(sides_touching(grid.full) >= 2, 0.45, 0.05)
    grid.add(corners & (grid.noise.speckle("cobwebs") < chance), "cobweb")


def sow_weeds(grid: AgeingGrid, cells: Mask, new_owner: int = -1) -> None:
    """Put plants in some of these empty cells, where they are over soil."""
    cells = cells & towards(tables.soil()[grid.states], "down")
    chance = grid.noise.speckle("weeds")
    for limit, plant in reversed(_DESERT_WEEDS if grid.dry else _WEEDS):
        chosen = cells & (chance < limit)
        if tables.collides()[block(plant).id]:
            chosen &= ~grid.claims.kept_clear
        grid.states[chosen] = block(plant).id
        grid.new_owner[chosen] = new_owner
