"""Spawns a villager for each bed of a house."""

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
_CARPET_HEIGHT = 1 / 16  # blocks
#: Weights of x, y and z in the distance from a bed, so that a villager stands on the same storey if it can.
_DISTANCE_WEIGHTS = (1, 100, 1)


@dataclass(frozen=True)
class Residents(Component):
    """One villager for each bed in a box, standing on the free floor nearest to it. They find their own work."""

    type = "residents.villagers"
    space: Box

    def negotiate(self, site: Site) -> Contract:
        sample = site.read(self.space)
        states = sample.states
        beds = np.argwhere(tables.named("*_bed")[states] & tables.having("part", "foot")[states])
        carpeted = tables.named("*_carpet")[states]
        passable = ~tables.collides()[states]
        has_headroom = np.roll(passable, -1, axis=1)
        on_floor = np.roll(sample.part_of("floor"), 1, axis=1)
        free = np.argwhere((passable | carpeted) & has_headroom & on_floor)
        if len(free) < len(beds):
            why = f"finds floor for {len(free)} villagers, and there are {len(beds)} beds"
            raise site.refusal("residents.floor", why)
        points = []
        for bed in beds:
            nearest = int((np.abs(free - bed) * np.array(_DISTANCE_WEIGHTS)).sum(axis=1).argmin())
            x, y, z = (free[nearest] + self.space.low).tolist()
            raised = _CARPET_HEIGHT if carpeted[tuple(free[nearest])] else 0.0
            points.append((x + 0.5, y + raised, z + 0.5))
            free = np.delete(free, nearest, axis=0)
        return Contract(self.space, facts=MEASURES.stating({"villagers": len(points)}), plan=points)

    def realise(self, build: Build, plan: list[tuple[float, float, float]]) -> None:
        for point in plan:
            build.spawn(Entity("villager", point, data=_DATA))
