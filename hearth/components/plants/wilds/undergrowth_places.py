"""Choosing the places of boulders, fallen logs and bushes, once the trees have theirs."""

import numpy as np

from hearth.components.plants.undergrowth.boulder import Boulder
from hearth.components.plants.undergrowth.bush import Bush
from hearth.components.plants.undergrowth.fallen_log import FallenLog
from hearth.components.plants.wilds.planting_plan import PlantingPlan
from hearth.environment import noise
from hearth.environment.masks import distance_to
from hearth.geometry.keys import Mask

# Columns of dry land for each one, at a density of 1.
_LAND_PER_BOULDER = 2200
_LAND_PER_LOG = 4200
_LAND_PER_BUSH = 190
#: Bushes are likelier where this noise is high.
_THICKETS = noise(10, octaves=1, variant=7)
# In blocks.
_BOULDER_RADIUS = 4.5
_BUSH_RADIUS = 2.0
_LOG_LENGTH = 5


def plan_undergrowth(plan: PlantingPlan, density: float) -> None:
    """Add boulders, logs and bushes to a plan, mostly at the edges of woods, under cliffs and by water."""
    land = plan.land
    area = int(land.dry.sum()) * density
    under_trees = plan.to_rim < 0
    wood_edge = np.abs(plan.to_rim - 1) < 2
    rough = (distance_to(land.cliff_feet, 4) < 4) | (land.to_water <= 3)
    _boulders(plan, round(area / _LAND_PER_BOULDER), rough & ~under_trees)
    _logs(plan, round(area / _LAND_PER_LOG), wood_edge)
    _bushes(plan, round(area / _LAND_PER_BUSH), (wood_edge | rough) & (plan.village.to_building > 6))


def _boulders(plan: PlantingPlan, count: int, favoured: Mask) -> None:
    """Plan up to `count` boulders on gentle ground away from what is built, preferring the `favoured` columns."""
    village = plan.village
    score = plan.random("boulder") + 0.03 * favoured
    allowed = (village.to_obstacle >= 7) & (village.to_edge >= 5) & (plan.land.to_water >= 2) & (plan.land.rise < 2)
    for _ in range(count):
        if column := next(plan.best(allowed & (plan.to_rim >= 2) & (plan.to_middle >= 7), score), None):
            plan.add("boulder", Boulder(), column, _BOULDER_RADIUS)


def _logs(plan: PlantingPlan, count: int, wood_edge: Mask) -> None:
    """Plan up to `count` fallen logs on level ground at the edges of woods, lying east and south in turn."""
    height = plan.land.height
    village = plan.village
    score = plan.random("log")
    allowed = village.plantable & (village.to_obstacle >= 4) & (village.to_edge > _LOG_LENGTH)
    for n in range(count):
        side, axis = (("east", 0), ("south", 1))[n % 2]
        free = allowed & (plan.to_middle >= 4) & (plan.to_rim >= 0)
        level = [np.roll(free, -step, axis) & (np.roll(height, -step, axis) == height) for step in range(_LOG_LENGTH)]
        if column := next(plan.best(wood_edge & np.all(level, axis=0), score), None):
            plan.add("log", FallenLog(length=_LOG_LENGTH, towards=side), column, _LOG_LENGTH)


def _bushes(plan: PlantingPlan, count: int, favoured: Mask) -> None:
    """Plan up to `count` bushes on the soil of the `favoured` columns, in loose groups."""
    village, land = plan.village, plan.land
    score = plan.random("bush") + 0.35 * land.sampled(_THICKETS, plan.seed)
    # A bush reaches 2 from its middle, so this leaves a way round everything that is built.
    allowed = land.soil & favoured & (village.to_obstacle >= 4) & (village.to_edge >= 3)
    for column in plan.best(allowed, score):
        if count <= 0:
            break
        if plan.to_rim[column] >= 0.5 and plan.to_middle[column] >= 3:
            plan.add("bush", Bush(), column, _BUSH_RADIUS)
            count -= 1
