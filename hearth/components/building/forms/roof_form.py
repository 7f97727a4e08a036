"""`RoofForm`, the public protocol for the shape of a roof. The built-in shapes are in `built_in_roofs`."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearth.geometry.keys import Mask
from hearth.ranges import check_whole

Heights = NDArray[np.int64]
#: In half blocks above the wall plate.
_HIGHEST = 256
#: In blocks beyond a wall.
_WIDEST_OVERHANG = 10


class RoofPlan(NamedTuple):
    """Where each column of a roof lies. Distances count inward from a wall line, and are negative in the overhang."""

    #: From the nearer eave wall, and from the nearer gable wall.
    across: Heights
    along: Heights
    #: From the middle of the roof.
    radius: NDArray[np.float64]
    #: From the walls, in rings about the middle that suit a spire or dome. Over a rectangle they are octagons.
    ring: NDArray[np.float64]
    #: The distance from an eave wall to the ridge.
    half_span: int
    #: The columns that another volume's roof comes close to.
    crowded: Mask


@dataclass(frozen=True, eq=False, repr=False)
class RoofForm:
    """A gabled roof of some profile. Subclass it and override `heights` for another shape.

    - `profile`: the heights of the roof in half blocks, from the wall line inward. Past its end it goes on at its last
      step.
    - `eaves`: the heights of the overhang, outermost first.
    - `verge`: how many blocks it projects beyond a gable.
    - `wings`: the name of the roof that wings get, if not the same.

    `heights` is given a `RoofPlan`, and returns an integer array of the same shape as the plan's. A subclass sets
    `hipped` if the roof slopes to its ends too, and `solid` if it is filled above a ceiling, like a spire.
    """

    name: str
    profile: tuple[int, ...] = (2, 4)
    eaves: tuple[int, ...] = (0,)
    verge: int = 1
    wings: str = ""

    #: It slopes to its ends as well as its sides.
    hipped = False
    #: It is, or stands on, a flat deck inside a parapet.
    decked = False
    #: It falls one way only.
    one_sided = False
    #: It is filled above a ceiling, like a spire.
    solid = False
    #: It has a small gable above its hip.
    gablet = False
    #: The top of its gable is cut back.
    clipped = False

    def __post_init__(self) -> None:
        for name, fewest, lowest in (("profile", 2, 1), ("eaves", 0, 0)):
            heights = getattr(self, name)
            listed = isinstance(heights, list | tuple) and all(isinstance(n, int) and n >= lowest for n in heights)
            if not listed or len(heights) < fewest:
                raise ValueError(f"a roof's {name} is {fewest} or more whole numbers from {lowest} up, not {heights!r}")
            check_whole(f"the highest of a roof's {name}", max(heights, default=0), 0, _HIGHEST)
            object.__setattr__(self, name, tuple(heights))
        check_whole("the length of a roof's eaves", len(self.eaves), 0, _WIDEST_OVERHANG)
        check_whole("a roof's verge", self.verge, 0, _WIDEST_OVERHANG)

    @property
    def steep(self) -> bool:
        """Whether it starts by rising a whole block at each step, as dormers and turf need."""
        return self.profile[1] - self.profile[0] >= 2

    @property
    def pointed(self) -> bool:
        """Whether it is a steep, sloping roof, so that a porch beside it should have a steep gable too."""
        return self.steep and not self.decked

    @property
    def deep_eaves(self) -> bool:
        """Whether its overhang can shelter a veranda, and needs brackets."""
        return len(self.eaves) > 2

    @property
    def chalet_like(self) -> bool:
        """Whether it is low and projects far beyond its gables, which then should face the street."""
        return self.verge > 1 and not self.steep

    def slope(self, distance: Heights, half_span: int) -> Heights:
        """The profile's height at each distance inward from a wall line, for a ridge `half_span` from the wall."""
        step = self.profile[-1] - self.profile[-2]
        rise = [*self.profile, *(self.profile[-1] + step * n for n in range(1, half_span + 1))][: half_span + 1]
        if half_span:
            rise[-1] = min(rise[-1], rise[-2] + 2)  # a higher ridge looks like a fin
        return np.array([*self.eaves, *rise], np.int64).take(distance + len(self.eaves), mode="clip")

    def heights(self, plan: RoofPlan) -> Heights:
        """The roof's top over each column, in half blocks above the walls: an integer array like `plan.across`."""
        return self.slope(plan.across, plan.half_span)

    def covers(self, plan: RoofPlan) -> Mask:
        """The columns that have roof."""
        return np.ones(plan.across.shape, np.bool_)

    def __repr__(self) -> str:
        return f"RoofForm({self.name!r})"


def with_shorter_eaves(form: RoofForm) -> RoofForm:
    """The same roof with a block less of overhang, for an upper tier."""
    return replace(form, eaves=form.eaves[1:]) if form.deep_eaves else form
