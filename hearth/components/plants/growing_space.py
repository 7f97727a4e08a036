"""The space around a plant: where it may grow, and what it can stand on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hearth.blocks import UNKNOWN, StateIds, tables
from hearth.components.common.masks import columns_with, raised, swollen
from hearth.environment import CLEAR, EXCAVATE
from hearth.geometry import Box, Pos, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Sample, Site
from hearth.rules.lighting import roofing


@dataclass(frozen=True)
class GrowingSpace:
    """The cells around a plant that is being planned. Arrays are indexed `[x, y, z]` over the box."""

    box: Box
    sample: Sample
    states: StateIds
    #: Unclaimed air.
    empty: Mask
    #: Unclaimed air, and unclaimed small plants that may be cleared.
    open: Mask

    def index(self, pos: Pos) -> Pos:
        """The index of a position in the arrays."""
        return pos[0] - self.box.x0, pos[1] - self.box.y0, pos[2] - self.box.z0

    def region(self, cells: Mask) -> Region:
        return Region.from_mask(cells, self.box.low)

    @cached_property
    def ground(self) -> Mask:
        """Soil and rock, as opposed to what has been built."""
        ground: Mask = tables.full_cube()[self.states] & self.sample.granting(EXCAVATE)
        return ground

    def resting(self, wanted: Mask) -> Mask:
        """The open cells of a shape that rest on the ground or on each other."""
        wanted = wanted & self.open & ~self.needs_sky
        ground = self.ground
        supported = np.zeros_like(wanted)
        for y in range(1, wanted.shape[1]):
            supported[:, y] = wanted[:, y] & (ground[:, y - 1] | supported[:, y - 1])
        return supported

    def ground_under(self, cells: Mask) -> Region:
        """The ground directly under some cells."""
        return self.region(cells & raised(self.ground)).moved(dy=-1)

    @cached_property
    def needs_sky(self) -> Mask:
        """The columns, as `[x, 1, z]`, that must not be shaded: over crops, and by houses and unlit roofed places."""
        lamps = columns_with(tables.emission()[self.states] > 0)
        unlit = sheltered(self.states) & ~swollen(swollen(lamps))
        houses = swollen(columns_with(self.sample.part_of("building")))
        crops = columns_with(tables.named("farmland")[self.states])
        columns: Mask = swollen(unlit | houses) | crops
        return columns[:, None]


def sheltered(states: StateIds) -> Mask:
    """The columns with air under a roof or an overhang."""
    return columns_with(raised(states == 0) & roofing()[states])


def growing_space_at(site: Site, box: Box) -> GrowingSpace:
    """Read a box around the origin. A later change in it rebuilds the plant only if the plant no longer fits."""
    sample = site.overview.read(box)
    states = sample.states
    vacant = states == 0
    if states[-box.x0, -box.y0, -box.z0] == UNKNOWN:  # land that declares no known space does not limit growth
        vacant |= states == UNKNOWN
    allowed = ~sample.claimed()
    if (bounds := site.room) and not bounds.encloses(box):
        allowed &= bounds.holds(box.keys).reshape(box.size)
    clearable = sample.granting(CLEAR) & ~tables.wet()[states]
    return GrowingSpace(box, sample, states, vacant & allowed, (vacant | clearable) & allowed)


def require_soil(site: Site, rule: str) -> None:
    """Refuse with `rule` unless the block below the origin is soil."""
    soil = site.block((0, -1, 0))
    if soil is None or not tables.soil()[soil.id]:
        raise site.refusal(rule, f"needs soil below, not {soil.name if soil else 'unknown space'}", (0, -1, 0))
