"""The level, paved heart of a settlement."""

from dataclasses import dataclass

from hearth.components.furniture.lights import LampPost
from hearth.components.palettes import palette_at
from hearth.components.shapes import disc
from hearth.components.site.paving import Paving
from hearth.environment import survey
from hearth.environment.routing import HEADROOM, Earthwork, Grader
from hearth.geometry import Box, Region
from hearth.kernel import Build, Component, Contract, Offer, Param, Port, Site

_EARTHWORK = Earthwork(cut=3, fill=3)
_LAMP = Box(0, 0, 0, 0, 4, 0)


@dataclass(frozen=True)
class Square(Component):
    """A disc of stone under y = 0 with a lamp in the middle. Paths join it at its rim."""

    type = "path.square"
    radius: Param[int] = 4

    def offer(self) -> Offer:
        return Offer(provides=("street",))

    def negotiate(self, site: Site) -> Contract:
        outline = disc(radius := site.choose("radius", self.radius, lambda radius: radius >= 2, "a lamp needs room"))
        ground = survey(site, outline.bounds.grown(1, up=HEADROOM + 1, down=_EARTHWORK.fill + 2))
        grader, treads = Grader(ground, _EARTHWORK), [(x, z, 0) for x, _, z in outline]
        for x, z, level in treads:
            if grader.cost((x, z, level)) is None or (x, z) in grader.paved:
                raise site.refusal("square.ground", "needs open, dry ground within 3 of its level", (x, -1, z))
        paving = Paving.of(treads, ground)
        return Contract(
            Box.around([paving.cells.bounds, _LAMP]),
            ports=[Port("rim", "street", outline - disc(radius - 1))],
            claims=paving.claims(Region.of(_LAMP)),
            permits=paving.permits,
            plan=paving,
        )

    def realise(self, build: Build, plan: Paving) -> None:
        plan.lay(build, palette_at(build.site), plan.surface)
        build.place("lamp", LampPost())
