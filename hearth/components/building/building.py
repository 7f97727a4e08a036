"""A house of one or two storeys, made of floors, walls, windows, doors, stairs, rooms and a roof."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from hearth.blocks import UNKNOWN
from hearth.components.building.door import Door
from hearth.components.building.floor import Floor
from hearth.components.building.materials import ANY_MATERIALS, Materials
from hearth.components.building.roof import GableRoof
from hearth.components.building.room import Room
from hearth.components.building.stairs import Stairs, stairwell
from hearth.components.building.wall import BAY, Wall
from hearth.components.building.windows import ShutteredWindow, WideWindow
from hearth.geometry import Box, Frame, Region
from hearth.kernel import Build, Claim, Component, Contract, Offer, Param, Part, Port, Site, one_of
from hearth.rules import accessible, sealed

_STOREY = 5
_DEPTH_BAYS = 2
_DEPTH = _DEPTH_BAYS * BAY + 1


class _Layout(NamedTuple):
    #: For each storey, each room's purpose and the x of its two walls.
    storeys: list[list[tuple[str, int, int]]]
    width: int
    door_x: int
    ridge_across: bool
    materials: Materials


@dataclass(frozen=True)
class Building(Component):
    """Rooms in a row, west to east, on each storey. Its floor is at y = 0, and its entrance faces south."""

    type = "building.rooms"
    ground: Param[Sequence[Any]] = ("hall", "bedroom")
    upstairs: Param[Sequence[Any] | None] = None
    window: Part = one_of(ShutteredWindow(), WideWindow())
    materials: Param[Materials] = ANY_MATERIALS

    def offer(self) -> Offer:
        return Offer(provides=("entrance", "base"), guarantees=(sealed.id, accessible.id))

    def negotiate(self, site: Site) -> Contract:
        ground = site.choose("ground", self.ground, lambda rooms: len(rooms) > 0, "a building needs a room")
        purposes = [rooms for rooms in (ground, site.choose("upstairs", self.upstairs)) if rooms]
        # The first room is two bays wide, for the stairs; the last takes what is left.
        bays = max(map(len, purposes)) + 1 + site.choose("spare_bays", one_of(0, 1, weights=(2, 1)))
        storeys = []
        for rooms in purposes:
            walls = [0, *range(2 * BAY, (len(rooms) + 1) * BAY, BAY), bays * BAY]
            storeys.append(list(zip(rooms, walls, walls[1:], strict=False)))
        width, door_x = bays * BAY + 1, site.choose("door_bay", one_of(0, 1)) * BAY + BAY // 2
        across = width <= 13 and site.choose("ridge", one_of("along", "across")) == "across"
        layout = _Layout(storeys, width, door_x, across, site.choose("materials", self.materials))

        plate = len(storeys) * _STOREY
        body, outside = Box(0, 0, 0, width - 1, plate, _DEPTH - 1), (door_x, 1, _DEPTH)
        base = Region.of(body.layers(-1))
        on_land = (site.overview.read(base).states != UNKNOWN).any()
        return Contract(
            body.grown(1, up=(width if across else _DEPTH) // 2 + 2, down=0),
            ports=[Port.at("entrance", "entrance", outside, capacity=1), Port("base", "base", base)],
            claims=[Claim("support", base)] if on_land else [],
            obligations=[accessible(body, start=(door_x, 1, _DEPTH - 2))],
            facts={"storeys": len(storeys), "rooms": [list(rooms) for rooms in purposes]},
            plan=layout,
        )

    def realise(self, build: Build, plan: _Layout) -> None:
        width, materials, count = plan.width, plan.materials, len(plan.storeys)
        for level in range(count + 1):
            build.place(f"floor_{level}", Floor(width, _DEPTH, level == 0, materials), (0, level * _STOREY, 0))
        for level in range(count):
            self._walls(build, plan, level)
        if count > 1:
            build.place("stairs", Stairs(_STOREY, materials.wood), (1, 1, 1))
        plate = count * _STOREY + 1
        if plan.ridge_across:
            build.place("roof", GableRoof(_DEPTH, width, materials), (width - 1, plate, 0), "west")
        else:
            build.place("roof", GableRoof(width, _DEPTH, materials), (0, plate, 0))
        for level, rooms in enumerate(plan.storeys):
            for number, (purpose, west, east) in enumerate(rooms, 1):
                origin = (west + 1, level * _STOREY + 1, 1)
                well = Region.of(stairwell(_STOREY).moved(1, 1, 1)) if count > 1 else Region()
                size = (east - west - 1, _STOREY - 1, _DEPTH - 2)
                room = Room(purpose, size, (1, 0, size[2] // 2), Frame(origin).inverse().region(well))
                build.place(f"{purpose}_{level}_{number}", room, origin)

    def _walls(self, build: Build, plan: _Layout, level: int) -> None:
        y, east, south = level * _STOREY + 1, plan.width - 1, _DEPTH - 1
        faces = {
            "south": ((0, y, south), east // BAY),
            "east": ((east, y, south), _DEPTH_BAYS),
            "north": ((east, y, 0), east // BAY),
            "west": ((0, y, 0), _DEPTH_BAYS),
        }
        for facing, (origin, bays) in faces.items():
            name = f"{facing}_wall_{level}"
            wall = build.place(name, Wall(bays, _STOREY - 1, materials=plan.materials), origin, facing)
            for bay in range(bays):
                x, _, z = Frame.at(origin, facing).pos((bay * BAY + BAY // 2, 0, 0))
                if (level, facing, x) == (0, "south", plan.door_x):
                    build.attach("door", Door(), wall, (x, z))
                else:
                    build.attach(f"{facing}_window_{level}_{bay + 1}", self.window, wall, (x, z))
        for number, (_, x, _) in enumerate(plan.storeys[level][1:], 1):
            partition = Wall(_DEPTH_BAYS, _STOREY - 1, materials=plan.materials)
            wall = build.place(f"partition_{level}_{number}", partition, (x, y, south), "east")
            build.attach(f"door_{level}_{number}", Door(), wall, (x, south - BAY // 2))
