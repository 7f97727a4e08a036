"""A rug, which may lie on the routes that all else keeps clear."""

from dataclasses import dataclass

from hearth.geometry import Box, Region
from hearth.geometry.keys import unpack
from hearth.kernel import Build, Component, Contract, Site


@dataclass(frozen=True)
class Rug(Component):
    type = "rug.woven"
    area: Box
    cloth: str

    def negotiate(self, site: Site) -> Contract:
        return Contract(self.area)

    def realise(self, build: Build, plan: None) -> None:
        cells, inner = Region.of(self.area), self.area.grown(-1, 0, 0)
        (x, _, z), (width, _, depth) = unpack(cells.keys), self.area.size
        along = x - self.area.x0 if width > depth else z - self.area.z0
        patterns = [along % 2 == 1, (x + z) % 2 == 0] + [inner.holds(cells.keys)] * 2 * (not inner.empty)
        runner = min(width, depth) == 1
        pale = "brown_carpet" if self.cloth in ("red", "white", "yellow", "orange") else "light_gray_carpet"
        build.adorn(cells, f"{self.cloth}_carpet")
        if not runner:
            build.adorn(cells.where(build.site.random("pattern").pick(patterns)), pale)
