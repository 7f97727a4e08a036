"""What planting needs to know of the land, measured from its blocks, claims and ports."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import StateIds, tables
from hearth.components.common.shapes import columns_with
from hearth.environment import Field, Ground, survey
from hearth.environment.hashing import Values
from hearth.environment.masks import beside, distance_to
from hearth.geometry import Box, Region
from hearth.geometry.keys import Mask, unpack
from hearth.kernel import Site

Whole = NDArray[np.int64]
_Cell = TypeVar("_Cell", bound=np.generic)

#: Distances are not counted further than this.
FAR = 32
#: How far the survey reaches below the lowest anchor, for beds of water, and above the highest, for crowns.
_BELOW, _ABOVE = 8, 10
_CLIFF = 3


@dataclass(frozen=True)
class PlantingMaps:
    """Arrays are indexed `[x, z]` from the low corner of the ground's box."""

    ground: Ground
    #: The anchors of each port of kind "ground", by its reference.
    ports: dict[str, Region]

    @cached_property
    def height(self) -> Whole:
        return self.ground.height

    @cached_property
    def coordinates(self) -> tuple[Whole, Whole]:
        return self.ground.coordinates

    def sampled(self, field: Field, seed: int) -> Values:
        return field(*self.coordinates, seed)

    def at(self, cells: NDArray[_Cell], y: Whole) -> NDArray[_Cell]:
        """From an array over the box, one cell of each column."""
        layer = (y - self.ground.box.y0).clip(0, cells.shape[1] - 1)
        return np.take_along_axis(cells, layer[:, None], axis=1)[:, 0]

    def states(self, y: Whole) -> StateIds:
        return self.at(self.ground.sample.states, y)

    def free(self, y: Whole) -> Mask:
        """Whether each column is known, empty and unclaimed at its own height."""
        free: Mask = (self.states(y) == 0) & ~self.at(self.claimed, y) & (y <= self.ground.box.y1)
        return free

    def columns_of(self, kind: str) -> Mask:
        """The columns that hold a block of a component of some kind."""
        return columns_with(self.ground.sample.part_of(kind))

    @cached_property
    def claimed(self) -> Mask:
        return self.ground.sample.claimed()

    @cached_property
    def dry(self) -> Mask:
        return self.ground.found & ~self.ground.flooded

    @cached_property
    def soil(self) -> Mask:
        soil: Mask = self.dry & tables.soil()[self.states(self.height)]
        return soil

    @cached_property
    def hosts(self) -> Whole:
        """The place in `ports` of the one with an anchor on each column's surface, or -1."""
        box, hosts = self.ground.box, np.full(self.height.shape, -1, np.int64)
        for number, anchors in enumerate(self.ports.values()):
            x, y, z = unpack((anchors & box).keys)
            level = self.height[x - box.x0, z - box.z0] == y - 1
            hosts[x[level] - box.x0, z[level] - box.z0] = number
        return hosts

    @cached_property
    def to_water(self) -> Whole:
        return distance_to(self.ground.flooded)

    @cached_property
    def rise(self) -> Whole:
        """How far the highest neighbour stands above each column."""
        rise: Whole = beside(self.height).max(axis=0) - self.height
        return rise

    @cached_property
    def cliff_feet(self) -> Mask:
        return self.dry & (self.rise >= _CLIFF)

    @cached_property
    def brinks(self) -> Mask:
        brinks: Mask = self.height - beside(self.height).min(axis=0) >= _CLIFF
        return brinks


def measure(site: Site) -> PlantingMaps | None:
    """The land that a component has room to plant, seen through its overview; None if there is none."""
    ports = {name: port.anchors for name, port in site.overview.ports("ground").items()}
    anchored = Box.around(anchors.bounds for anchors in ports.values())
    box = Box.around([site.overview.known, anchored])
    if not anchored.empty:
        box = box.layers(max(box.y0 - 1, anchored.y0 - _BELOW), anchored.y1 + _ABOVE)
    if room := site.room:
        box = box.clipped(room.layers(box.y0, box.y1))
    return None if box.empty else PlantingMaps(survey(site.overview, box), ports)
