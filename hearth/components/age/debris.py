"""What gathers in a ruin: rubble below where things fell, soil and plants under the open sky, and cobwebs."""

import numpy as np

from hearth.blocks import block, tables
from hearth.blocks.families import cut_from
from hearth.components.age import materials
from hearth.components.age.creepers import add_vines
from hearth.components.age.fabric import Fabric
from hearth.components.age.grids import at_heights, beneath, sides_touching, top_of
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


def heap_rubble(fabric: Fabric, floor: int) -> None:
    """Heap what has fallen on the ground floor and the ground outside, in the materials that fell there."""
    fallen = fabric.own & tables.collides()[fabric.before] & (fabric.states == 0) & ~fabric.of("room")
    masonry = fallen & tables.full_cube()[fabric.before] & ~fabric.of("roof", "floor")
    weight = (2 * masonry + fallen).sum(axis=1)
    spilt = np.sqrt((averaged(weight, 1) + averaged(weight, 2) - _TOO_LIGHT).clip(0))
    lumps = (1.05 + fabric.blotches("heaps", 3)[:, 0]).clip(0.6)
    halves = np.floor(_HEAP_SCALE * spilt * lumps + fabric.speckle("heaps")[:, 0] - 0.6).clip(0, _HIGHEST_HEAP)
    landing = top_of(fabric.solid & (fabric.y <= np.maximum(floor, fabric.ground)[:, None]))
    firm = at_heights(fabric.full & ~fabric.holding("barrel", "*furnace") & ~fabric.of(*PAVING), landing)
    out_of_bounds = ~columns_with(~fabric.claimed)
    beside_way = spread(columns_with((fabric.claimed | fabric.kept_clear)[:, : floor + 3]) & ~out_of_bounds)
    halves = np.where(firm & (landing >= 0), np.where(beside_way, halves.clip(0, 2), halves), 0).astype(np.int64)
    sources = _sources(fabric, masonry | (fallen & fabric.of("roof")))
    stream = fabric.stream("rubble")
    fabric.clear((halves > 0)[:, None] & fabric.of("planting") & ~fabric.solid)
    free = fabric.free
    for x, z in np.argwhere(halves > 0).tolist():
        y, left = int(landing[x, z]) + 1, int(halves[x, z])
        while left > 0 and y < free.shape[1] and free[x, y, z]:
            stone = "sandstone" if fabric.dry else stream.pick(("cobblestone", "mossy_cobblestone", "andesite"))
            material = sources.get((x, z), stone) if stream.chance(0.45) else stone
            state = block(material)
            if left == 1:
                state = cut_from(material, "slab") or state
            elif left == 2 and stream.chance(0.6) and (stairs := cut_from(material, "stairs")):
                state = stairs.but(facing=stream.pick(SIDES))
            fabric.states[x, y, z], fabric.heir[x, y, z] = state.id, -1
            y, left = y + 1, left - 2


def _sources(fabric: Fabric, fallen: Mask) -> dict[tuple[int, int], str]:
    """For each column, the material of the highest block that fell from it."""
    tops = top_of(fallen)
    states = at_heights(fabric.before, tops)
    return {(x, z): materials.broken_form(int(states[x, z])) for x, z in np.argwhere(tops >= 0).tolist()}


def overgrow(fabric: Fabric, floor: int) -> None:
    """Turn the open floor to soil with plants on it, hang vines indoors, and spin cobwebs in the corners."""
    built = fabric.of("building")
    indoors = ~fabric.outdoors & (fabric.y > floor) & built.any(axis=1, keepdims=True)
    lit = ~beneath(fabric.full)
    boards = built & fabric.full & (fabric.y == floor) & towards(indoors & (fabric.states == 0), "up")
    growth = fabric.blotches("soil", 3) + 0.45 * fabric.speckle("soil") - 0.5 * ~lit
    fabric.set(boards & (growth > -0.25), "coarse_dirt")
    fabric.set(boards & (growth > 0.1), "packed_mud" if fabric.dry else "moss_block")
    sow_weeds(fabric, towards(boards, "down") & fabric.free)
    if not fabric.dry:
        ledges = fabric.own & fabric.full & (towards(fabric.before, "up") != 0) & lit & (fabric.y > floor)
        fabric.add(towards(ledges, "down") & (growth > 0.1), "moss_carpet")
        bushes = towards(boards, "down") & (fabric.blotches("bushes", 2.2) > 0.45) & alongside(fabric.full) & lit
        for _ in range(2):
            fabric.add(bushes, "oak_leaves[persistent=true]")
            bushes = towards(bushes & tables.leaves()[fabric.states], "down") & (fabric.speckle("bushes") < 0.6)
        add_vines(fabric, indoors & (fabric.blotches("hanging vines", 1.6, 5) > 0.4), built)
    corners = indoors & towards(fabric.solid, "up") & (sides_touching(fabric.full) >= 1)
    chance = np.where(sides_touching(fabric.full) >= 2, 0.45, 0.05)
    fabric.add(corners & (fabric.speckle("cobwebs") < chance), "cobweb")


def sow_weeds(fabric: Fabric, cells: Mask, heir: int = -1) -> None:
    """Put plants in some of these empty cells, where they are over soil."""
    cells = cells & towards(tables.soil()[fabric.states], "down")
    chance = fabric.speckle("weeds")
    for limit, plant in reversed(_DESERT_WEEDS if fabric.dry else _WEEDS):
        chosen = cells & (chance < limit)
        if tables.collides()[block(plant).id]:
            chosen &= ~fabric.kept_clear
        fabric.states[chosen] = block(plant).id
        fabric.heir[chosen] = heir
