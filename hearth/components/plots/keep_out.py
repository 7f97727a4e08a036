"""`KeepOut`: ground that no later component may change."""

from dataclasses import dataclass

from hearth.geometry import Box
from hearth.kernel import Claim, Component, Contract, Site


@dataclass(frozen=True)
class KeepOut(Component):
    """Protects the columns under a box, at every height, from all that is placed later."""

    type = "zone.keep_out"
    area: Box

    def negotiate(self, site: Site) -> Contract:
        known = site.known
        return Contract(claims=[Claim("reserve", self.area.layers(known.y0, known.y1))])
