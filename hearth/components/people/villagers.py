"""Spawns a villager for each bed of a house."""

from dataclasses import dataclass

import numpy as np

from hearth.blocks import Entity, tables
from hearth.components.common.beds import beds_in, nearest_to_beds
from hearth.components.common.report_facts import MEASURES
from hearth.geometry import Box, Pos, Region
from hearth.kernel import Build, Component, Contract, Sample, Site

_DATA = {
    "PersistenceRequired": True,
    "VillagerData": {"level": 1, "profession": "minecraft:none", "type": "minecraft:plains"},
}
_CARPET_HEIGHT = 1 / 16  # blocks


@dataclass(frozen=True)
class Residents(Component):
    """One villager for each bed in a box, standing on the free floor nearest to it. They find their own work."""

    type = "residents.villagers"
    space: Box
    #: The cells to put them in, if the house has chosen those itself.
    places: Region | None = None

    @property
    def parameters(self) -> dict[str, object]:
        return {"space": self.space}

    def negotiate(self, site: Site) -> Contract:
        sample = site.read(self.space)
        carpeted = tables.named("*_carpet")[sample.states]
        points = []
        for x, y, z in self._beside_beds(site, sample) if self.places is None else self.places:
            raised = _CARPET_HEIGHT if carpeted[x - self.space.x0, y - self.space.y0, z - self.space.z0] else 0.0
            points.append((x + 0.5, y + raised, z + 0.5))
        return Contract(self.space, facts=MEASURES.stating({"villagers": len(points)}), plan=points)

    def _beside_beds(self, site: Site, sample: Sample) -> list[Pos]:
        states = sample.states
        passable = ~tables.collides()[states]
        has_headroom = np.roll(passable, -1, axis=1)
        on_floor = np.roll(sample.part_of("floor"), 1, axis=1)
        free = (passable | tables.named("*_carpet")[states]) & has_headroom & on_floor
        floor = Region.from_mask(free, self.space.low)
        beds = beds_in(states, self.space.low)
        if len(floor) < len(beds):
            why = f"finds floor for {len(floor)} villagers, and there are {len(beds)} beds"
            raise site.refusal("residents.floor", why)
        return nearest_to_beds(beds, floor)

    def realise(self, build: Build, plan: list[tuple[float, float, float]]) -> None:
        for point in plan:
            build.spawn(Entity("villager", point, data=_DATA))
