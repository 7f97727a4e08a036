"""Draws a pairing of land and building from its number, and decides whether Hearth should be able to build it.

The land never depends on the building, and the decision reads only the bare land.
"""

import hashlib
from typing import NamedTuple, cast

import numpy as np

from hearth import Box, Frame, Scene
from hearth.components import Terrain
from hearth.environment import Field, bump, curve, disc, noise, ramp, ridges, to_json
from hearth.geometry import SIDES
from hearth.kernel import Stream

SIZE = 72  # columns
BUILDINGS = ("dwelling", "smithy", "shop", "chapel", "watchtower", "inn", "farmstead", "windmill")
STYLES = ("half-timbered", "nordic", "mediterranean", "east-asian")

# All in the frame of the door.
#: Where any of the buildings may stand.
ENVELOPE = Box(-16, 0, -26, 16, 0, 5)
#: The middle of that.
CORE = Box(-4, 0, -12, 4, 0, -4)
#: The way from the door to the street.
LANE = Box(-2, 0, 0, 2, 0, 11)
STREET = (0, 0, 14)
#: Ground beside the street that must not change.
PROTECTED = Box(4, 0, 11, 9, 0, 15)


class Pairing(NamedTuple):
    land: Terrain
    land_seed: int
    building: str
    style: str
    building_seed: int
    door: Frame


def pairing(number: int) -> Pairing:
    ground = Stream(2 * number)
    house = Stream(2 * number + 1)

    def about(low: float, high: float) -> float:
        return round(low + (high - low) * ground.fraction(), 2)

    def some(high: float) -> float:
        """Draw up to `high`, but 0 a third of the time, so that land without this feature is drawn too."""
        return max(0, about(-high / 2, high))

    def somewhere() -> tuple[float, float]:
        return about(10, SIZE - 10), about(10, SIZE - 10)

    slope = ramp(x=some(0.4) * ground.pick((1, -1)), z=some(0.4) * ground.pick((1, -1))).warp(SIZE / 2, SIZE / 2)
    height: Field = about(1, 6) + slope + noise(about(14, 40), some(6)) + ridges(about(16, 30), some(5))
    height += bump(somewhere(), about(10, 26), some(10) * ground.pick((1, -1)))
    height = height.warp(noise(20, some(6), variant=1), noise(20, some(6), variant=2)).terrace(about(3, 7), some(0.9))
    if ground.chance(0.5):
        water = ground.pick([curve([somewhere() for _ in range(3)], about(5, 12)), disc(somewhere(), about(7, 18))])
        height = height.carve(water, depth=ground.integer(2, 6), bank=about(0.3, 1.5))
    door = Frame.at((SIZE // 2, 0, SIZE // 2), house.pick(SIDES))
    land = Terrain(SIZE, height, water=0)
    return Pairing(
        land=land,
        land_seed=ground.integer(0, 2**32),
        building=house.pick(BUILDINGS),
        style=house.pick(STYLES),
        building_seed=house.integer(0, 2**32),
        door=door,
    )


def bare_land(case: Pairing) -> Scene:
    scene = Scene(case.land_seed)
    scene.place("land", case.land)
    return scene


def heights(scene: Scene, door: Frame, box: Box) -> np.ndarray:
    """Return the y of the top solid block in each column of a box, which is in the frame of the door."""
    area = door.box(box).layers(scene.bounds.y0, scene.bounds.y1)
    solid = scene.cells("land").mask(area)
    return np.asarray(area.y1 - solid[:, ::-1].argmax(axis=1))


def street_level(scene: Scene, door: Frame) -> int:
    return int(np.median(heights(scene, door, Box(*STREET, *STREET).grown(3, 0, 0)))) + 1


def stratum_of(case: Pairing) -> str | None:
    """Return "gentle", "steep" or "wet" for a pairing whose land is supported and of one of those kinds."""
    scene = bare_land(case)
    site, core, lane = (heights(scene, case.door, box) for box in (ENVELOPE, CORE, LANE))
    square = heights(scene, case.door, Box(*STREET, *STREET).grown(4, 0, 0))
    level = street_level(scene, case.door) - 1
    supported = (
        np.ptp(site) <= 12
        and site.min() >= -4
        and np.ptp(core) <= 7
        and abs(np.median(core.clip(0)) - level) <= 4
        and min(square.min(), lane.min()) >= 0
        and np.abs(square - level).max() <= 2
        and np.abs(lane - level).max() <= 3
    )
    if not supported:
        return None
    if (core < 0).mean() >= 0.15:
        return "wet"
    if np.ptp(core) >= 4:
        return "steep"
    return "gentle" if site.min() >= 0 else None


def digest(case: Pairing) -> str:
    """Return a hash of the land's height formula, the other choices, and the bare heights around the door."""
    around = heights(bare_land(case), case.door, Box(0, 0, 0, 0, 0, 0).grown(SIZE // 2 - 1))
    text = repr((to_json(cast(Field, case.land.height)), *case[1:], around.tolist()))
    return hashlib.sha256(text.encode()).hexdigest()
