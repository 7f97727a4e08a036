"""What marks a watchtower: battlements round a flat roof, and a beacon and a flag on it."""

from itertools import product

from hearth.components.building.exterior.parapets import parapet, stone_battlements
from hearth.components.building.exterior.wall_sketch import WallSketch
from hearth.toolkit.stamps import Stamp

_FIRES = "campfire campfire campfire"
_BEACONS = (
    Stamp(
        f"pier - pier / pier - pier / ashlar ashlar ashlar / {_FIRES}",
        "- / - / ashlar ashlar ashlar / campfire hay_block campfire / - campfire[signal_fire=true]",
        f"pier - pier / pier - pier / ashlar ashlar ashlar / {_FIRES}",
        corner=(-1, 0, -1),
    ),
    Stamp(
        f"- / - / corbel corbel corbel / {_FIRES}",
        "- ashlar / - ashlar / corbel> ashlar corbel< / campfire magma_block campfire / - campfire",
        f"- / - / corbel^ corbel^ corbel^ / {_FIRES}",
        corner=(-1, 0, -1),
    ),
)
_POLE = "fence / fence / fence / fence"
_FLAGS = (
    Stamp(
        f"{_POLE} / fence {{cloth}}_wool {{cloth}}_wool / fence {{cloth}}_wool {{cloth}}_wool {{cloth}}_wool / fence"
    ),
    Stamp(f"{_POLE} / fence white_wool {{cloth}}_wool / fence {{cloth}}_wool white_wool / fence"),
)


def _deck(sketch: WallSketch) -> list[tuple[int, int]]:
    """The columns of the volume's flat roof, its edge included. There are none if it has another roof."""
    volume = sketch.volume
    if not volume.roof.decked or volume.roof.solid:
        return []
    box = sketch.frame.inverse().box(volume.footprint(volume.top))
    columns = product(range(box.x0, box.x1 + 1), range(box.z0, box.z1 + 1))
    return [(x, z) for x, z in columns if sketch.is_wall(x, volume.plate, z)]


def battlements(sketch: WallSketch) -> bool:
    if _deck(sketch):
        parapet(sketch, sketch.volume, sketch.volume.top, stone_battlements)
    return bool(sketch.words)


def beacon(sketch: WallSketch) -> bool:
    """Fires on a stand in the middle of a flat roof, and a flag on a corner at the back."""
    deck = _deck(sketch)
    if not deck:
        return False
    y = sketch.volume.plate + 1
    x, z = (sum(axis) // len(deck) for axis in zip(*deck, strict=True))
    if not sketch.place(sketch.stream.pick(_BEACONS), (x, y, z)):
        return False
    way = sketch.stream.pick((-1, 1))
    flag = sketch.stream.pick(_FLAGS)
    for east, south in sorted(deck, key=lambda column: column[1] - way * column[0]):
        if sketch.place(flag, (east, y, south), mirrored=way < 0):
            break
    return True
