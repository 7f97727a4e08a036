"""The base class of lanes, boardwalks, arcades and ramparts."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import pairwise

import numpy as np

from hearth.environment import Ground, survey
from hearth.environment.ground import Heights
from hearth.geometry import Box, Frame, Region
from hearth.kernel import Component, Param, Site
from hearth.ranges import check_column
from hearth.styles import Palette
from hearth.toolkit import side_towards


@dataclass(frozen=True)
class Course(Component):
    """A component that follows a line of straight legs through some columns."""

    #: The columns `(x, z)` of its ends and corners.
    through: Sequence[tuple[int, int]]
    _: KW_ONLY
    palette: Param[Palette | str | None] = None

    def __post_init__(self) -> None:
        name = type(self).__name__
        if not isinstance(self.through, list | tuple) or len(self.through) < 2:
            raise TypeError(f"{name} takes two or more columns, as in [(10, 10), (30, 10)], not {self.through!r}")
        for column in self.through:
            check_column(f"a corner of a {name}", column)
        object.__setattr__(self, "through", tuple(map(tuple, self.through)))
        if any(one == other for one, other in pairwise(self.through)):
            raise ValueError(f"a {name} has the same column twice in a row: {self.through}")

    def _surveyed(
        self, site: Site, margin: int, low: int | None = None, high: int | None = None, felling: bool = False
    ) -> Ground:
        """The ground within `margin` of its corners' box: from the y `low` to `high`, or at all known heights."""
        known = site.known
        for x, z in self.through:
            if not known.layers(0).has((x, 0, z)):
                raise site.refusal("course.land", f"has its corner {(x, z)} beyond the land", (x, 0, z))
        around = Region.of([(x, 0, z) for x, z in self.through]).bounds.grown(margin)
        if low is None or high is None:
            return survey(site.overview, around.layers(known.y0, known.y1).clipped(known), felling)
        return survey(site.overview, around.layers(low, high), felling)

    def _legs(self) -> list[Box]:
        """A box for each leg. Raises `ValueError` unless they all run along x or z."""
        legs = [Box.spanning((a, 0, b), (x, 0, z)) for (a, b), (x, z) in pairwise(self.through)]
        if slanting := next((leg for leg in legs if min(leg.size[::2]) > 1), None):
            what = f"a {type(self).__name__} runs along x or z"
            raise ValueError(f"{what}, and one of its legs spans {slanting.size[0]} by {slanting.size[2]}")
        return legs

    def _offsets(self, ground: Ground) -> Heights:
        """The distance of each column from the line: the greater of that along x and along z, so corners are square."""
        x, z = ground.coordinates
        gaps = (
            np.maximum(np.maximum(leg.x0 - x, x - leg.x1), np.maximum(leg.z0 - z, z - leg.z1)) for leg in self._legs()
        )
        return np.asarray(np.min(list(gaps), axis=0))

    def _ends(self, beyond: int) -> dict[str, Frame]:
        """Frames that face outward, `beyond` columns past its `start` and `end`. A closed ring has none."""
        ends = {"start": self.through[1::-1], "end": self.through[-2:]}
        frames = {}
        for name, ((a, b), (x, z)) in ends.items():
            side = side_towards(x - a, z - b)
            frames[name] = Frame.at(Frame.at((x, 0, z), side).pos((0, 0, beyond)), side)
        return {} if self.through[0] == self.through[-1] else frames
