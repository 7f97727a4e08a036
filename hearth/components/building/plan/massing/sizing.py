"""Decides which rooms go on which level of a volume, and how large it must be to hold them."""

from collections.abc import Sequence
from itertools import product
from math import ceil
from typing import NamedTuple

from hearth.components.building.forms.built_in_footprints import FOOTPRINTS
from hearth.components.building.forms.checked_flight import fits_inside
from hearth.components.building.forms.footprint import Footprint
from hearth.components.building.forms.roof_form import RoofForm
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.size_limit import turns_that_fit
from hearth.components.building.plan.outlines.storey_outline import lone_outline
from hearth.components.building.plan.spec import BuildingSpec, VolumeSpec
from hearth.components.furniture.built_in_rooms import PURPOSES
from hearth.components.furniture.purpose import Purpose
from hearth.components.furniture.small_rooms import for_small_house
from hearth.geometry import Box
from hearth.kernel import Stream

Size = tuple[int, int]

#: Widths in blocks, walls included: of a wing that shares a side with another; the least under a dome; and the least
#: under a low, wide roof.
NARROW = 7
_DOMED = 9
_BROAD = 11
#: In cells: the floor that a flight of stairs takes, and that a partition takes.
_STAIR_AREA = 10
_PARTITION_AREA = 4
#: In cells: the floor that a flight takes in a small house.
_SMALL_STAIR_AREA = 5
#: A first volume is usually at most this many times as long as it is wide.
_LONGEST = 2.1
#: In blocks between two volumes on one wall: space for the front door, or only for their eaves.
_FORECOURT = 7
_GAP = 3
#: In blocks: what skirt roofs take from a forecourt.
_SKIRTS = 4
#: How many of the smallest sizes a cramped plan draws from.
_CRAMPED_SIZES = 4
_ANY_SIZE = range(5, 43, 2)


class _LevelNeeds(NamedTuple):
    #: In blocks: what its walls, and any step in, take from the volume's width and length.
    walls: int
    area: float
    min_width: int


def rooms_by_level(volume: VolumeSpec) -> dict[int, list[Purpose]]:
    """The rooms of each level. A landing fills an empty one, and is added where all of a busy one's are private."""
    landing = for_small_house(PURPOSES["landing"]) if volume.small else PURPOSES["landing"]
    uppers = volume.storeys - 1
    levels = {-1: list(volume.cellar)} if volume.cellar else {}
    levels[0] = list(volume.ground)
    if volume.traits.upright:
        landings = [landing for _ in range(uppers - len(volume.upstairs))]
        stacked = [*landings, *volume.upstairs[max(0, len(volume.upstairs) - uppers) :]]
        levels |= {level: [room] for level, room in enumerate(stacked, 1)}
    else:
        levels |= {level: list(volume.upstairs[level - 1 :: uppers]) or [landing] for level in range(1, uppers + 1)}
    if volume.attic:
        levels[uppers + 1] = list(volume.attic)
    for level, rooms in levels.items():
        passed_through = len(rooms) > 2 or (len(rooms) == 2 and volume.of is None) or level + 1 in levels
        may_have_one = level > 0 and volume.landings and not volume.traits.upright
        if may_have_one and passed_through and not any(room.public for room in rooms):
            rooms.append(landing)
    return levels


def least_area(rooms: list[Purpose]) -> int:
    """The least floor, in cells, that can hold some rooms."""
    return sum(room.min_width * room.min_width for room in rooms)


