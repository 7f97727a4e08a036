"""What gardens, pens, shelters and fields share: levelled ground, and a gate at the origin that faces south."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, NamedTuple

from hearth.components.farming.parcel_shape import BED, TOP, ParcelShape, remaining_shape, whole_shape
from hearth.components.foundations.built_in_footings import CutAndFill
from hearth.environment import CLEAR, EXCAVATE
from hearth.geometry import Box, Region
from hearth.kernel import Build, Claim, Component, Contract, Param, Permit, Port, Site

_SHORTEST_SIDE = 5  # columns


def parcel_box(width: int, depth: int) -> Box:
    """Return the columns of a rectangular parcel, which lies north of its gate."""
    return Box(-(width // 2), 0, -depth, (width - 1) // 2, 0, -1)


class ParcelPlan(NamedTuple):
    shape: ParcelShape
    #: The cells that bear it.
    base: Region
    #: What `Parcel.choose` returned.
    chosen: Any


@dataclass(frozen=True)
class Parcel(Component):
    """Levels a piece of ground. A subclass draws its own parameters in `choose`, and builds on the ground in `fill`."""

    width: Param[int] = 9
    depth: Param[int] = 9
    _: KW_ONLY
    #: Whether it shrinks to the columns that others have left, where it would otherwise be refused.
    gives_way: bool = False
    #: The fewest columns within its border that are worth keeping.
    _least_inside: ClassVar[int] = 12

    def columns(self, site: Site) -> tuple[Region, Region]:
        """Return its columns, and those around it that already have a hedge."""
        width, depth = (
            site.choose(name, getattr(self, name), lambda n: n >= _SHORTEST_SIDE, f"it is at least {_SHORTEST_SIDE}")
            for name in ("width", "depth")
        )
        box = parcel_box(width, depth)
        site.fit(box)
        return Region.of(box), Region()

    def choose(self, site: Site, shape: ParcelShape) -> Any:
        """Draw the parameters of a subclass. The result is passed to `fill`."""
        return None

    def fill(self, build: Build, shape: ParcelShape, chosen: Any) -> None:
        """Build the border and what is inside it."""
        raise NotImplementedError

    def negotiate(self, site: Site) -> Contract:
        area, hedged = self.columns(site)
        shape = remaining_shape(site, area, hedged, self._least_inside) if self.gives_way else whole_shape(area, hedged)
        base = shape.area.moved(dy=BED)
        gate = shape.gates[0]
        site.preview("ground", CutAndFill(base))
        return Contract(
            ports=[
                Port.at("gate", "gate", gate.origin, gate.facing),
                Port("soil", "ground", shape.inside, backing=(0, -1, 0)),
            ],
            claims=[Claim("reserve", shape.area.swept(Box(0, -1, 0, 0, TOP, 0)))],
            permits=[Permit(EXCAVATE), Permit(CLEAR)],
            plan=ParcelPlan(shape, base, self.choose(site, shape)),
        )

    def realise(self, build: Build, plan: ParcelPlan) -> None:
        build.place("ground", CutAndFill(plan.base))
        build.put(plan.shape.inside.moved(dy=-1), "grass_block")
        build.put(plan.shape.border.moved(dy=-1), "moss_block")
        self.fill(build, plan.shape, plan.chosen)
