"""A reference for walking: a search over stances, each tested against the collision boxes around it.

A place is (x, z) in half blocks, so the middle of a cell is odd in both. Heights are in 32nds of a block.
"""

from functools import cache
from itertools import product

from hearth.blocks import block

HALF_WIDTH, HEIGHT, STEP = 0.3, 58, 19
WATER_LEVEL = 32 * 8 / 9
WATER = {"water", "bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass"}
HAZARDS = {
    *["lava", "lava_cauldron", "fire", "soul_fire", "campfire", "soul_campfire", "magma_block", "cactus"],
    *["sweet_berry_bush", "wither_rose", "powder_snow", "cobweb", "nether_portal", "end_portal", "end_gateway"],
}
NO_FOOTING = ("_door", "scaffolding", "big_dripleaf")


@cache
def as_met(text, below):
    """The state of a block once the player has opened it, and whether it can be climbed."""
    state, under = block(text), block(below)
    hatch = state.name.endswith("_trapdoor") and under.name == "ladder"
    if (hatch or state.name.endswith(("_door", "_fence_gate"))) and not state.name.startswith("iron_"):
        state = block(state.name, **(dict(state.properties) | {"open": "true"}))
    if hatch:
        return state, state.properties["open"] == "true" and state.properties["facing"] == under.properties["facing"]
    return state, state.name == "ladder"


@cache
def under_body(state, x, z):
    """The lowest and highest collision under a body at (x, z) from the cell's corner, or None."""
    boxes = [
        box
        for box in state.boxes
        if box[0] < x + HALF_WIDTH and box[3] > x - HALF_WIDTH and box[2] < z + HALF_WIDTH and box[5] > z - HALF_WIDTH
    ]
    return (32 * min(box[1] for box in boxes), 32 * max(box[4] for box in boxes)) if boxes else None


def reached(size, blocks, start):
    columns = {}
    for (x, y, z), text in blocks.items():
        columns.setdefault((x, z), []).append((y, *as_met(text, blocks.get((x, y - 1, z), "air"))))

    @cache
    def survey(px, pz):
        """At one place: the spans that the body must keep out of, the heights it can stay at, and the holds."""
        spans, floors, holds, harmful = [], set(), set(), set()
        for x, z in product({(px - 1) // 2, px // 2}, {(pz - 1) // 2, pz // 2}):
            for y, state, climbable in columns.get((x, z), []):
                base = 32 * y
                if span := under_body(state, px / 2 - x, pz / 2 - z):
                    spans.append((base + span[0], base + span[1]))
                    floors.add(base + span[1])
                    if state.name.endswith(NO_FOOTING):
                        harmful.add(base + span[1])
                if state.name in HAZARDS:
                    spans.append((base, base + 32))
                    harmful.add(base + 32)
                if state.name in WATER or state.properties.get("waterlogged") == "true":
                    spans.append((base, base + WATER_LEVEL))
                if climbable and px % 2 and pz % 2:
                    holds.add(base + 32)
        heights = {h for h in (floors | holds) - harmful if 0 <= h < 32 * size[1] and clear(spans, h, h)}
        return spans, heights, holds

    def clear(spans, low, high):
        return not any(bottom < high + HEIGHT and top > low for bottom, top in spans)

    def moves(px, pz, here):
        spans, heights, holds = survey(px, pz)
        for there in heights:
            low, high = sorted((here, there))
            if high in holds and high - low <= 32 and clear(spans, low, high):
                yield px, pz, there
        for qx, qz in (px + 1, pz), (px - 1, pz), (px, pz + 1), (px, pz - 1):
            if 0 < qx < 2 * size[0] and 0 < qz < 2 * size[2]:
                other_spans, other_heights, _ = survey(qx, qz)
                for there in other_heights:
                    high = max(here, there)
                    if abs(there - here) <= STEP and clear(spans, here, high) and clear(other_spans, there, high):
                        yield qx, qz, there

    x, y, z = start
    px, pz = 2 * x + 1, 2 * z + 1
    # The highest, since a floor just below the cell need not lead to a ladder in it.
    todo = sorted((px, pz, h) for h in survey(px, pz)[1] if 32 * y - STEP <= h < 32 * y + 32)[-1:]
    seen = set(todo)
    while todo:
        for stance in moves(*todo.pop()):
            if stance not in seen:
                seen.add(stance)
                todo.append(stance)
    return sorted({(px // 2, int(h // 32), pz // 2) for px, pz, h in seen if px % 2 and pz % 2})
