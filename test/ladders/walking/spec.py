"""List, sorted, the cells that hold a player's feet in the area that can be walked from `start`.

`blocks` maps cells of a box of `size`, with its low corner at (0, 0, 0), to block text; everything else is air. The
player never jumps, drops, crouches or gets wet: hearth/physics/walking.py gives the body, the moves and the part that
each block plays. Only stances in the middle of a cell are listed. The walk begins in the middle of `start`, with the
feet in that cell or at most a step below its floor. The result is [] if no one can stand there.
"""

import re
from itertools import product

from hypothesis import strategies as st

SIGNATURE = "reached(size, blocks, start)"
TOLERANCE = 0
EXAMPLES = 100

SIDES = ["north", "east", "south", "west"]
HAZARDS = ["lava", "magma_block", "fire", "campfire", "cactus", "sweet_berry_bush", "cobweb", "powder_snow"]
LOW = ["oak_slab", "white_carpet", "dirt_path", "soul_sand", "oak_trapdoor", "stonecutter", "enchanting_table"]
LOW += [f"snow[layers={layers}]" for layers in (1, 2, 3, 6, 8)]
ODD = ["oak_fence", "oak_fence[east=true,west=true]", "cobblestone_wall", "glass_pane[north=true,south=true]"]
ODD += ["lantern", "chest", "cauldron", "scaffolding", "big_dripleaf", "oak_trapdoor[half=top]"]
WET = ["water", "oak_slab[waterlogged=true]", "oak_slab[type=top,waterlogged=true]", "chest[waterlogged=true]", "kelp"]
STAIRS = [
    f"oak_stairs[facing={side},{rest}]"
    for rest in ("half=bottom", "half=top", "shape=outer_left", "shape=inner_right")
    for side in SIDES
]
CEILINGS = ["stone", "oak_slab[type=top]", "oak_trapdoor[half=top]", "lantern[hanging=true]", "water"]


def ladders():
    for side, other in zip(SIDES, SIDES[1:] + SIDES[:1], strict=True):
        ladder = f"ladder[facing={side}]"
        for height in 1, 2, 3:
            yield ["stone", *[ladder] * height]
        for hatch in f"oak_trapdoor[facing={side}]", f"oak_trapdoor[facing={other}]", "iron_trapdoor":
            yield ["stone", ladder, hatch]
        yield ["stone", None, ladder, ladder]


def doors():
    for side in SIDES:
        for name, hinge in ("oak_door", "left"), ("oak_door", "right"), ("iron_door", "left"):
            yield ["stone", *(f"{name}[facing={side},hinge={hinge},half={half}]" for half in ("lower", "upper"))]
        yield ["stone", f"oak_fence_gate[facing={side}]"]
        yield ["stone", f"oak_trapdoor[facing={side},open=true]"]


# Each kind lists columns, from the bottom up.
KINDS = [
    [["stone"] * height for height in (2, 3, 4, 0)],
    [[*["stone"] * height, top] for height in (1, 0, 2) for top in LOW],
    [[*["stone"] * height, top] for height in (1, 2) for top in STAIRS],
    [[*["stone"] * height, top] for height in (1, 0) for top in ODD],
    [[*["stone"] * height, top] for height in (0, 1) for top in WET + HAZARDS],
    [["stone", floor, None, top] for floor in (None, "white_carpet", "snow[layers=3]", "oak_slab") for top in CEILINGS]
    + [["stone", None, top] for top in CEILINGS],
    list(doors()),
    list(ladders()),
]
PALETTES = st.lists(st.one_of([st.sampled_from(kind) for kind in KINDS]), min_size=2, max_size=5)
SIZES = st.sampled_from([(2, 5, 1), (1, 5, 4), (2, 5, 2), (5, 5, 1), (3, 5, 2), (3, 5, 3), (3, 3, 3), (4, 4, 2)])


@st.composite
def inputs(draw):
    size = draw(SIZES)
    places = list(product(range(size[0]), range(size[2])))
    palette = [["stone"]] * draw(st.integers(1, 2)) + draw(PALETTES)
    codes = draw(st.binary(min_size=len(places), max_size=len(places)))
    columns = {place: palette[code % len(palette)] for place, code in zip(places, codes, strict=True)}
    x, z = draw(st.sampled_from(places))
    # Most walks start on bare floor, or most would be empty.
    y = draw(st.sampled_from([None] * 10 + list(range(size[1]))))
    if y is None:
        y, columns[x, z] = 1, ["stone"]
    blocks = {
        (i, level, k): text for (i, k), texts in columns.items() for level, text in enumerate(texts[: size[1]]) if text
    }
    return {"size": size, "blocks": blocks, "start": (x, y, z)}


INPUTS = inputs()


def well_formed(result, size, blocks, start):
    cells = set(product(*map(range, size)))
    return isinstance(result, list) and result == sorted(set(result)) and cells.issuperset(result)


def property_reversible(routine, size, blocks, start):
    """An area includes its start, and is the same from its far end."""
    area = routine(size, blocks, start)
    if not area:
        return True
    x, y, z = start
    far = max(area, key=lambda cell: sum(abs(a - b) for a, b in zip(cell, start, strict=True)))
    return (start in area or (x, y - 1, z) in area) and routine(size, blocks, far) == area


def property_symmetry(routine, size, blocks, start):
    """Exchanging x with z in the blocks exchanges them in the area."""
    words = {"north": "west", "west": "north", "south": "east", "east": "south", "left": "right", "right": "left"}
    flipped = {
        pos[::-1]: re.sub("[a-z]+", lambda word: words.get(word[0], word[0]), text) for pos, text in blocks.items()
    }
    return routine(size[::-1], flipped, start[::-1]) == sorted(cell[::-1] for cell in routine(size, blocks, start))


def property_more_room_loses_nothing(routine, size, blocks, start):
    """Moved into a larger box, the blocks still allow every cell that they allowed."""

    def moved(pos):
        return tuple(part + 1 for part in pos)

    larger = tuple(side + 2 for side in size)
    area = routine(larger, {moved(pos): text for pos, text in blocks.items()}, moved(start))
    return set(area).issuperset(map(moved, routine(size, blocks, start)))


def property_safe_and_dry(routine, size, blocks, start):
    """Neither feet nor head are in stone, water or a hazard, and no one stands on bare magma."""
    barred = {"stone", "water", "kelp", *HAZARDS}
    return not any(
        blocks.get((x, y, z)) in barred
        or blocks.get((x, y + 1, z)) in barred
        or ((x, y, z) not in blocks and blocks.get((x, y - 1, z)) == "magma_block")
        for x, y, z in routine(size, blocks, start)
    )


def property_maze(routine, size, blocks, start):
    """On a flat floor with pillars wherever the blocks have a second layer, the area is a flood fill."""
    places = set(product(range(size[0]), range(size[2])))
    free = {(x, z) for x, z in places if (x, 1, z) not in blocks}
    maze = {(x, y, z): "stone" for x, z in places for y in range(1 if (x, z) in free else 2)}
    area = {(start[0], start[2])} & free
    for _ in free:
        area |= {(x + dx, z + dz) for x, z in area for dx, dz in ((1, 0), (-1, 0), (0, 1), (0, -1))} & free
    return routine(size, maze, (start[0], 1, start[2])) == sorted((x, 1, z) for x, z in area)
