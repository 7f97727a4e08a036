"""What marks a watchtower: battlements round a flat roof, and a beacon and a flag on it."""

from itertools import product

from hearth.components.building.fittings.sketch import BASE, Sketch
from hearth.geometry import Box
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


def _deck(sketch: Sketch) -> list[tuple[int, int]]:
    """The columns of the volume's flat roof, its edge included. There are none if it has another roof."""
    volume = sketch.volume
    if not volume.roof.decked or volume.roof.solid:
        return []
    box = sketch.frame.inverse().box(volume.footprint(volume.top))
    columns = product(range(box.x0, box.x1 + 1), range(box.z0, box.z1 + 1))
    return [(x, z) for x, z in columns if sketch.is_wall(x, volume.plate, z)]


def battlements(sketch: Sketch) -> bool:
    deck = _deck(sketch)
    y = sketch.volume.plate + 1
    capped = sketch.stream.chance(0.5)
    for x, z in deck:
        if all(column in deck for column in ((x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1))):
            continue
        is_merlon = (x + z - sum(deck[0])) % 2 == 0
        sketch.fill(BASE, Box(x, y, z, x, y + 1 if is_merlon else y, z))
        if is_merlon and capped:
            sketch.fill("cap", (x, y + 2, z))
        sketch.keep_empty(Box(x, y, z, x, y + 2, z))
    return bool(sketch.words)


def beacon(sketch: Sketch) -> bool:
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
