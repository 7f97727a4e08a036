"""Maps of the land for planting, measured from its blocks, claims and ports."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import StateIds, tables
from hearth.components.common.masks import columns_with
from hearth.environment import Field, Ground, survey
from hearth.environment.hashing import Values
from hearth.environment.masks import beside, distance_to
from hearth.geometry import Box, Region
from hearth.geometry.keys import Mask, unpack
from hearth.kernel import Site

Integers = NDArray[np.int64]
_Cell = TypeVar("_Cell", bound=np.generic)

#: In blocks: distances are capped at this.
FAR = 32
#: In blocks: how far the survey reaches below the lowest anchor, for beds of water.
_BELOW = 8
#: In blocks: how far it reaches above the highest anchor, for crowns.
_ABOVE = 10
#: In blocks: the least drop that is a cliff.
_CLIFF = 3


@dataclass(frozen=True)
class PlantingMaps:
    """The land that can be planted. Arrays are indexed `[x, z]` from the low corner of the ground's box."""

    ground: Ground
    #: The anchors of each port of kind "ground", by its reference.
    ports: dict[str, Region]

    @cached_property
    def height(self) -> Integers:
        return self.ground.height

    @cached_property
    def coordinates(self) -> tuple[Integers, Integers]:
        return self.ground.coordinates

    def sampled(self, field: Field, seed: int) -> Values:
        """A field's value at each column."""
        return field(*self.coordinates, seed)

    def at(self, cells: NDArray[_Cell], y: Integers) -> NDArray[_Cell]:
        """For each column, the value at height `y` of an array over the box."""
        layer = (y - self.ground.box.y0).clip(0, cells.shape[1] - 1)
        return np.take_along_axis(cells, layer[:, None], axis=1)[:, 0]

    def states(self, y: Integers) -> StateIds:
        """For each column, the state id at height `y`."""
        return self.at(self.ground.sample.states, y)

    def free(self, y: Integers) -> Mask:
        """For each column, whether the cell at height `y` is known, empty and unclaimed."""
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
        """The dry columns whose surface is soil."""
        soil: Mask = self.dry & tables.soil()[self.states(self.height)]
        return soil

    @cached_property
    def hosts(self) -> Integers:
        """For each column, the index in `ports` of the port with an anchor on its surface, or -1."""
        box = self.ground.box
        hosts = np.full(self.height.shape, -1, np.int64)
        for number, anchors in enumerate(self.ports.values()):
            x, y, z = unpack((anchors & box).keys)
            level = self.height[x - box.x0, z - box.z0] == y - 1
            hosts[x[level] - box.x0, z[level] - box.z0] = number
        return hosts

    @cached_property
    def to_water(self) -> Integers:
        """The distance of each column from water, in blocks, up to `FAR`."""
        return distance_to(self.ground.flooded)

    @cached_property
    def rise(self) -> Integers:
        """How far the highest neighbour stands above each column."""
        rise: Integers = beside(self.height).max(axis=0) - self.height
        return rise

    @cached_property
    def cliff_feet(self) -> Mask:
        """The dry columns directly beside and below a cliff."""
        return self.dry & (self.rise >= _CLIFF)

    @cached_property
    def cliff_tops(self) -> Mask:
        """The columns at the upper edge of a cliff."""
        cliff_tops: Mask = self.height - beside(self.height).min(axis=0) >= _CLIFF
        return cliff_tops


def measure(site: Site) -> PlantingMaps | None:
    """Survey the land in the space that a component is given, through its overview; None if there is none."""
    ports = {name: port.anchors for name, port in site.overview.ports("ground").items()}
    anchored = Box.around(anchors.bounds for anchors in ports.values())
    box = Box.around([site.overview.known, anchored])
    if not anchored.empty:
        box = box.layers(max(box.y0 - 1, anchored.y0 - _BELOW), anchored.y1 + _ABOVE)
    if space := site.room:
        box = box.clipped(space.layers(box.y0, box.y1))
    return None if box.empty else PlantingMaps(survey(site.overview, box), ports)
