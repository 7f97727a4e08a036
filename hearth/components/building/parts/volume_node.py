"""The component that represents a volume in the scene. It has no blocks of its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.geometry import Box
from hearth.kernel import Component, Contract, Site


@dataclass(frozen=True)
class VolumeNode(Component):
    """Includes a volume's floors, walls, roof, stairs, rooms and the like. To edit it is to plan the building again."""

    volume: PlacedVolume
    #: The names of those parts in the building.
    members: tuple[str, ...]
    bounds: Box

    @property
    def type(self) -> str:  # type: ignore[override]
        return f"volume.{self.volume.traits.kind}"

    @property
    def parameters(self) -> Mapping[str, Any]:
        volume = self.volume
        return {
            "name": volume.name,
            "of": volume.parent.name if volume.parent else None,
            "storeys": volume.storeys,
            "roof": volume.roof.name,
            "rooms": [room.name for level in sorted(volume.rooms) for room in volume.rooms[level]],
        }

    def negotiate(self, site: Site) -> Contract:
        return Contract(bounds=self.bounds, includes=self.members, stands_for=self.volume.name)
