"""The whole plan of a building."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from hearth.components.building.features import Fixture
from hearth.components.building.plan.balcony_places import OuterDoor
from hearth.components.building.plan.chimney_places import PlannedChimney
from hearth.components.building.plan.door_places import Doorway
from hearth.components.building.plan.dormer_places import DormerSite
from hearth.components.building.plan.entrance import Entrance
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.room_layout import PlannedRoom
from hearth.components.building.plan.shell import NO_VOLUME, Shell
from hearth.components.building.plan.stair_places import Stairway
from hearth.components.building.plan.wall_faces import WallFace
from hearth.geometry import Box, Frame, Region


@dataclass(eq=False)
class BuildingPlan:
    shell: Shell
    entrance: Entrance
    rooms: list[PlannedRoom]
    stairways: list[Stairway]
    doorways: list[Doorway]
    outer_doors: list[OuterDoor]
    terraces: list[PlacedVolume]
    chimneys: list[PlannedChimney]
    faces: list[WallFace]
    floors: dict[tuple[PlacedVolume, int], Region]
    dormers: dict[PlacedVolume, list[DormerSite]]
    fixtures: dict[str, tuple[Fixture, Frame]]
    feature: str

    @cached_property
    def base(self) -> Region:
        """For each column that the building stands in, the cell beneath its lowest block."""
        shell, entrance = self.shell, self.entrance
        standing = (shell.body != NO_VOLUME) | shell.extra
        ground = -shell.box.y0
        lowest = standing[:, : ground + 1].argmax(axis=1) + shell.box.y0
        bearing = standing[:, ground].copy()
        if entrance.court:
            court = shell.window(entrance.court)[::2]
            lowest[court], bearing[court] = np.where(bearing[court], lowest[court], -1), True
        x, z = np.nonzero(bearing)
        return Region.of(
            list(
                zip((x + shell.box.x0).tolist(), (lowest[x, z] - 1).tolist(), (z + shell.box.z0).tolist(), strict=True)
            )
        )

    @cached_property
    def bounds(self) -> Box:
        court = self.entrance.court
        return Box.around([self.shell.bounds(), court.layers(-1, 4)]) if court else self.shell.bounds()

    @cached_property
    def structure(self) -> dict[str, Any]:
        """The graphs of volumes and of rooms, without any measurement: what a signature is made from."""
        volumes, number = [volume for volume in self.shell.volumes if not volume.open], self.rooms.index
        x, y, z = self.entrance.door
        return {
            "volumes": [
                {
                    "kind": volume.kind,
                    "storeys": volume.storeys,
                    "attic": volume.attic,
                    "cellar": -1 in volume.rooms,
                    "roof": volume.roof.name,
                    "of": volumes.index(volume.parent) if volume.parent else None,
                }
                for volume in volumes
            ],
            "rooms": [
                {"purpose": room.purpose.name, "volume": volumes.index(room.volume), "level": room.level}
                for room in self.rooms
            ],
            "ways": [[number(door.one), number(door.other), "door"] for door in self.doorways]
            + [[number(each.lower), number(each.upper), "stairs"] for each in self.stairways],
            "entrance": next(n for n, room in enumerate(self.rooms) if room.box.y0 == y and (x, z - 1) in room.floor),
        }