def step_in(taper: int, level: int, storeys: int) -> int:
    """How far each wall of a level stands inside the ground floor's, in a volume that tapers."""
    uppers = max(1, storeys - 1)
    return (taper * min(level, uppers) + uppers // 2) // uppers


def least_width_of(asked: VolumeSpec) -> int:
    """The least width or length, on the ground, at which the top storey keeps the volume's shape."""
    return (asked.shape or Footprint).smallest + 2 * (asked.taper or 0)


def _floor(asked: VolumeSpec, width: int, length: int) -> int:
    """The floor, in cells, of one storey of a volume at some size."""
    return int(lone_outline(asked.shape or FOOTPRINTS["rectangle"], length, width).raster.inside.sum())


def size_for(
    asked: VolumeSpec, spec: BuildingSpec, *, widest: int, inset: int, roof: RoofForm, slack: float, stream: Stream
) -> Size:
    """A width and a length, walls included: one of the few smallest that give every level its floor.

    Upper storeys are taken to step in by `inset` on each side. `slack` scales the floor that rooms ask for; below 1
    the usual proportions are given up too.
    """
    levels = rooms_by_level(asked)
    has_stairs = len(levels) > 1 and not asked.is_wing
    stair_area = 0
    if has_stairs and not asked.traits.upright:
        stair_area = _SMALL_STAIR_AREA if asked.small else _STAIR_AREA
    needs = [
        _LevelNeeds(
            walls=2 + 2 * (inset + step_in(asked.taper or 0, level, asked.storeys)) if level > 0 else 2,
            area=slack * (sum(room.area for room in rooms) + _PARTITION_AREA * (len(rooms) - 1)) + stair_area,
            min_width=max(room.min_width for room in rooms),
        )
        for level, rooms in levels.items()
    ]
    # A level that steps in is at least 5 wide inside.
    least = max(need.walls + max(need.min_width, 5 if need.walls > 2 else 0) for need in needs)
    least = max(least, least_width_of(asked))
    least_width = max(least, _wall_for(asked, spec, "east"), _wall_for(asked, spec, "west"))
    least_length = max(least, _wall_for(asked, spec, "north"), _wall_for(asked, spec, "south"))
    stairs = spec.stairs if has_stairs else None
    walls = 2 + 2 * inset

    def holds(size: Size) -> bool:
        width, length = size
        return (
            width >= least_width
            and length >= least_length
            and (stairs is None or fits_inside(stairs, spec.storey, width - walls, length - walls))
            and all(_floor(asked, width + 2 - need.walls, length + 2 - need.walls) >= need.area for need in needs)
        )

    usual = _usual_sizes(asked, spec, roof, max(widest, least))
    sides = _ANY_SIZE
    if spec.within and slack < 1:  # even sizes too, to use the last block of the box
        sides = range(_ANY_SIZE[0], min(_ANY_SIZE[-1], max(spec.within.size[::2])) + 1)
    unusual = _sizes(asked, sides, sides)
    if spec.within and asked.of is None:
        has_usual_size = any(map(holds, usual))
        short, long = sorted(spec.within.size[::2])
        unusual = [size for size in unusual if min(size) <= short and max(size) <= long]
        unusual = [size for size in unusual if turns_that_fit(spec, asked, *size, roof)]
        if not (asked.width or asked.length or asked.gable_to_street is not None):
            unusual = [size for size in unusual if size[0] <= size[1]]  # a ridge along the short side would be tall
        if not unusual:
            why = f"has no size for {asked.name} that leaves space for its eaves and steps within {spec.within}"
            raise BuildingPlanFailed("building.within", why)
        usual = [size for size in usual if size in unusual]
        if spec.may_shrink and not any(map(holds, usual if has_usual_size else unusual)):
            why = f"has no {spec.scale.name} size for {asked.name} in {spec.within}"
            raise BuildingPlanFailed("building.within", why)
    if slack < 1:
        return stream.pick(list(filter(holds, unusual))[:_CRAMPED_SIZES] or unusual[-1:])
    # Rooms that no usual size holds get the squarest that does.
    ample = list(filter(holds, usual)) or sorted(filter(holds, unusual), key=max)[:1] or unusual[-1:]
    if asked.is_main and not asked.small:
        ample = [size for size in ample if size[1] >= spec.liked_frontage] or ample
    return stream.pick(ample[: 1 if asked.traits.upright or spec.depth else 2])


def _usual_sizes(asked: VolumeSpec, spec: BuildingSpec, roof: RoofForm, widest: int) -> list[Size]:
    """The sizes that look right for a kind of volume under a roof, smallest first."""
    broad = roof.verge > 1 and asked.is_main
    narrowest = 0
    if broad:
        narrowest = _BROAD
    elif roof.decked and roof.solid and (asked.is_main or asked.traits.upright):
        narrowest = _DOMED
    widths = [width for width in asked.traits.usual_widths if narrowest <= width <= widest]
    sizes = _sizes(asked, widths, asked.traits.usual_lengths)
    if not asked.is_main or asked.length or (asked.shape and asked.shape.equilateral):
        return sizes
    stretch = 0 if broad or spec.depth else spec.style.stretch
    return [(width, length) for width, length in sizes if width + stretch <= length <= _LONGEST * width]


def _wall_for(asked: VolumeSpec, spec: BuildingSpec, side: str) -> int:
    """How long a side of the first volume must be for several others that ask to join it there."""
    widths = [each.width or NARROW for each in spec.volumes if (each.of, each.side) == (asked.name, side)]
    if asked.of or len(widths) < 2:
        return 0
    gap = _GAP
    if side == "south":
        gap = _FORECOURT + _SKIRTS if spec.style.skirts > 0 else _FORECOURT
    return sum(widths) + (len(widths) - 1) * gap


def _sizes(asked: VolumeSpec, widths: Sequence[int], lengths: Sequence[int]) -> list[Size]:
    """Each width with each length, smallest first. A width or length that the program states is the only one."""
    if asked.width:
        widths = [asked.width]
    if asked.length:
        lengths = [asked.length]
    if asked.traits.upright or (asked.shape and asked.shape.equilateral and not (asked.width and asked.length)):
        return [(size, size) for size in (lengths if asked.length else widths)]
    return sorted(product(widths, lengths), key=lambda size: ((size[0] - 2) * (size[1] - 2), size))


def cellar_under(rect: Box, rooms: list[Purpose], slack: float, stream: Stream) -> Box:
    """A cellar's footprint: one end of the volume's, since under the whole of a long house it would be empty."""
    width, length = sorted(rect.size[::2])
    area = 2 * slack * (sum(room.area for room in rooms) + _STAIR_AREA)
    spare = max(0, length - max(9, 2 + ceil(area / (width - 2))))
    axis = "x" if rect.size[0] == length else "z"
    edge, inward = stream.pick(((f"{axis}0", 1), (f"{axis}1", -1)))
    return rect._replace(**{edge: getattr(rect, edge) + inward * spare})
