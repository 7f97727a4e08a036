"""Where boulders, fallen logs and bushes lie, once the trees have their places."""

import numpy as np

from hearth.components.plants.undergrowth.boulder import Boulder
from hearth.components.plants.undergrowth.bush import Bush
from hearth.components.plants.undergrowth.fallen_log import FallenLog
from hearth.components.plants.wilds.planting_plan import PlantingPlan
from hearth.environment import noise
from hearth.environment.masks import distance_to
from hearth.geometry.keys import Mask

#: Columns of dry land for each, at a density of 1.
_LAND_PER_BOULDER, _LAND_PER_LOG, _LAND_PER_BUSH = 2200, 4200, 190
_THICKETS = noise(10, octaves=1, variant=7)
_BOULDER_ROOM, _BUSH_ROOM = 4.5, 2.0
_LOG_LENGTH = 5


def strew(layout: PlantingPlan, density: float) -> None:
    land = layout.land
    area, crowned = int(land.dry.sum()) * density, layout.to_rim < 0
    fringe = np.abs(layout.to_rim - 1) < 2
    rough = (distance_to(land.cliff_feet, 4) < 4) | (land.to_water <= 3)
    _boulders(layout, round(area / _LAND_PER_BOULDER), rough & ~crowned)
    _logs(layout, round(area / _LAND_PER_LOG), fringe)
    _bushes(layout, round(area / _LAND_PER_BUSH), (fringe | rough) & (layout.setting.to_building > 6))


def _boulders(layout: PlantingPlan, count: int, favoured: Mask) -> None:
    setting, liking = layout.setting, layout.luck("boulder") + 0.03 * favoured
    allowed = (setting.to_obstacle >= 7) & (setting.to_edge >= 5) & (layout.land.to_water >= 2) & (layout.land.rise < 2)
    for _ in range(count):
        if column := next(layout.best(allowed & (layout.to_rim >= 2) & (layout.to_middle >= 7), liking), None):
            layout.add("boulder", Boulder(), column, _BOULDER_ROOM)


def _logs(layout: PlantingPlan, count: int, fringe: Mask) -> None:
    height, setting, liking = layout.land.height, layout.setting, layout.luck("log")
    allowed = setting.plantable & (setting.to_obstacle >= 4) & (setting.to_edge > _LOG_LENGTH)
    for n in range(count):
        side, axis = (("east", 0), ("south", 1))[n % 2]
        free = allowed & (layout.to_middle >= 4) & (layout.to_rim >= 0)
        level = [np.roll(free, -step, axis) & (np.roll(height, -step, axis) == height) for step in range(_LOG_LENGTH)]
        if column := next(layout.best(fringe & np.all(level, axis=0), liking), None):
            layout.add("log", FallenLog(length=_LOG_LENGTH, towards=side), column, _LOG_LENGTH)


def _bushes(layout: PlantingPlan, count: int, favoured: Mask) -> None:
    setting, land = layout.setting, layout.land
    liking = layout.luck("bush") + 0.35 * land.sampled(_THICKETS, layout.seed)
    # A bush reaches 2 from its middle, so this leaves a way round everything that is built.
    allowed = land.soil & favoured & (setting.to_obstacle >= 4) & (setting.to_edge >= 3)
    for column in layout.best(allowed, liking):
        if count <= 0:
            break
        if layout.to_rim[column] >= 0.5 and layout.to_middle[column] >= 3:
            layout.add("bush", Bush(), column, _BUSH_ROOM)
            count -= 1
