"""A round, level, paved square."""

from dataclasses import dataclass

from hearth.components.amenities.lamp_post import LampPost
from hearth.components.common.palette_lookup import palette_at
from hearth.components.common.shapes import disc
from hearth.components.ways.paving import Paving, level_treads
from hearth.environment import survey
from hearth.environment.routing import HEADROOM
from hearth.geometry import Box, Region
from hearth.kernel import Build, Component, Contract, Offer, Param, Part, Port, Site


@dataclass(frozen=True)
class Square(Component):
    """A disc of stone under y = 0 with a lamp, or another `centre` such as a well, in the middle.

    Paths join it at its rim.

    Place it by its middle. The ground must be within 3 blocks.
    """

    type = "path.square"
    radius: Param[int] = 4
    centre: Part = LampPost()

    def offer(self) -> Offer:
        return Offer(provides=("street",))

    def negotiate(self, site: Site) -> Contract:
        radius = site.choose(
            "radius", self.radius, lambda radius: radius >= 2, "it is 2 or more, to leave space round the lamp"
        )
        ground = survey(site, Box(0, 0, 0, 0, 0, 0).grown(radius + 1, up=HEADROOM + 1, down=5))
        outline = disc(radius)
        paving = Paving.of(level_treads(site, ground, outline), ground)
        middle = site.preview("centre", self.centre).envelope or Box(-1, 0, -1, 1, HEADROOM, 1)
        return Contract(
            Box.around([paving.cells.bounds, middle]),
            ports=[Port("rim", "street", outline - disc(radius - 1))],
            claims=paving.claims(Region.of(middle)),
            permits=paving.permits,
            plan=paving,
        )

    def realise(self, build: Build, plan: Paving) -> None:
        plan.lay(build, palette_at(build.site), plan.surface)
        build.place("centre", self.centre)
