"""What a new plan takes over from an earlier one, when one of a building's volumes is edited."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.geometry import Box

if TYPE_CHECKING:
    from hearth.components.building.plan.entrance import Entrance


@dataclass(frozen=True, eq=False)
class Kept:
    """Volumes that keep their size, place, roof and finishes, by name; and the entrance, if that stays too."""

    volumes: Mapping[str, PlacedVolume]
    entrance: Entrance | None
    #: Mixed into the volumes' seeds. With 0 they draw the same rooms, stairs and furniture as before.
    redraw: int = 0

    def copies(self) -> list[PlacedVolume]:
        """The volumes, as copies that a new plan may change."""
        copies: dict[str, PlacedVolume] = {}
        for name, volume in self.volumes.items():
            parent = volume.parent and copies[volume.parent.name]
            own = replace(volume, nooks=dict(volume.nooks), finishes=dict(volume.finishes))
            copies[name] = replace(own, parent=parent, seed=volume.seed ^ self.redraw)
        return list(copies.values())

    def check_unchanged(self, volumes: list[PlacedVolume]) -> None:
        """Fail the plan if a new volume has raised the eaves of a kept one, or pushed it aside."""
        for volume in volumes:
            earlier = self.volumes.get(volume.name, volume)
            if (volume.own_rect, volume.plate) != (earlier.own_rect, earlier.plate):
                raise BuildingPlanFailed("building.massing", f"would have to change {volume.name}")


def volumes_to_keep(volumes: list[PlacedVolume], changed: frozenset[str]) -> dict[str, PlacedVolume]:
    """By name, the volumes that are not `changed`, without the nooks that held doors into those that are."""
    going = [volume for volume in volumes if volume.name in changed]

    def is_needed(nook: Box) -> bool:
        return not any(volume.overlaps(nook) for volume in going)

    return {
        volume.name: replace(volume, nooks={n: tuple(filter(is_needed, nooks)) for n, nooks in volume.nooks.items()})
        for volume in volumes
        if not volume.open and volume.name not in changed
    }
