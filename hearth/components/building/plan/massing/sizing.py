"""How large a volume must be for its rooms, and which rooms go on which level."""

from collections.abc import Sequence
from itertools import product
from math import ceil

from hearth.components.building.forms.roof_form import RoofForm
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.size_limit import turns_that_fit
from hearth.components.building.plan.spec import BuildingSpec, VolumeSpec
from hearth.components.furniture.built_in_rooms import PURPOSES
from hearth.components.furniture.purpose import Purpose
from hearth.geometry import Box
from hearth.kernel import Stream

Size = tuple[int, int]

NARROW, _DOMED, _BROAD = 7, 9, 11
_STAIR_AREA = 10
#: Between two volumes on one wall: room for the front door, or only for their eaves.
_FORECOURT, _GAP = 7, 3
#: What skirt roofs take from a forecourt.
_SKIRTS = 4
#: How many of the smallest sizes a cramped plan draws from.
_CRAMPED_SIZES = 4
_ANY_SIZE = range(5, 43, 2)
_WIDTHS = {"body": (9, 11, 13), "wing": (7, 9, 11), "lean-to": (7, 9, 11), "link": (5,), "tower": (7, 9, 11)}
_LENGTHS = {"body": range(9, 27, 2), "wing": range(7, 19, 2), "lean-to": (5, 6, 7), "link": (5, 7)}


def rooms_by_level(asked: VolumeSpec) -> dict[int, list[Purpose]]:
    landing, uppers = PURPOSES["landing"], asked.storeys - 1
    levels = {-1: list(asked.cellar)} if asked.cellar else {}
    levels[0] = list(asked.ground)
    if asked.kind == "tower":
        stacked = [*[landing] * uppers, *asked.upstairs][len(asked.upstairs) :]
        levels |= {level: [room] for level, room in enumerate(stacked, 1)}
    else:
        levels |= {level: list(asked.upstairs[level - 1 :: uppers]) or [landing] for level in range(1, uppers + 1)}
    if asked.attic:
        levels[uppers + 1] = list(asked.attic)
    for level, rooms in levels.items():
        passed_through = len(rooms) > 2 or (len(rooms) == 2 and asked.of is None) or level + 1 in levels
        if level > 0 and asked.kind != "tower" and passed_through and not any(room.public for room in rooms):
            rooms.append(landing)
    return levels


def least_area(rooms: list[Purpose]) -> int:
    """The floor below which some rooms cannot be had at all."""
    return sum(room.min_width * room.min_width for room in rooms)


def size_for(
    asked: VolumeSpec, spec: BuildingSpec, widest: int, inset: int, roof: RoofForm, slack: float, stream: Stream
) -> Size:
    """A width and a length, walls included: one of the few smallest that give every level its floor.

    Upper storeys are taken to step in by `inset` on each side. `slack` scales the floor that rooms ask for; below 1
    the usual proportions are given up too.
    """
    levels, stretch = rooms_by_level(asked), spec.style.stretch
    climbs = len(levels) > 1 and asked.kind != "wing"
    stairs = _STAIR_AREA * climbs * (asked.kind != "tower")
    # For each level: how much its walls take from each dimension, its floor, and its narrowest side.
    needs = [
        (
            2 + 2 * inset * (level > 0),
            slack * (sum(room.area for room in rooms) + 4 * (len(rooms) - 1)) + stairs,
            max(room.min_width for room in rooms),
        )
        for level, rooms in levels.items()
    ]
    least = max(walls + max(across, 5 * (walls > 2)) for walls, _, across in needs)

    run = spec.style.storey + 4 + 2 * inset if climbs and spec.stairs == "straight" else 0

    width_for_wings, length_for_wings = (
        max(_wall_for(asked, spec, side) for side in sides) for sides in (("east", "west"), ("north", "south"))
    )

    def holds(size: Size) -> bool:
        return (
            size[0] >= max(least, width_for_wings)
            and size[1] >= max(least, length_for_wings)
            and max(size) >= run
            and all((size[0] - walls) * (size[1] - walls) >= area for walls, area, _ in needs)
        )

    # A low, wide roof needs a broad house under it, and a dome needs room inside its parapet.
    broad = roof.verge > 1 and asked.kind == "body"
    domed = roof.decked and roof.solid and asked.kind in ("body", "tower")
    narrowest = _BROAD if broad else _DOMED if domed else 0
    widths = [width for width in _WIDTHS[asked.kind] if narrowest <= width <= max(widest, least)]
    usual = _sizes(asked, widths, _LENGTHS.get(asked.kind, ()))
    if asked.kind == "body" and not asked.length:
        usual = [
            (width, length)
            for width, length in usual
            if width + stretch * (not (broad or spec.depth)) <= length <= 2.1 * width
        ]
    unusual = _sizes(asked, _ANY_SIZE, _ANY_SIZE)
    if spec.within and asked.of is None:
        fitting = [size for size in unusual if turns_that_fit(spec, asked, *size, roof)]
        if not fitting:
            why = f"has no size for {asked.name} that leaves room for its eaves and steps within {spec.within}"
            raise BuildingPlanFailed("building.within", why)
        usual, unusual = [size for size in usual if size in fitting], fitting
    if slack < 1:
        return stream.pick(list(filter(holds, unusual))[:_CRAMPED_SIZES] or unusual[-1:])
    # Rooms that no usual size holds get the squarest that does.
    ample = list(filter(holds, usual)) or sorted(filter(holds, unusual), key=max)[:1] or unusual[-1:]
    return stream.pick(ample[: 1 if asked.kind == "tower" or spec.depth else 2])


def _wall_for(asked: VolumeSpec, spec: BuildingSpec, side: str) -> int:
    """How long a side of the first volume must be for several others that ask to join it there."""
    widths = [each.width or NARROW for each in spec.volumes if (each.of, each.side) == (asked.name, side)]
    if asked.of or len(widths) < 2:
        return 0
    return sum(widths) + (len(widths) - 1) * (
        _FORECOURT + _SKIRTS * (spec.style.skirts > 0) if side == "south" else _GAP
    )


def _sizes(asked: VolumeSpec, widths: Sequence[int], lengths: Sequence[int]) -> list[Size]:
    """Those that keep the volume's own width and length, smallest first."""
    widths, lengths = ([asked.width] if asked.width else widths), ([asked.length] if asked.length else lengths)
    sizes = zip(widths, widths, strict=True) if asked.kind == "tower" else product(widths, lengths)
    return sorted(sizes, key=lambda size: ((size[0] - 2) * (size[1] - 2), size))


def cellar_under(rect: Box, rooms: list[Purpose], slack: float, stream: Stream) -> Box:
    """One end of a footprint, since a cellar under the whole of a long house would stand empty."""
    width, length = sorted(rect.size[::2])
    area = 2 * slack * (sum(room.area for room in rooms) + _STAIR_AREA)
    spare = max(0, length - max(9, 2 + ceil(area / (width - 2))))
    axis = "x" if rect.size[0] == length else "z"
    edge, inward = stream.pick(((f"{axis}0", 1), (f"{axis}1", -1)))
    return rect._replace(**{edge: getattr(rect, edge) + inward * spare})
