"""What marks a chapel: a rose window and a cross."""

from itertools import product

from hearth.components.building.exterior.wall_sketch import WallSketch
from hearth.geometry import Box
from hearth.toolkit.stamps import Stamp

#: The colours of a rose, from its middle outward.
_ROSES = (("yellow", "red", "blue"), ("red", "yellow", "purple"), ("yellow", "light_blue", "red"))
_CROSS = "- {0} / - {0} / {0} {0} {0} / - {0}"
_CROSSES = (
    Stamp(_CROSS.format("diorite_wall"), corner=(-1, 0, 0)),
    Stamp("- ashlar / " + _CROSS.format("diorite_wall"), corner=(-1, 0, 0)),
)
#: Stands on a front that has no gable, to carry the cross.
_BELL_GABLE = Stamp(
    "coping> {infill} - {infill} coping< / - {infill} bell[attachment=ceiling] {infill} / - coping> ashlar coping<",
    corner=(-2, 0, 0),
)
#: In blocks above the floor: the lowest that a rose may start, which is above a door and its arch.
_LOWEST_ROSE = 5


def rose_window(sketch: WallSketch) -> bool:
    """The largest that the middle of the wall holds, as low as the door allows, since the eaves hide what is high."""
    x = sketch.middle
    for radius in (2, 1):
        span = range(-radius, radius + 1)
        panes = [(dx, dy) for dx, dy in product(span, span) if abs(dx * dy) < 4]
        lowest = sketch.floor + _LOWEST_ROSE + radius
        for y in (lowest + 1, lowest, *range(lowest + 2, sketch.top(x, 0))):
            if all(sketch.is_solid(x + dx, y + dy) and sketch.is_free((x + dx, y + dy, 1)) for dx, dy in panes):
                _rose(sketch, y, radius, panes)
                return True
    return False


def _rose(sketch: WallSketch, y: int, radius: int, panes: list[tuple[int, int]]) -> None:
    x = sketch.middle
    colours = sketch.stream.pick(_ROSES)
    for dx, dy in panes:
        ring = abs(dx) + abs(dy)
        sketch.inset(f"{colours[min(ring, 2)]}_stained_glass", x + dx, y + dy)
    # A ring of mouldings, whose stairs round off the corners.
    for way, toward in ((-1, "<"), (1, ">")):
        sketch.fill(f"corbel{toward}", (x + way * radius, y + radius, 1))
        sketch.fill(f"coping{toward}", (x + way * radius, y - radius, 1))
        sketch.fill("pier", Box(x + way * (radius + 1), y - radius + 1, 1, x + way * (radius + 1), y + radius - 1, 1))
    sketch.fill("cap", Box(x - radius + 1, y + radius + 1, 1, x + radius - 1, y + radius + 1, 1))
    sketch.fill("keystone", Box(x - radius + 1, y - radius - 1, 1, x + radius - 1, y - radius - 1, 1))
    sketch.keep_empty(Box(x - radius, y - radius, 1, x + radius, y + radius, 1))


def cross(sketch: WallSketch) -> bool:
    """On the highest point of the roof behind the middle of the wall: the peak of a gable, a ridge or a spire."""
    x = sketch.middle
    stamp = sketch.stream.pick(_CROSSES)
    if _add_bell_gable(sketch, stamp):
        return True
    to_wall = sketch.frame.inverse()
    back = to_wall.box(sketch.volume.extent).z0
    z = max(range(0, back - 1, -1), key=lambda z: sketch.top(x, z))
    y = sketch.top(x, z)
    if not sketch.place(stamp, (x, y + 1, z)):
        return False
    sketch.inset("trim", x, y, z)
    sketch.keep_empty(Box(x - 1, y, z - 2, x + 1, y + 6, z + 2))  # no finial may crowd it
    return True


def _add_bell_gable(sketch: WallSketch, cross: Stamp) -> bool:
    """Over a front door that has a hip or a flat roof above it, which would otherwise look like a house's."""
    volume, x = sketch.volume, sketch.middle
    if sketch.door is None or volume.is_gable(sketch.face.side) or volume.roof.deep_eaves or volume.traits.upright:
        return False
    foot = volume.plate + 1
    if not all(sketch.is_wall(x + dx, volume.plate) for dx in range(-3, 4)):
        return False
    if not sketch.has_space(Box(x - 3, foot + 1, 0, x + 3, foot + 5 + cross.bounds.y1, 0)):
        return False
    for dx in range(-3, 4):
        sketch.inset("{infill}", x + dx, foot)
        sketch.fill("{infill}", Box(x + dx, foot, 0, x + dx, foot + 1, 0))
    sketch.fill("coping>", (x - 3, foot + 1, 0))
    sketch.fill("coping<", (x + 3, foot + 1, 0))
    return sketch.place(_BELL_GABLE, (x, foot + 2, 0)) and sketch.place(cross, (x, foot + 5, 0))
