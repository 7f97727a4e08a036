"""A roof of a new shape, and a style that gives its towers that roof, brick walls and brick stairs."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hearth.components import RoofForm, RoofPlan
from hearth.styles import read_style
from hearth_garden.brickwork import Diaper, DogLeg


class Onion(RoofForm):
    """It swells up from the eaves, and is then drawn in to a spike."""

    hipped = solid = True

    def heights(self, plan: RoofPlan) -> NDArray[np.int64]:
        inward = (1 - plan.radius / (plan.half_span + 0.8)).clip(0)
        rise = 9 * np.sqrt(inward) + 16 * inward * inward * inward * inward
        return np.asarray(2 * np.floor(rise * plan.half_span / 7).clip(1), np.int64)


ONION = Onion("onion")
FOLLY = replace(
    read_style(Path(__file__).with_name("folly.toml")),
    tower_roofs={ONION: 1},
    tower_walls={Diaper(): 1},
    tower_stairs={DogLeg(): 1},
)
