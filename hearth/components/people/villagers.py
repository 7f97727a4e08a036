"""Villagers for the beds of a house."""

from dataclasses import dataclass

import numpy as np

from hearth.blocks import Entity, tables
from hearth.components.common.report_facts import MEASURES
from hearth.geometry import Box
from hearth.kernel import Build, Component, Contract, Site

_DATA = {
    "PersistenceRequired": True,
    "VillagerData": {"level": 1, "profession": "minecraft:none", "type": "minecraft:plains"},
}
#: Carpets are no obstacle.
_CARPET = 1 / 16


@dataclass(frozen=True)
class Residents(Component):
    """One villager for each bed in a box, standing on the free floor nearest to it. They find their own work."""

    type = "residents.villagers"
    space: Box

    def negotiate(self, site: Site) -> Contract:
        sample = site.read(self.space)
        states, carpet = sample.states, tables.named("*_carpet")
        beds = np.argwhere(tables.named("*_bed")[states] & tables.having("part", "foot")[states])
        passable = ~tables.collides()[states]
        standing = (
            (passable | carpet[states]) & np.roll(passable, -1, axis=1) & np.roll(sample.part_of("floor"), 1, axis=1)
        )
        free, points = np.argwhere(standing), []
        if len(free) < len(beds):
            raise site.refusal(
                "residents.floor", f"finds floor for {len(free)} villagers, and there are {len(beds)} beds"
            )
        for bed in beds:
            nearest = int((np.abs(free - bed) * (1, 100, 1)).sum(axis=1).argmin())
            x, y, z = (free[nearest] + self.space.low).tolist()
            points.append((x + 0.5, y + _CARPET * bool(carpet[states[tuple(free[nearest])]]), z + 0.5))
            free = np.delete(free, nearest, axis=0)
        return Contract(self.space, facts=MEASURES.stating({"villagers": len(points)}), plan=points)

    def realise(self, build: Build, plan: list[tuple[float, float, float]]) -> None:
        for point in plan:
            build.spawn(Entity("villager", point, data=_DATA))
