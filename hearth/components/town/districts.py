"""The composites that hold a town's buildings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from hearth.components.common.lot_facts import Allotment, Frontage, frontages_fact, lots_fact
from hearth.geometry import Frame
from hearth.kernel import Build, Component, Contract, Part, Site


class DistrictPart(NamedTuple):
    part: Part
    frame: Frame


@dataclass(frozen=True, eq=False)
class _Group(Component):
    members: Mapping[str, DistrictPart]

    @property
    def parameters(self) -> Mapping[str, Any]:
        return {"members": list(self.members)}

    def realise(self, build: Build, plan: None) -> None:
        for name, (part, frame) in self.members.items():
            with build.optional():  # the town finds another place for a house that fails here
                build.place(name, part, frame)


@dataclass(frozen=True, eq=False)
class Terrace(_Group):
    """Plots from west to east on shared walls, each of which may stand a little before or behind the last."""

    type = "group.terrace"
    frontages: Mapping[str, Frontage]

    def negotiate(self, site: Site) -> Contract:
        return Contract(facts=frontages_fact(site, self.frontages))


@dataclass(frozen=True, eq=False)
class District(_Group):
    """Terraces and plots. `lots` has the ground and shade of each plot in or beside it, by path from the town."""

    type = "district.quarter"
    lots: Mapping[str, Allotment]

    def negotiate(self, site: Site) -> Contract:
        return Contract(facts=lots_fact(site, self.lots, under=site.id.rpartition("/")[0]))
