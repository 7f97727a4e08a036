"""A plot that must keep to the ground that a town has given it."""

from dataclasses import KW_ONLY, dataclass

from hearth.components.plots.building_outline import Outline
from hearth.components.plots.plot import Plot, PlotPlan
from hearth.components.plots.plot_box import former_threshold
from hearth.components.plots.row import door_from_corner
from hearth.components.town.forecourt import Forecourt
from hearth.geometry import Box
from hearth.kernel import Build, Contract, Site

#: How many draws of an edited wing are tried before its house may move within the lot.
_TRIES_IN_PLACE = 6


@dataclass(frozen=True)
class TownPlot(Plot):
    """A plot whose door opens onto the row z = 0: near the origin or, in a terrace, with the west wall at x = 0.

    A building that is drawn too large for `ground` is drawn again, so no neighbour ever has to move.
    """

    _: KW_ONLY
    ground: Box
    terraced: bool = False
    #: The columns that are paved in front of it, up to the street.
    forecourt: Box | None = None

    def _fit_outline(self, site: Site, house: Contract, outline: Outline) -> tuple[Outline, tuple[int, int]]:
        reserve = outline.reserve
        ground = self.ground.layers(reserve.y0, reserve.y1)
        # Only the margin may be cut off: the walls and the eaves must fit.
        solid = house.bounds or house.envelope
        needed = solid.moved(*(-each for each in outline.door)).clipped(reserve) if solid else reserve
        if self.terraced:
            x, z = door_from_corner(site, house, outline)[0], 0
        else:  # it moves no further than it must
            former = former_threshold(site)
            x, _, z = former or (0, 0, 0)
            x = min(max(x, ground.x0 - needed.x0), ground.x1 - needed.x1)
            z = min(z, ground.z1 - needed.z1)
            if former and (x, z) != former[::2] and site.attempt < _TRIES_IN_PLACE:
                raise site.refusal("plot.lot", "would have to move for its new wing")
        if not ground.encloses(needed.moved(x, 0, z)):
            raise site.refusal("plot.lot", f"overruns its lot of {ground.size[0]} x {ground.size[2]}")
        return outline._replace(reserve=reserve.clipped(ground.moved(-x, 0, -z))), (x, z)

    def _connect(self, build: Build, plan: PlotPlan, entrance: str) -> None:
        super()._connect(build, plan, entrance)
        if self.forecourt:
            build.place("forecourt", Forecourt(self.forecourt), (0, plan.level.y, 0))
