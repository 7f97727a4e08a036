"""How large a volume must be for its rooms, and which rooms go on which level."""

from hearth.components.building.plan.brief import VolumeBrief
from hearth.components.furniture.purposes import PURPOSES, Purpose
from hearth.kernel import Stream

_STAIR_AREA = 10
_WIDTHS = {"body": (9, 11, 13), "wing": (7, 9, 11), "lean-to": (7, 9, 11), "link": (5,), "tower": (7, 9, 11)}
_LENGTHS = {"body": range(9, 27, 2), "wing": range(7, 19, 2), "lean-to": (5, 6, 7), "link": (5, 7)}


def rooms_by_level(volume: VolumeBrief) -> dict[int, list[Purpose]]:
    landing, uppers = PURPOSES["landing"], volume.storeys - 1
    levels = {-1: list(volume.cellar)} if volume.cellar else {}
    levels[0] = list(volume.ground)
    if volume.kind == "tower":
        stacked = [*[landing] * uppers, *volume.upstairs][len(volume.upstairs) :]
        levels |= {level: [room] for level, room in enumerate(stacked, 1)}
    else:
        levels |= {level: list(volume.upstairs[level - 1 :: uppers]) or [landing] for level in range(1, uppers + 1)}
    if volume.attic:
        levels[uppers + 1] = list(volume.attic)
    for level, rooms in levels.items():
        passed_through = len(rooms) > 2 or (len(rooms) == 2 and volume.of is None) or level + 1 in levels
        if level > 0 and volume.kind != "tower" and passed_through and not any(room.public for room in rooms):
            rooms.append(landing)
    return levels


def least_area(rooms: list[Purpose]) -> int:
    """The floor below which some rooms cannot be had at all."""
    return sum(room.least * room.least for room in rooms)


def size_for(
    volume: VolumeBrief, levels: dict[int, list[Purpose]], widest: int, stretch: int, slack: float, stream: Stream
) -> tuple[int, int]:
    """A width and a length, walls included: one of the few smallest that give every level its floor."""
    climbs = len(levels) > 1 and volume.kind != "wing"
    area = slack * max(sum(room.area for room in rooms) + 4 * (len(rooms) - 1) for rooms in levels.values())
    area += _STAIR_AREA * climbs * (volume.kind != "tower")
    least = 2 + max(room.least for rooms in levels.values() for room in rooms)
    widths = (
        [volume.width] if volume.width else [width for width in _WIDTHS[volume.kind] if width <= max(widest, least)]
    )
    widths = widths or [_WIDTHS[volume.kind][0]]
    if volume.kind == "tower":
        sizes = [(width, width) for width in widths]
    else:
        sizes = [
            (width, length)
            for width in widths
            for length in ([volume.length] if volume.length else _LENGTHS[volume.kind])
        ]
    if volume.kind == "body" and not (volume.width and volume.length):
        sizes = [
            (width, length) for width, length in sizes if width + stretch <= length <= 2.1 * width or volume.length
        ] or sizes
    sizes.sort(key=lambda size: ((size[0] - 2) * (size[1] - 2), size))
    ample = [size for size in sizes if (size[0] - 2) * (size[1] - 2) >= area and min(size) >= least] or sizes[-1:]
    return stream.pick(ample[: 1 if volume.kind == "tower" else 2])
