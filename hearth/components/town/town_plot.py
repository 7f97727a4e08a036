"""A plot that must keep to the ground that a town has given it."""

from dataclasses import KW_ONLY, dataclass

from hearth.components.plots.building_outline import Outline
from hearth.components.plots.plot import Plot, Siting
from hearth.components.plots.row import door_from_corner
from hearth.components.town.forecourt import Forecourt
from hearth.geometry import Box
from hearth.kernel import Build, Contract, Site


@dataclass(frozen=True)
class Burgage(Plot):
    """Its door opens onto the row z = 0: at the origin or, in a terrace, with the west wall at x = 0.

    A building that is drawn too large for `ground` is drawn again, so no neighbour ever has to move.
    """

    _: KW_ONLY
    ground: Box
    terraced: bool = False
    #: What is paved before it, up to the street.
    forecourt: Box | None = None

    def _fitted(self, site: Site, house: Contract, outline: Outline) -> tuple[Outline, tuple[int, int]]:
        # Only the margin may be cut off: what stands, and the eaves, must fit.
        solid = house.bounds or house.envelope
        reserve, ground = outline.reserve, self.ground.layers(outline.reserve.y0, outline.reserve.y1)
        standing = solid.moved(*(-each for each in outline.door)).clipped(reserve) if solid else reserve
        if self.terraced:
            east, south = door_from_corner(site, house, outline)[0], 0
        else:  # it slides as little as will fit it in
            east, south = min(max(0, ground.x0 - standing.x0), ground.x1 - standing.x1), min(0, ground.z1 - standing.z1)
        if not ground.encloses(standing.moved(east, 0, south)):
            raise site.refusal("plot.lot", f"overruns its lot of {ground.size[0]} x {ground.size[2]}")
        return outline._replace(reserve=reserve.clipped(ground.moved(-east, 0, -south))), (east, south)

    def _connect(self, build: Build, plan: Siting, entrance: str) -> None:
        super()._connect(build, plan, entrance)
        if self.forecourt:
            build.place("forecourt", Forecourt(self.forecourt), (0, plan.level.y, 0))
