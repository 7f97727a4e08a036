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


class DormerSite(NamedTuple):
    """On the wall line, in the first cell above the plate."""

    frame: Frame
    slot: Box


def plan_dormers(shell: Shell, number: int, stream: Stream) -> list[DormerSite]:
    """Over the free stretches of a steep roof's eaves: one cross-gable in the middle, or small dormers along it."""
    volume, sites = shell.volumes[number], []
    roof = volume.roof
    if volume.open or roof.decked or roof.hipped or roof.one_sided or not roof.steep or volume.span < 9:
        return []
    for side in (side for side in SIDES if not volume.is_gable(side)):
        placed: list[DormerSite] = []
        for site in _dormer_sites(volume, side, stream.chance(0.6)):
            (x, _, z), others = site.frame.origin, (each.frame.origin for each in placed)
            if all(abs(x - a) + abs(z - b) >= _DORMER_SPACING for a, _, b in others) and _has_room(shell, number, site):
                placed.append(site)
        sites += placed
    return sites


def _dormer_sites(volume: PlacedVolume, side: str, broad: bool) -> Iterator[DormerSite]:
    """Evenly along an eave; then wherever those that found no room might move to."""
    rect, (dx, _, dz) = volume.footprint(volume.top), STEP[side]
    (x, _, z), (width, _, depth) = rect.centre, rect.size
    middle = Frame.at((x + dx * (width // 2), volume.plate + 1, z + dz * (depth // 2)), side)
    count = max(1, ((width if dz else depth) + 1) // _DORMER_SPACING)
    wanted = [(shift, _CROSS_GABLE) for shift in (0, 1, -1, 2, -2, 3, -3) if broad and volume.roof.profile[2:3] >= (8,)]
    for shift, n in product((0, 1, -1, 2, -2, 3, -3), range(count)):
        wanted.append(((2 * n + 1 - count) * _DORMER_SPACING // 2 + shift, _DORMER))
    return (DormerSite(middle._replace(origin=middle.pos((along, 0, 0))), slot) for along, slot in wanted)


def _has_room(shell: Shell, number: int, site: DormerSite) -> bool:
    (frame, slot), volume = site, shell.volumes[number]
    at = shell.window(frame.box(slot._replace(z1=1)))
    apart = shell.window(frame.box(slot.grown(1, 0, 0)._replace(z0=slot.z0, z1=1)))  # a verge needs a gap to a valley
    own = all(((grid[apart] < 0) | (grid[apart] == number)).all() for grid in (shell.body, shell.roof))
    lit = all(shell.is_air(frame.pos((dx, -1, -1))) for dx in range(slot.x0 + 1, slot.x1))
    within = volume.footprint(volume.top).encloses(frame.box(slot.grown(1)._replace(z0=2 * slot.z0, z1=0)).layers(0))
    return own and lit and within and not shell.extra[at].any()
