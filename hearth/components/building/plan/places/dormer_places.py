"""Decides where on a roof the dormers go."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.shell import Shell
from hearth.geometry import SIDES, STEP, Box, Frame
from hearth.kernel import Stream

#: In blocks: the least distance between two dormers on one side.
_DORMER_SPACING = 8
#: The slots of a small dormer and of a wide one.
_DORMER = Box(-2, 0, -3, 2, 5, 0)
_CROSS_GABLE = Box(-3, 0, -4, 3, 6, 0)
#: In blocks: the narrowest roof that gets dormers.
_NARROWEST_ROOF = 9
#: The chance that a wide dormer is tried first, on a roof steep enough for one.
_WIDE_CHANCE = 0.6
#: In blocks along the eave: the moves that a dormer tries, in order.
_SHIFTS = (0, 1, -1, 2, -2, 3, -3)


class DormerSite(NamedTuple):
    """Where a dormer goes.

    The frame is on the wall line, just above the plate, and `slot` is the box that it may cut.
    """

    frame: Frame
    slot: Box


def plan_dormers(shell: Shell, number: int, stream: Stream) -> list[DormerSite]:
    """Sites along the free stretches of a steep roof's eaves: a wide dormer in the middle, or small ones along it."""
    volume = shell.volumes[number]
    roof = volume.roof
    if roof.decked or roof.hipped or roof.one_sided or not roof.steep or volume.span < _NARROWEST_ROOF:
        return []
    if not volume.rectangular or volume.tall > 1:  # a tall room, such as a nave, has no loft to light
        return []
    sites = []
    for side in SIDES:
        if volume.is_gable(side):
            continue
        placed: list[DormerSite] = []
        for site in _dormer_sites(volume, side, wide=stream.chance(_WIDE_CHANCE)):
            if all(_distance(site, other) >= _DORMER_SPACING for other in placed) and _fits(shell, number, site):
                placed.append(site)
        sites += placed
    return sites


def _distance(one: DormerSite, other: DormerSite) -> int:
    return sum(abs(a - b) for a, b in zip(one.frame.origin, other.frame.origin, strict=True))


def _dormer_sites(volume: PlacedVolume, side: str, wide: bool) -> Iterator[DormerSite]:
    """The sites to try on one eave: evenly spaced first, and then shifted from there."""
    rect = volume.footprint(volume.top)
    dx, _, dz = STEP[side]
    x, _, z = rect.centre
    width, _, depth = rect.size
    middle = Frame.at((x + dx * (width // 2), volume.plate + 1, z + dz * (depth // 2)), side)

    def site(along: int, slot: Box) -> DormerSite:
        return DormerSite(middle._replace(origin=middle.pos((along, 0, 0))), slot)

    profile = volume.roof.profile
    if (
        wide and volume.span > _NARROWEST_ROOF and len(profile) > 2 and profile[2] >= 8
    ):  # four blocks up, two in from the wall
        yield from (site(shift, _CROSS_GABLE) for shift in _SHIFTS)
    count = max(1, ((width if dz else depth) + 1) // _DORMER_SPACING)
    for shift, n in product(_SHIFTS, range(count)):
        yield site((2 * n + 1 - count) * _DORMER_SPACING // 2 + shift, _DORMER)


def _fits(shell: Shell, number: int, site: DormerSite) -> bool:
    """Whether a dormer would lie wholly in its own volume's roof, over a room, and clear of chimneys."""
    frame, slot = site
    volume = shell.volumes[number]
    at = shell.window(frame.box(slot._replace(z1=1)))
    around = shell.window(frame.box(slot.grown(1, 0, 0)._replace(z0=slot.z0, z1=1)))  # a verge needs a gap to a valley
    alone = all(((grid[around] < 0) | (grid[around] == number)).all() for grid in (shell.body, shell.roof))
    over_a_room = all(shell.is_air(frame.pos((dx, -1, -1))) for dx in range(slot.x0 + 1, slot.x1))
    within = volume.footprint(volume.top).encloses(frame.box(slot.grown(1)._replace(z0=2 * slot.z0, z1=0)).layers(0))
    return alone and over_a_room and within and not shell.extra[at].any()
