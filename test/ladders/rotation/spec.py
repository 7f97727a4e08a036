"""Give the properties of a block state after a mirror (east with west), if any, and then `turns` quarter turns.

Turns are clockwise from above: north, east, south, west. `properties` holds every property of the block, as strings.
What names a direction follows it: `facing`, `axis`, a rail's `shape`, both words of `orientation`, the properties
called north, east, south and west, and `rotation`, which counts sixteenths clockwise from south. A mirror also
exchanges left and right in a door's hinge, a stair's shape and a chest's type, so that the result is the true mirror
image even where the game's own structure mirror is not. All else stays. See hearth/blocks/state.py.
"""

from hypothesis import strategies as st

from hearth.blocks import State, block

SIGNATURE = "turned(name, properties, turns, mirrored)"
TOLERANCE = 0
EXAMPLES = 100

SIDES = ["north", "east", "south", "west"]
ORIENTED = {"facing", "axis", "rotation", "shape", "hinge", "type", "orientation", *SIDES}
# Lopsided shapes with no property to turn.
FIXED = ("cake", "candle", "_egg", "bamboo", "pointed_dripstone")

STATES = {}
for state in map(State.of, range(26684)):
    STATES.setdefault(state.name, []).append(state)


def families():
    """Blocks grouped by their oriented properties, so that the one plain rail is drawn as often as all stairs."""
    groups = {}
    for name, states in STATES.items():
        keys = ORIENTED.intersection(states[0].properties)
        values = frozenset((key, state.properties[key]) for state in states for key in keys)
        groups.setdefault(values, []).append(name)
    return list(groups.values())


FAMILIES = families()


@st.composite
def inputs(draw):
    name = draw(st.sampled_from(draw(st.sampled_from(FAMILIES))))
    state = STATES[name][draw(st.integers(0, len(STATES[name]) - 1))]
    turns, mirrored = draw(st.integers(0, 3)), draw(st.booleans())
    return {"name": name, "properties": dict(state.properties), "turns": turns, "mirrored": mirrored}


INPUTS = inputs()


def well_formed(result, name, properties, turns, mirrored):
    return any(result == dict(state.properties) for state in STATES[name])


def property_turns_add_up(routine, name, properties, turns, mirrored):
    """A mirror and some turns equal the mirror alone followed by single turns, and four turns change nothing."""
    steps = [routine(name, properties, 0, mirrored)]
    for _ in range(4):
        steps.append(routine(name, steps[-1], 1, False))
    return steps[turns] == routine(name, properties, turns, mirrored) and steps[4] == steps[0]


def property_reversible(routine, name, properties, turns, mirrored):
    """A reflection undoes itself, and a turn is undone by the rest of the circle."""
    there = routine(name, properties, turns, mirrored)
    return routine(name, there, turns if mirrored else -turns % 4, mirrored) == properties


def property_only_oriented_properties_change(routine, name, properties, turns, mirrored):
    """Properties such as `half` and `waterlogged` stay, and left and right are exchanged just by a mirror."""
    result = routine(name, properties, turns, mirrored)
    return all(
        (result[key] != value) == mirrored if value.endswith(("left", "right")) else result[key] == value
        for key, value in properties.items()
        if key not in ORIENTED or value.endswith(("left", "right"))
    )


def property_bearing(routine, name, properties, turns, mirrored):
    """Facing, rotation and the four sides move as bearings on a compass do."""
    result = routine(name, properties, turns, mirrored)
    sign = -1 if mirrored else 1
    moved = {side: SIDES[(sign * index + turns) % 4] for index, side in enumerate(SIDES)}
    expected = {moved[side]: properties[side] for side in SIDES if side in properties}
    if "facing" in properties:
        expected["facing"] = moved.get(properties["facing"], properties["facing"])
    if "rotation" in properties:
        expected["rotation"] = str((sign * int(properties["rotation"]) + 4 * turns) % 16)
    return expected.items() <= result.items()


def voxels(name, properties):
    """The collision shape in 32nds, as one mask of heights for each column, however it is cut into boxes."""
    columns = {}
    for box in block(name, **properties).boxes:
        x0, y0, z0, x1, y1, z1 = (round(32 * edge) for edge in box)
        for column in ((x, z) for x in range(x0, x1) for z in range(z0, z1)):
            columns[column] = columns.get(column, 0) | (1 << y1 + 32) - (1 << y0 + 32)
    return columns


def property_shape_follows(routine, name, properties, turns, mirrored):
    """The collision shape of the result is the old shape, mirrored and turned."""
    result = routine(name, properties, turns, mirrored)
    if name.endswith(FIXED):
        return result == properties
    shape = {(31 - x if mirrored else x, z): mask for (x, z), mask in voxels(name, properties).items()}
    for _ in range(turns):
        shape = {(31 - z, x): mask for (x, z), mask in shape.items()}
    return shape == voxels(name, result)
