"""A building fitted to the ground."""

from dataclasses import dataclass
from typing import NamedTuple

from hearth.components.adapters.footing import Footing
from hearth.components.site.path import Path
from hearth.environment import survey
from hearth.geometry import Box, Pos
from hearth.kernel import Build, Claim, Component, Contract, Offer, Part, Site, connected

#: How far above and below its origin a plot looks for the ground at the door.
_SEARCH = 48


class _Siting(NamedTuple):
    origin: Pos
    footing: Footing
    footing_at: Pos
    base: str
    entrance: str


@dataclass(frozen=True)
class Plot(Component):
    """Stands a building with its entrance over the origin, on a footing, with a path to `street` or the nearest.

    Any component with ports of the kinds `base` and `entrance` will do. Without a street, the plot is unfinished
    until something is attached to its `entrance`.
    """

    type = "plot.building"
    building: Part
    street: str | None = None

    def offer(self) -> Offer:
        return Offer(provides=("entrance", "base"))

    def negotiate(self, site: Site) -> Contract:
        house = site.preview("building", self.building)
        base, door = (next((port for port in house.ports if port.kind == kind), None) for kind in ("base", "entrance"))
        if not (base and door and house.envelope):
            raise site.refusal("contract.offer", "its building needs an envelope, a base and an entrance")
        ground = survey(site, Box(0, -_SEARCH, 0, 0, _SEARCH, 0))
        if not ground.found[0, 0]:
            raise site.refusal("plot.ground", "finds no ground at its door")
        x, y, z = door.anchors[0]
        origin = (-x, int(ground.height[0, 0]) + 1 - y, -z)
        footing, footing_at = Footing(base.anchors.moved(dy=-y)), (origin[0], origin[1] + y, origin[2])
        earthworks = site.preview("footing", footing, footing_at)
        return Contract(
            claims=[Claim("reserve", house.envelope.moved(*origin))],
            obligations=[connected(port="entrance").owed_by("settlement")],
            cost=earthworks.cost,
            plan=_Siting(origin, footing, footing_at, base.name, door.name),
        )

    def realise(self, build: Build, plan: _Siting) -> None:
        build.place("footing", plan.footing, plan.footing_at)
        building = build.place("building", self.building, plan.origin)
        build.expose("base", f"{building}:{plan.base}")
        build.expose("entrance", entrance := f"{building}:{plan.entrance}")
        if street := self.street or _nearest_street(build.site):
            build.attach("path", Path(), entrance, joins={"street": street})


def _nearest_street(site: Site) -> str | None:
    streets = site.overview.ports("street", Box(0, 0, 0, 0, 0, 0).grown(_SEARCH))
    distances = [(abs(x) + abs(z), name) for name, port in streets.items() for x, _, z in port.anchors]
    return min(distances)[1] if distances else None
