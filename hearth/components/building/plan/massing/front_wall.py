"""Finds the wall that can take the front door: a straight run, from which a lane leads straight to the street."""

from typing import NamedTuple

from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.outlines.nooks import Nook, possible_nooks
from hearth.components.building.plan.outlines.rectangles import middle_of_side
from hearth.components.building.plan.outlines.wall_runs import SHORTEST_RUN, WallRun
from hearth.geometry import Box

#: In blocks from the door: how far to each side the lane keeps clear of other volumes, and how far ahead.
_HALF_LANE = 2
_FAR_AHEAD = 256
#: In blocks: the run that a porch or a veranda stands before.
PORCH_RUN = 5


class Front(NamedTuple):
    """A run that faces the street, and the x of each of its columns that can take the door."""

    run: WallRun
    free: list[int]


def front_of(volume: PlacedVolume, volumes: list[PlacedVolume], shortest: int = SHORTEST_RUN) -> Front | None:
    """The run, of some length or more, with most places for the door; or None if no run has one."""
    runs = [run for run in volume.runs(0, "south") if run.length >= shortest]
    fronts = [Front(run, _free_columns(run, volume, volumes)) for run in runs]
    return max((front for front in fronts if front.free), key=lambda front: len(front.free), default=None)


def front_nook(volume: PlacedVolume, volumes: list[PlacedVolume], length: int) -> Nook | None:
    """For a volume with no run for the door: the small nook nearest the middle of its front that would give one."""
    x, z = middle_of_side(volume.own_rect, "south")
    if volume.slant:
        x, z = volume.slant.column_at((x, z))

    def cost(nook: Nook) -> float:
        east, _, south = nook.run.box.centre
        return nook.added + abs(east - x) + abs(south - z)

    others = [other for other in volumes if other is not volume]
    for nook in sorted(possible_nooks(volume.outline(0), "south", length), key=cost):
        if _free_columns(nook.run, volume, volumes) and not any(other.overlaps(nook.box) for other in others):
            return nook
    return None


def can_have_a_front(volume: PlacedVolume, volumes: list[PlacedVolume]) -> bool:
    return bool(front_of(volume, volumes) or (volume.stepped and front_nook(volume, volumes, SHORTEST_RUN)))


def _free_columns(run: WallRun, volume: PlacedVolume, volumes: list[PlacedVolume]) -> list[int]:
    from_the_ends = 3 if volume.party else min(2, (run.length - 1) // 2)

    def is_free(x: int) -> bool:
        lane = Box(x - _HALF_LANE, 0, run.line + 1, x + _HALF_LANE, 0, run.line + _FAR_AHEAD)
        # Its own wall may step forward right beside the door's jambs.
        beside_the_door = lane._replace(x0=x - 1, x1=x + 1)
        return not any(other.overlaps(beside_the_door if other is volume else lane) for other in volumes)

    return list(filter(is_free, range(run.low + from_the_ends, run.high - from_the_ends + 1)))
