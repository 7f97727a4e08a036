"""A plot that must keep to the ground that a town has given it."""

from dataclasses import KW_ONLY, dataclass

from hearth.components.site.outline import Outline
from hearth.components.site.plot import Plot, Siting
from hearth.components.site.row import door_from_corner
from hearth.components.site.town.forecourt import Forecourt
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
        east, reserve = door_from_corner(site, house, outline)[0] if self.terraced else 0, outline.reserve
        ground = self.ground.moved(-east).layers(reserve.y0, reserve.y1)
        # Only the margin may be cut off: what stands, and the eaves, must fit.
        solid = Box(*house.facts["bounds"]) if "bounds" in house.facts else house.envelope or reserve
        standing = solid.moved(*(-each for each in outline.door)).clipped(reserve)
        if not ground.encloses(standing):
            raise site.refusal("plot.lot", f"overruns its lot of {ground.size[0]} x {ground.size[2]}")
        return outline._replace(reserve=reserve.clipped(ground)), (east, 0)

    def _connect(self, build: Build, plan: Siting, entrance: str) -> None:
        super()._connect(build, plan, entrance)
        if self.forecourt:
            build.place("forecourt", Forecourt(self.forecourt), (0, plan.level.y, 0))
