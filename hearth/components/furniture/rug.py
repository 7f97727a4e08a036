"""A rug. Unlike other furniture, it may lie on a room's walking routes."""

from dataclasses import dataclass

from hearth.geometry import Box, Region
from hearth.geometry.keys import unpack
from hearth.kernel import Build, Component, Contract, Site


@dataclass(frozen=True)
class Rug(Component):
    """Carpet in the colour `cloth`, with a pattern in a second colour."""

    type = "rug.woven"
    area: Box
    cloth: str

    def negotiate(self, site: Site) -> Contract:
        return Contract(self.area)

    def realise(self, build: Build, plan: None) -> None:
        cells = Region.of(self.area)
        build.adorn(cells, f"{self.cloth}_carpet")
        width, _, depth = self.area.size
        if min(width, depth) == 1:
            return  # a runner is plain
        x, _, z = unpack(cells.keys)
        along = x - self.area.x0 if width > depth else z - self.area.z0
        stripes = along % 2 == 1
        checks = (x + z) % 2 == 0
        patterns = [stripes, checks]
        inner = self.area.grown(-1, 0, 0)
        if not inner.empty:
            bordered = inner.holds(cells.keys)
            patterns += [bordered, bordered]  # twice as likely as each other pattern
        second = "brown_carpet" if self.cloth in ("red", "white", "yellow", "orange") else "light_gray_carpet"
        build.adorn(cells.where(build.site.random("pattern").pick(patterns)), second)
