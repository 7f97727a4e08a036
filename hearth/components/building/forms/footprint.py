"""`Footprint`, the public protocol for a volume's shape seen from above. `built_in_footprints` has those that come."""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearth.components.building.forms.named_form import NamedForm, title
from hearth.geometry.keys import Mask

#: The edges of a footprint's rectangle: the ends at which `along` is least and greatest, then likewise for `across`.
EDGES = ("left", "right", "back", "front")


class FootprintPlan(NamedTuple):
    """Where some columns lie in one storey of a volume. Distances are in blocks, from its middle to a column's."""

    #: Along the ridge: to the right as seen from the street, or away from the volume that this one joins.
    along: NDArray[np.float64]
    #: Across the ridge, towards the front.
    across: NDArray[np.float64]
    #: The storey's size, walls included, so its edges are at `length / 2` and `width / 2`.
    length: int
    width: int
    #: 0 on the ground.
    level: int


class Footprint(NamedForm):
    """A rectangle. Subclass it and override `covers` for another shape.

    The outermost columns become walls. Hearth finds their straight runs, and how far each column is from the eaves,
    so any roof closes over the shape. It adds a short straight run wherever a door or a hearth needs one.
    """

    _noun = "shape"
    #: The edges at which a roof that has gables ends in one: any of left, right, back and front.
    gables: ClassVar[tuple[str, ...]] = ("left", "right")
    #: In blocks: the least width and length at which it keeps its shape.
    smallest: ClassVar[int] = 5
    #: Whether it is as long as it is wide, unless the program gives both.
    equilateral: ClassVar[bool] = False
    #: Whether the seed may mirror it.
    reversible: ClassVar[bool] = False

    def _check(self, built_in: Mapping[str, Any]) -> None:
        if isinstance(self.gables, str) or not set(self.gables) <= set(EDGES):
            raise ValueError(f"the gables of {title(self)} are a tuple of any of {EDGES}, not {self.gables!r}")

    def covers(self, plan: FootprintPlan) -> Mask:
        """The columns that the storey takes, walls included: a boolean array like `plan.along`.

        Columns beyond the storey's length and width are left out whatever the answer.
        """
        return np.ones(plan.along.shape, np.bool_)
