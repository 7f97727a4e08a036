"""Give the block light and the sky light, 0 to 15, of every cell of a box, as {"block": array, "sky": array}.

The box has its low corner at (0, 0, 0), and arrays are indexed [x, y, z]. `blocks` maps cells to block text; the rest
is air. A source holds at least the light of its state. Light passes through faces and loses the opacity of the cell it
enters, and at least 1. It does not pass where the faces of shaped blocks (slabs, stairs, snow and a few others)
together cover the square between two cells. Sky light is 15 just above the box, and falls undimmed until it meets an
opacity or a covered square. No light travels outside the box. See hearth/physics/light.py.
"""

import re
from itertools import product

import numpy as np
from hypothesis import strategies as st

from hearth.blocks import block

SIGNATURE = "light(size, blocks)"
TOLERANCE = 0
EXAMPLES = 100

SIDES = ["north", "east", "south", "west"]
SHAPES = ["straight", "inner_left", "inner_right", "outer_left", "outer_right"]
SOURCES = [
    *["torch", "glowstone", "lava", "soul_torch", "redstone_torch", "magma_block", "brown_mushroom", "sea_pickle"],
    *["furnace[lit=true]", "furnace", "candle[candles=3,lit=true]", "light[level=2]", "lantern[waterlogged=true]"],
    *["enchanting_table", "end_portal_frame", "sculk_sensor"],
]
KINDS = [
    ["stone", "tinted_glass", "oak_slab[type=double]"],
    ["water", "oak_leaves", "ice", "cobweb", "glass", "oak_fence", "oak_door", "oak_trapdoor", "white_carpet"],
    [f"oak_slab[type={half},waterlogged={wet}]" for wet in ("false", "true") for half in ("bottom", "top")],
    [
        f"oak_stairs[facing={side},half={half},shape={shape}]"
        for shape, half, side in product(SHAPES, ["bottom", "top"], SIDES)
    ],
    [f"snow[layers={layers}]" for layers in range(1, 9)],
    ["dirt_path", "farmland", "lectern", "stonecutter", "daylight_detector", "sculk_shrieker"]
    + [f"{piston}facing={side}]" for piston in ("piston[extended=true,", "piston_head[") for side in [*SIDES, "up"]],
]
PALETTES = st.lists(st.one_of([st.sampled_from(kind) for kind in KINDS]), min_size=2, max_size=6)
# Thin boxes leave light no way round, and the long one lets it die out.
SIZES = st.sampled_from([(2, 1, 1), (1, 4, 1), (3, 3, 1), (1, 4, 4), (4, 1, 4), (3, 3, 3), (4, 4, 3), (17, 2, 1)])


@st.composite
def inputs(draw):
    size = draw(SIZES)
    cells = list(product(*map(range, size)))
    palette = [None] * draw(st.integers(1, 4)) + draw(PALETTES)
    codes = draw(st.binary(min_size=len(cells), max_size=len(cells)))
    blocks = {pos: text for pos, code in zip(cells, codes, strict=True) if (text := palette[code % len(palette)])}
    for _ in range(draw(st.integers(1, 2))):
        blocks[cells[draw(st.integers(0, len(cells) - 1))]] = draw(st.sampled_from(SOURCES))
    return {"size": size, "blocks": blocks}


INPUTS = inputs()


def well_formed(result, size, blocks):
    return set(result) == {"block", "sky"} and all(
        levels.shape == size and levels.dtype.kind in "iu" and levels.min() >= 0 and levels.max() <= 15
        for levels in result.values()
    )


def property_symmetry(routine, size, blocks):
    """Exchanging x with z in the blocks exchanges them in the light."""
    words = {"north": "west", "west": "north", "south": "east", "east": "south", "left": "right", "right": "left"}
    flipped = {
        pos[::-1]: re.sub("[a-z]+", lambda word: words.get(word[0], word[0]), text) for pos, text in blocks.items()
    }
    before, after = routine(size, blocks), routine(size[::-1], flipped)
    return all(np.array_equal(before[kind].T, after[kind]) for kind in before)


def property_sources_combine_by_maximum(routine, size, blocks):
    """With only air between them, each cell has the best of the sources' levels less their distances."""
    sources = {pos: block(text).light for pos, text in blocks.items() if block(text).light}
    result = routine(size, {pos: f"light[level={level}]" for pos, level in sources.items()})
    expected = np.zeros(size, int)
    for pos, level in sources.items():
        distance = sum(abs(along - at) for along, at in zip(np.indices(size), pos, strict=True))
        expected = np.maximum(expected, level - distance)
    return np.array_equal(result["block"], expected) and bool((result["sky"] == 15).all())


def property_clearing_never_darkens(routine, size, blocks):
    """Taking away every other block that gives no light makes no cell darker."""
    fewer = {pos: text for pos, text in blocks.items() if sum(pos) % 2 or block(text).light}
    before, after = routine(size, blocks), routine(size, fewer)
    return all((after[kind] >= before[kind]).all() for kind in before)


def property_roofs(routine, size, blocks):
    """A roof of slabs shuts out all the sky, and under one of water the sky loses a level with every cell it falls."""
    width, height, depth = size
    roof = list(product(range(width), [height], range(depth)))
    taller = (width, height + 1, depth)
    slabs = routine(taller, blocks | dict.fromkeys(roof, "oak_slab[type=top]"))["sky"]
    water = routine(taller, dict.fromkeys(roof, "water"))["sky"]
    return not slabs.any() and bool((water == 14 - height + np.indices(taller)[1]).all())


def property_light_is_reciprocal(routine, size, blocks):
    """A lamp in one corner lights the opposite corner just as that one would light it."""
    first, last = (0, 0, 0), tuple(side - 1 for side in size)
    dark = {pos: text for pos, text in blocks.items() if not block(text).light and pos not in (first, last)}
    there = routine(size, dark | {first: "light[level=15]"})["block"][last]
    return bool(there == routine(size, dark | {last: "light[level=15]"})["block"][first])
