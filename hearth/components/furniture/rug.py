"""A rug, which may lie on the routes that all else keeps clear."""

from dataclasses import dataclass

from hearth.geometry import Box
from hearth.kernel import Build, Component, Contract, Site


@dataclass(frozen=True)
class Rug(Component):
    type = "rug.bordered"
    area: Box
    cloth: str

    def negotiate(self, site: Site) -> Contract:
        return Contract(self.area)

    def realise(self, build: Build, plan: None) -> None:
        build.adorn(self.area, f"{self.cloth}_carpet")
        build.adorn(
            self.area.grown(-1, 0, 0),
            "brown_carpet" if self.cloth in ("red", "white", "yellow", "orange") else "light_gray_carpet",
        )
