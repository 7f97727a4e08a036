"""A portico: pale columns as high as the front, under a pediment, with clipped trees to each side."""

from hearth.components.building.exterior.wall_sketch import WallSketch
from hearth.geometry import Box
from hearth.toolkit.stamps import Stamp

#: The distances of the columns from the door, for a wide portico and a narrow one.
_COLUMNS = ((2, 5), (2, 4), (2,))
#: In blocks.
_LEAST_DEPTH = 2
_HIGHEST = 13
_RUN_INTO_ROOF = 6
_LEAVES = "azalea_leaves[persistent=true]"
_TREES = (Stamp(f"ashlar / {_LEAVES} / {_LEAVES} / {_LEAVES}"), Stamp(f"ashlar / fence / {_LEAVES} / {_LEAVES}"))


def portico(sketch: WallSketch) -> bool:
    if sketch.door is None:
        return False
    door = sketch.door
    heights = range(sketch.floor + 5, _HIGHEST + 1)
    eaves = next((y for y in heights if sketch.is_roof(door, y, 1)), sketch.volume.plate)
    beam = min(max(eaves - 1, sketch.floor + 4), _HIGHEST)
    depth = max(_LEAST_DEPTH, sketch.overhang(door, beam + 2)) + 1
    for distances in _COLUMNS:
        columns = [door + way * distance for distance in distances for way in (-1, 1)]
        if all(sketch.has_space(Box(x, 0, depth, x, beam, depth), through_eaves=True) for x in columns):
            _columns(sketch, columns, beam, depth)
            _pediment(sketch, door, distances[-1], beam, depth)
            tree = sketch.stream.pick(_TREES)
            for way in (-1, 1):
                sketch.place(tree, (door + way * (distances[-1] + 2), 0, depth))
            return True
    return False


def _columns(sketch: WallSketch, columns: list[int], beam: int, depth: int) -> None:
    # Deep eaves belong to a house of posts, whose columns are posts too.
    shaft = "post" if sketch.volume.roof.deep_eaves else sketch.stream.pick(("{infill}", "{infill}", "diorite_wall"))
    for x in columns:
        sketch.fill(shaft, Box(x, 0, depth, x, beam, depth), through_eaves=True)
        sketch.fill("ashlar", Box(x, 0, 1, x, max(sketch.floor, 0), depth))
        sketch.fill("ashlar", (x, beam - 1, depth), through_eaves=True)


def _pediment(sketch: WallSketch, middle: int, half: int, beam: int, depth: int) -> None:
    """A low gable on the columns, whose roof runs back until it meets the house."""
    sketch.fill("{infill}", Box(middle - half, beam, 1, middle + half, beam, depth), through_eaves=True)
    for dx in range(-half - 1, half + 2):
        x = middle + dx
        rise, is_high = divmod(half + 1 - abs(dx), 2) if half > 2 else (half + 1 - abs(dx), 0)
        y = beam + 1 + rise
        for z in range(depth + 1, -_RUN_INTO_ROOF, -1):
            if z <= 0 and sketch.top(x, z) >= y:
                break
            role = "trim" if z > depth else "roof"
            sketch.fill(f"{{{role}}}" if is_high else f"{{{role}_slab}}", (x, y, z), through_eaves=z > 0)
            if z > depth and not is_high:
                sketch.fill("{trim_slab}[type=top]", (x, y - 1, z))
            elif z <= depth and y > beam + 1:
                sketch.fill("{infill}", Box(x, beam + 1, z, x, y - 1, z), through_eaves=z > 0)
            elif z <= depth and z > 0:
                sketch.fill("{roof_slab}[type=top]", (x, y - 1, z))
    sketch.fill("chain", (middle, beam - 1, depth - 1))
    sketch.fill("lamp", (middle, beam - 2, depth - 1))
