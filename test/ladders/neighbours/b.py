"""A reference for neighbour updates: apply each block's rule to every cell until nothing changes."""

from functools import cache
from itertools import product

from hearth.blocks import block

SIDES = {"north": (0, 0, -1), "east": (1, 0, 0), "south": (0, 0, 1), "west": (-1, 0, 0)}
STEPS = SIDES | {"up": (0, 1, 0), "down": (0, -1, 0)}
LEFT = {"north": "west", "west": "south", "south": "east", "east": "north"}
BACK = {side: LEFT[LEFT[side]] for side in SIDES}
NEVER_JOINED = ("_leaves", "barrier", "pumpkin", "jack_o_lantern", "melon", "shulker_box")
LOGS = ("_log", "_wood", "_hyphae", "crimson_stem", "warped_stem")
PANES = ("_pane", "iron_bars")
# The pixels (x, z) of the underside above a wall that make a post rise, or an arm grow tall.
POST = set(product((7, 8), (7, 8)))
ARMS = {
    "north": set(product((7, 8), range(9))),
    "south": set(product((7, 8), range(7, 16))),
    "west": set(product(range(9), (7, 8))),
    "east": set(product(range(7, 16), (7, 8))),
}


def flag(value):
    return "true" if value else "false"


@cache
def face(boxes, side):
    """Which of the 16 by 16 pixels of a cell's face lie wholly in one of the boxes."""
    axis = [abs(part) for part in STEPS[side]].index(1)
    u, v = (other for other in range(3) if other != axis)
    depth = 0.999 if STEPS[side][axis] > 0 else 0.001
    return {
        (i, j)
        for box in boxes
        if box[axis] < depth < box[axis + 3]
        for i, j in product(range(16), repeat=2)
        if 16 * box[u] <= i <= 16 * box[u + 3] - 1 and 16 * box[v] <= j <= 16 * box[v + 3] - 1
    }


def sturdy(state, side):
    # Feet sink into these, but they bear things as full cubes do.
    if state.name in ("soul_sand", "mud") or (state.name == "snow" and state.properties["layers"] == "8"):
        return True
    # A chorus flower is the reverse: a full cube that bears nothing.
    return state.name != "chorus_flower" and len(face(state.boxes, side)) == 256


def joins(name, other, side):
    """Whether a fence, pane or wall puts out an arm to the block on that side."""
    if other.name.endswith("_fence_gate"):
        return not name.endswith(PANES) and other.properties["facing"] not in (side, BACK[side])
    if other.name.endswith("_fence"):
        return name.endswith("_fence") and (name == "nether_brick_fence") == (other.name == "nether_brick_fence")
    if other.name.endswith(("_wall", *PANES)):
        return not name.endswith("_fence")
    return sturdy(other, BACK[side]) and not other.name.endswith(NEVER_JOINED)


def forces_post(name):
    if name.endswith("_sign"):
        return not name.endswith("_hanging_sign")
    return name in ("torch", "soul_torch", "redstone_torch", "tripwire") or name.endswith(("_banner", "_plate"))


def wall(name, around):
    above = around["up"]
    cover = face(above.boxes, "down")
    arms = dict.fromkeys(SIDES, "none")
    for side in SIDES:
        if joins(name, around[side], side):
            arms[side] = "tall" if ARMS[side] <= cover else "low"
    joined = {side for side in SIDES if arms[side] != "none"}
    on_post = above.name.endswith("_wall") and above.properties["up"] == "true"
    if on_post or not joined or any(BACK[side] not in joined for side in joined):
        post = True
    elif any(arms[side] == arms[BACK[side]] == "tall" for side in SIDES):
        post = False
    else:
        post = forces_post(above.name) or cover >= POST
    return arms | {"up": flag(post)}


def stair_shape(state, around):
    def facing_on(side):
        other = around[side]
        if other.name.endswith("_stairs") and other.properties["half"] == state.properties["half"]:
            return other.properties["facing"]
        return None

    facing = state.properties["facing"]
    hands = {LEFT[facing]: "left", BACK[LEFT[facing]]: "right"}
    ahead, behind = facing_on(facing), facing_on(BACK[facing])
    # A stair does not turn a corner that would break its run with a like stair beside it.
    if ahead in hands and facing_on(BACK[ahead]) != facing:
        return "outer_" + hands[ahead]
    if behind in hands and facing_on(behind) != facing:
        return "inner_" + hands[behind]
    return "straight"


def log_distance(state):
    if state.name.endswith(LOGS):
        return 0
    return int(state.properties["distance"]) if state.name.endswith("_leaves") else 7


def changes(state, around):
    name = state.name
    if name.endswith(("_fence", *PANES)):
        return {side: flag(joins(name, around[side], side)) for side in SIDES}
    if name.endswith("_wall"):
        return wall(name, around)
    if name.endswith("_fence_gate"):
        left = LEFT[state.properties["facing"]]
        return {"in_wall": flag(any(around[side].name.endswith("_wall") for side in (left, BACK[left])))}
    if name.endswith("_stairs"):
        return {"shape": stair_shape(state, around)}
    if name.endswith("_leaves"):
        return {"distance": str(min(7, 1 + min(map(log_distance, around.values()))))}
    if "snowy" in state.properties:
        return {"snowy": flag(around["up"].name in ("snow", "snow_block", "powder_snow"))}
    return {}


def settled(size, blocks):
    air = block("air")
    states = {pos: block(text) for pos, text in blocks.items()}
    while True:
        before = dict(states)
        for (x, y, z), state in before.items():
            around = {side: states.get((x + dx, y + dy, z + dz), air) for side, (dx, dy, dz) in STEPS.items()}
            new = changes(state, around)
            if not new.items() <= state.properties.items():
                states[x, y, z] = block(state.name, **(dict(state.properties) | new))
        if states == before:
            return {pos: dict(state.properties) for pos, state in states.items()}
