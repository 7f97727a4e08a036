"""What the components that follow a line of columns share."""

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


@dataclass(frozen=True)
class Course(Component):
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
            raise ValueError(f"a {name} has the same column twice running: {self.through}")

    def _surveyed(
        self, site: Site, margin: int, low: int | None = None, high: int | None = None, felling: bool = False
    ) -> Ground:
        """The ground along it, between two heights or at any."""
        known = site.known
        for x, z in self.through:
            if not known.layers(0).has((x, 0, z)):
                raise site.refusal("course.land", f"has its corner {(x, z)} beyond the land", (x, 0, z))
        around = Region.of([(x, 0, z) for x, z in self.through]).bounds.grown(margin)
        if low is None or high is None:
            return survey(site.overview, around.layers(known.y0, known.y1).clipped(known), felling)
        return survey(site.overview, around.layers(low, high), felling)

    def _legs(self) -> list[Box]:
        """For a course that runs only along x and z."""
        legs = [Box.spanning((a, 0, b), (x, 0, z)) for (a, b), (x, z) in pairwise(self.through)]
        if slanting := next((leg for leg in legs if min(leg.size[::2]) > 1), None):
            what = f"a {type(self).__name__} runs along x or z"
            raise ValueError(f"{what}, and one of its legs spans {slanting.size[0]} by {slanting.size[2]}")
        return legs

    def _offsets(self, ground: Ground) -> Heights:
        """How many columns each is from the line, so that its corners are square."""
        x, z = ground.coordinates
        gaps = (
            np.maximum(np.maximum(leg.x0 - x, x - leg.x1), np.maximum(leg.z0 - z, z - leg.z1)) for leg in self._legs()
        )
        return np.asarray(np.min(list(gaps), axis=0))

    def _ends(self, beyond: int) -> dict[str, Frame]:
        """Frames that face out, so far past its first and last columns. A ring has none."""
        ends = {"start": self.through[1::-1], "end": self.through[-2:]}
        frames = {}
        for name, ((a, b), (x, z)) in ends.items():
            along_x = abs(x - a) > abs(z - b)
            side = ("east" if x > a else "west") if along_x else ("south" if z > b else "north")
            frames[name] = Frame.at(Frame.at((x, 0, z), side).pos((0, 0, beyond)), side)
        return {} if self.through[0] == self.through[-1] else frames
