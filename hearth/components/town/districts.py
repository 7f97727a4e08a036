"""The components that group a town's plots: districts and terraces."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from hearth.components.common.lot_facts import Allotment, Frontage, frontages_fact, lots_fact
from hearth.geometry import Frame
from hearth.kernel import Build, Component, Contract, Part, Site


class DistrictPart(NamedTuple):
    """A plot or terrace, and its place in the frame of the group that holds it."""

    part: Part
    frame: Frame


@dataclass(frozen=True, eq=False)
class _Group(Component):
    """Places its members, and leaves out any that is refused."""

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
    """Plots from west to east whose houses share walls. Each may stand a little in front of or behind the last."""

    type = "group.terrace"
    frontages: Mapping[str, Frontage]

    def negotiate(self, site: Site) -> Contract:
        return Contract(facts=frontages_fact(site, self.frontages))


@dataclass(frozen=True, eq=False)
class District(_Group):
    """The terraces and plots of one part of a town."""

    type = "district.quarter"
    #: The ground and palette variant of each plot in or beside it, by the plot's path below the town.
    lots: Mapping[str, Allotment]

    def negotiate(self, site: Site) -> Contract:
        return Contract(facts=lots_fact(site, self.lots, under=site.id.rpartition("/")[0]))
