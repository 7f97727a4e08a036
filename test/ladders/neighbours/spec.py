"""Give the properties of every block in `blocks`, by position, once all of the game's neighbour updates have run.

`blocks` maps cells of a box of `size` to block text; everything else is air. Nothing breaks, falls or flows. Only these
change, as in Minecraft Java 1.21.1 (see hearth/blocks/neighbours/):

- Fences join fences of their kind (wood or nether brick); panes, bars and walls join each other; fences and walls join
  the ends of gates. All join a full face, except those of leaves, barriers, pumpkins, melons and shulker boxes.
- A wall's arm is tall if the underside above covers its middle line. Its post stands under another wall's post, or
  unless its arms form a line or a cross; failing that, if no line is tall, under a covered centre, a standing torch,
  a sign, a banner, a pressure plate or tripwire.
- A gate is `in_wall` if a wall is at either end.
- A stair forms an outer corner with a crosswise stair of the same half ahead, or else an inner one with one behind,
  unless that would break its run with a like stair beside it.
- A leaf's `distance` counts the steps through leaves to a log, up to 7.
- Grass, podzol and mycelium are `snowy` under snow, a snow block or powder snow.
"""

import re
from itertools import product

from hypothesis import strategies as st

from hearth.blocks import block

SIGNATURE = "settled(size, blocks)"
TOLERANCE = 0
EXAMPLES = 100

SIDES = ["north", "east", "south", "west"]
DERIVED = {*SIDES, "up", "in_wall", "shape", "distance", "snowy"}
# Some start with arms, corners or distances that their neighbours do not justify.
WALLS = ["cobblestone_wall", "brick_wall[north=tall,east=low,up=false]", "andesite_wall[waterlogged=true]"]
FENCES = ["oak_fence", "birch_fence[south=true,west=true]", "crimson_fence", "nether_brick_fence"]
PANES = ["glass_pane", "iron_bars[east=true]", "red_stained_glass_pane"]
GATES = [f"oak_fence_gate[facing={side},{rest}]" for rest in ("open=false", "open=true,in_wall=true") for side in SIDES]
STAIRS = [f"oak_stairs[facing={side}]" for side in SIDES]
TOP_STAIRS = [f"stone_stairs[facing={side},half=top,shape=inner_left]" for side in SIDES]
LEAVES = ["oak_leaves", "birch_leaves[distance=1]", "azalea_leaves[distance=3,persistent=true]"]
LOGS = ["oak_log", "stripped_birch_wood", "warped_stem", "mushroom_stem", "bamboo_block", "mangrove_roots"]
SNOW = ["grass_block", "podzol[snowy=true]", "mycelium", "snow", "snow[layers=8]", "snow_block", "powder_snow"]
OTHERS = [
    *["stone", "glass", "oak_slab", "oak_slab[type=top]", "oak_slab[type=double]", "oak_leaves", "snow[layers=8]"],
    *["pumpkin", "jack_o_lantern", "melon", "barrier", "shulker_box", "soul_sand", "mud", "honey_block", "farmland"],
    *["torch", "soul_torch", "oak_sign", "oak_hanging_sign", "white_banner", "stone_pressure_plate", "tripwire"],
    *["lantern", "lantern[hanging=true]", "flower_pot", "white_carpet", "composter", "cauldron", "chorus_flower"],
    *[f"{name}facing={side}]" for name in ("oak_trapdoor[open=true,", "ladder[", "wall_torch[") for side in SIDES],
    *[f"oak_door[facing={side},hinge=left,open=true]" for side in SIDES],
]
# A theme makes blocks that act on each other meet.
THEMES = [
    WALLS,
    WALLS * 4 + PANES + GATES,
    FENCES * 2 + PANES + GATES,
    STAIRS,
    STAIRS * 2 + TOP_STAIRS * 2,
    STAIRS + TOP_STAIRS + FENCES + WALLS + PANES,
    LEAVES * 8 + LOGS,
    SNOW,
]
SIZES = st.sampled_from([(2, 1, 1), (3, 2, 1), (1, 3, 3), (3, 1, 3), (3, 2, 3), (2, 3, 2), (4, 1, 4), (9, 1, 1)])


@st.composite
def inputs(draw):
    size = draw(SIZES)
    cells = list(product(*map(range, size)))
    theme = draw(st.sampled_from(THEMES))
    others = draw(st.lists(st.sampled_from(OTHERS), min_size=1, max_size=4))
    codes = draw(st.binary(min_size=len(cells), max_size=len(cells)))
    blocks = {}
    for pos, code in zip(cells, codes, strict=True):
        if code >= 32:
            choices = theme if code < 208 else others
            blocks[pos] = choices[code % len(choices)]
    return {"size": size, "blocks": blocks}


INPUTS = inputs()


def spelled(text, properties):
    listed = ",".join(f"{key}={value}" for key, value in properties.items())
    return f"{block(text).name}[{listed}]" if listed else text


def well_formed(result, size, blocks):
    return set(result) == set(blocks) and all(
        result[pos].keys() == block(text).properties.keys()
        and all(result[pos][key] == value for key, value in block(text).properties.items() if key not in DERIVED)
        for pos, text in blocks.items()
    )


def property_idempotent(routine, size, blocks):
    """What has settled does not change again."""
    result = routine(size, blocks)
    return routine(size, {pos: spelled(text, result[pos]) for pos, text in blocks.items()}) == result


def property_forgets_stale_values(routine, size, blocks):
    """The result is the same whatever arms, corners and distances the blocks start with."""
    fresh = {
        pos: spelled(block(text).name, {key: old for key, old in block(text).properties.items() if key not in DERIVED})
        for pos, text in blocks.items()
    }
    return routine(size, fresh) == routine(size, blocks)


def property_symmetry(routine, size, blocks):
    """Exchanging x with z before settling or after gives the same."""
    words = {"north": "west", "west": "north", "south": "east", "east": "south", "left": "right", "right": "left"}

    def flip(text):
        return re.sub("[a-z]+", lambda word: words.get(word[0], word[0]), text)

    flipped = {pos[::-1]: flip(spelled(text, block(text).properties)) for pos, text in blocks.items()}
    expected = {
        pos[::-1]: {flip(key): flip(value) for key, value in properties.items()}
        for pos, properties in routine(size, blocks).items()
    }
    return routine(size[::-1], flipped) == expected


def property_arms_meet(routine, size, blocks):
    """No arm points at air, and between two blocks with arms either both reach out or neither does."""
    result = routine(size, blocks)
    armed = {pos for pos, text in blocks.items() if block(text).name.endswith(("_fence", "_wall", "_pane", "_bars"))}
    for (x, y, z), (index, (dx, dz)) in product(armed, enumerate([(0, -1), (1, 0), (0, 1), (-1, 0)])):
        other = (x + dx, y, z + dz)
        out = result[x, y, z][SIDES[index]] not in ("false", "none")
        if out and other not in blocks:
            return False
        if other in armed and out != (result[other][SIDES[index - 2]] not in ("false", "none")):
            return False
    return True


def property_leaves_count_steps(routine, size, blocks):
    """In a box filled with stale leaves around one log, distance is the number of steps to the log, up to 7."""
    log = max(blocks, default=(0, 0, 0))
    leaves = [pos for pos in product(*map(range, size)) if pos != log]
    result = routine(size, {pos: LEAVES[sum(pos) % 3] for pos in leaves} | {log: "oak_log"})
    steps = {pos: sum(abs(a - b) for a, b in zip(pos, log, strict=True)) for pos in leaves}
    return all(result[pos]["distance"] == str(min(7, steps[pos])) for pos in leaves)
