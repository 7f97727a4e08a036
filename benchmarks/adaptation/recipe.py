"""How a pairing of land and building is drawn from its number, and when it is declared satisfiable.

The land never depends on the building. The declaration reads the bare land alone.
"""

import hashlib
from typing import NamedTuple, cast

import numpy as np

from hearth import Box, Frame, Scene
from hearth.components import Terrain
from hearth.environment import Field, bump, curve, disc, noise, ramp, ridges, to_json
from hearth.geometry import SIDES
from hearth.kernel import Stream

SIZE = 72
BUILDINGS = ("dwelling", "smithy", "shop", "chapel", "watchtower", "inn", "farmstead", "windmill")
STYLES = ("half-timbered", "nordic", "mediterranean", "east-asian")

#: In the frame of the door: where any of the buildings may stand, the middle of that, and the way to the street.
ENVELOPE, CORE, LANE = Box(-16, 0, -26, 16, 0, 5), Box(-4, 0, -12, 4, 0, -4), Box(-2, 0, 0, 2, 0, 11)
STREET, PROTECTED = (0, 0, 14), Box(4, 0, 11, 9, 0, 15)


class Pairing(NamedTuple):
    land: Terrain
    land_seed: int
    building: str
    style: str
    building_seed: int
    door: Frame


def pairing(number: int) -> Pairing:
    ground, house = Stream(2 * number), Stream(2 * number + 1)

    def about(low: float, high: float) -> float:
        return round(low + (high - low) * ground.fraction(), 2)

    def some(high: float) -> float:
        """Zero a third of the time, so that degenerate land is drawn too."""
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
        land, ground.integer(0, 2**32), house.pick(BUILDINGS), house.pick(STYLES), house.integer(0, 2**32), door
    )


def bare_land(case: Pairing) -> Scene:
    scene = Scene(case.land_seed)
    scene.place("land", case.land)
    return scene


def heights(scene: Scene, door: Frame, box: Box) -> np.ndarray:
    """The y of the top solid block in each column of a box, which is in the frame of the door."""
    area = door.box(box).layers(scene.bounds.y0, scene.bounds.y1)
    solid = scene.cells("land").mask(area)
    return np.asarray(area.y1 - solid[:, ::-1].argmax(axis=1))


def street_level(scene: Scene, door: Frame) -> int:
    return int(np.median(heights(scene, door, Box(*STREET, *STREET).grown(3, 0, 0)))) + 1


def declared(case: Pairing) -> str | None:
    """The stratum of a pairing that is inside the supported domain: gentle, steep or wet."""
    scene = bare_land(case)
    site, core, lane = (heights(scene, case.door, box) for box in (ENVELOPE, CORE, LANE))
    square, level = heights(scene, case.door, Box(*STREET, *STREET).grown(4, 0, 0)), street_level(scene, case.door) - 1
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
    return (
        "wet" if (core < 0).mean() >= 0.15 else "steep" if np.ptp(core) >= 4 else "gentle" if site.min() >= 0 else None
    )


def digest(case: Pairing) -> str:
    """Of the expression, the choices, and the height of the bare land around the door."""
    around = heights(bare_land(case), case.door, Box(0, 0, 0, 0, 0, 0).grown(SIZE // 2 - 1))
    text = repr((to_json(cast(Field, case.land.height)), *case[1:], around.tolist()))
    return hashlib.sha256(text.encode()).hexdigest()
