"""`BuildingPlan`: the planner's result, which says where every part of a building goes."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from hearth.components.building.exterior.addition import Addition
from hearth.components.building.features import Fixture
from hearth.components.building.fittings.places import PlannedFitting
from hearth.components.building.plan.entrance import Entrance
from hearth.components.building.plan.massing.placed_volume import PlacedVolume
from hearth.components.building.plan.places.balcony_places import OuterDoor
from hearth.components.building.plan.places.chimney_places import PlannedChimney
from hearth.components.building.plan.places.door_places import Doorway
from hearth.components.building.plan.places.dormer_places import DormerSite
from hearth.components.building.plan.places.stair_places import Stairway
from hearth.components.building.plan.room_layout import PlannedRoom
from hearth.components.building.plan.shell import NO_VOLUME, Shell
from hearth.components.building.plan.stepped_walls import SteppedFace
from hearth.components.building.plan.wall_faces import WallFace
from hearth.geometry import Box, Frame, Region


@dataclass(eq=False)
class BuildingPlan:
    """Positions are in the building's frame: the front faces south and the ground is at y = -1."""

    shell: Shell
    entrance: Entrance
    rooms: list[PlannedRoom]
    stairways: list[Stairway]
    #: The doors between rooms.
    doorways: list[Doorway]
    #: The doors out of upper rooms.
    outer_doors: list[OuterDoor]
    #: The volumes whose flat roof has a door on to it.
    terraces: list[PlacedVolume]
    chimneys: list[PlannedChimney]
    #: The straight walls, and the slanting or curved ones.
    faces: list[WallFace]
    stepped_faces: list[SteppedFace]
    #: By volume and level.
    floors: dict[tuple[PlacedVolume, int], Region]
    #: By name, each fixture and where it is fixed.
    fixtures: dict[str, tuple[Fixture, Frame]]
    fittings: list[PlannedFitting]
    dormers: dict[PlacedVolume, list[DormerSite]] = field(default_factory=dict)
    #: The one-off feature that was drawn from the style.
    feature: str = "none"
    #: The plan that it follows, if it was made for an edit of a volume.
    earlier: "BuildingPlan | None" = None
    #: Whether posts carry the ground floor, in place of a plinth.
    on_stilts: bool = False
    #: The style's parapets, buttresses and the like, with their names and volumes; and the flat roofs that have some.
    additions: list[tuple[str, Addition, PlacedVolume | None]] = field(default_factory=list)
    furnished_roofs: list[PlacedVolume] = field(default_factory=list)

    @property
    def unedited(self) -> "BuildingPlan":
        """The plan from before any edit."""
        return self.earlier.unedited if self.earlier else self

    @cached_property
    def base(self) -> Region:
        """For each column that the building stands in, the cell beneath its lowest block."""
        shell, entrance = self.shell, self.entrance
        standing = (shell.body != NO_VOLUME) | shell.extra
        ground = -shell.box.y0
        lowest = standing[:, : ground + 1].argmax(axis=1) + shell.box.y0
        bearing = standing[:, : ground + 1].any(axis=1)
        if entrance.court:
            court = shell.window(entrance.court)[::2]
            lowest[court] = np.where(bearing[court], lowest[court], -1)
            bearing[court] = True
        x, z = np.nonzero(bearing)
        cells = np.column_stack([x + shell.box.x0, lowest[x, z] - 1, z + shell.box.z0])
        return Region.of([tuple(cell) for cell in cells.tolist()])

    @cached_property
    def bounds(self) -> Box:
        """The box around all that is planned, the courtyard included."""
        court = self.entrance.court
        return Box.around([self.shell.bounds(), court.layers(-1, 4)]) if court else self.shell.bounds()

    @cached_property
    def structure(self) -> dict[str, Any]:
        """How the volumes and the rooms are joined, with no sizes. A building's signature is made from this."""
        volumes = [volume for volume in self.shell.volumes if not volume.open]
        number = self.rooms.index
        x, y, z = self.entrance.door
        return {
            "volumes": [
                {
                    "kind": volume.traits.kind,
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
