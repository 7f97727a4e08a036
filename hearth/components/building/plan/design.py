"""The whole plan of a building, worked out in the order of its trades. A failed attempt is redrawn a little larger."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from hearth.components.building.fixtures import FIXTURES
from hearth.components.building.plan import outworks
from hearth.components.building.plan.brief import Brief, Unplannable, drawn
from hearth.components.building.plan.doorways import Doorway, join_rooms
from hearth.components.building.plan.entrance import Entrance, plan_entrance
from hearth.components.building.plan.facades import Face, Glazier, cut_faces, face_at
from hearth.components.building.plan.fireplaces import Flue, place_main_piece, plan_chimneys, reserve_routes
from hearth.components.building.plan.fixings import plan_fixtures
from hearth.components.building.plan.mass import Mass
from hearth.components.building.plan.massing import place_masses
from hearth.components.building.plan.outworks import OuterDoor
from hearth.components.building.plan.rooms import Chamber, divide
from hearth.components.building.plan.shell import NOBODY, Shell
from hearth.components.building.plan.stairways import Stairway
from hearth.components.building.volumes import Fixture
from hearth.components.building.yards import yard
from hearth.geometry import Box, Frame, Pos, Region
from hearth.kernel import Stream
from hearth.styles import Style

_ATTEMPTS = 14
_GROWTH = 0.04


@dataclass(eq=False)
class Design:
    shell: Shell
    entrance: Entrance
    chambers: list[Chamber]
    stairways: list[Stairway]
    doorways: list[Doorway]
    outer_doors: list[OuterDoor]
    terraces: list[Mass]
    flues: list[Flue]
    faces: list[Face]
    floors: dict[tuple[Mass, int], Region]
    dormers: dict[Mass, list[Frame]]
    fixtures: dict[str, tuple[Fixture, Frame]]
    feature: str

    @cached_property
    def base(self) -> Region:
        """For each column that the building stands in, the cell beneath its lowest block."""
        shell, entrance = self.shell, self.entrance
        standing = (shell.body != NOBODY) | shell.extra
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
        taken, low = self.shell.taken(), self.shell.box.low
        ends = [
            np.flatnonzero(taken.any(axis=others))[[0, -1]] + low[axis]
            for axis, others in enumerate(((1, 2), (0, 2), (0, 1)))
        ]
        (x0, x1), (y0, y1), (z0, z1) = (end.tolist() for end in ends)
        return Box.around(
            [Box(x0, y0, z0, x1, y1, z1), *([self.entrance.court.layers(-1, 4)] if self.entrance.court else [])]
        )

    @cached_property
    def structure(self) -> dict[str, Any]:
        """The graphs of volumes and of rooms, without any measurement: what a signature is made from."""
        masses, number = [mass for mass in self.shell.masses if not mass.open], self.chambers.index
        x, y, z = self.entrance.door
        return {
            "volumes": [
                {
                    "kind": mass.kind,
                    "storeys": mass.storeys,
                    "attic": mass.attic,
                    "cellar": -1 in mass.rooms,
                    "roof": mass.roof.name,
                    "of": masses.index(mass.parent) if mass.parent else None,
                }
                for mass in masses
            ],
            "rooms": [
                {"purpose": room.purpose.name, "volume": masses.index(room.mass), "level": room.level}
                for room in self.chambers
            ],
            "ways": [[number(door.one), number(door.other), "door"] for door in self.doorways]
            + [[number(each.lower), number(each.upper), "stairs"] for each in self.stairways],
            "entrance": next(
                n for n, room in enumerate(self.chambers) if room.box.y0 == y and (x, z - 1) in room.floor
            ),
        }


@lru_cache(maxsize=16)
def design(brief: Brief, seed: int) -> Design | list[Unplannable]:
    """A plan, or why each attempt failed. It is kept, because a plot asks for the same one at every place it tries."""
    failures = []
    for attempt in range(_ATTEMPTS):
        try:
            return _attempt(brief, 1 + _GROWTH * attempt, seed + (attempt << 64))
        except Unplannable as failure:
            failures.append(failure)
    return failures


def _attempt(brief: Brief, slack: float, seed: int) -> Design:
    # Ornament has a stream of its own, so that it cannot move a wall or a door.
    stream, ornament = Stream(2 * seed), Stream(2 * seed + 1)
    masses = place_masses(brief, slack, stream)
    entrance = plan_entrance(brief, masses, Stream(seed))
    shell = Shell([*masses, entrance.shelter] if entrance.shelter else masses)
    chambers, partitions = divide(brief, shell, entrance, stream)
    x, y, z = entrance.door
    hall = next((room for room in chambers if room.box.y0 == y and (x, z - 1) in room.floor), None)
    if hall is None:
        raise Unplannable("building.entrance", "has no room behind its front door")
    hall.portals.append((x, z - 1))
    for footprint in (entrance.deck, entrance.steps):
        shell.extra[shell.window(footprint.layers(0, y - 1))] |= (
            shell.body[shell.window(footprint.layers(0, y - 1))] == NOBODY
        )
    stairways, doorways = join_rooms(brief, shell, chambers, stream)

    feature = drawn(brief.style.features, ornament)
    terraces = list(outworks.plan_terraces(shell, chambers))
    outer_doors = [door for _, door in terraces] + _balconies(brief, shell, chambers, entrance, feature, ornament)
    for room in chambers:
        reserve_routes(shell, room)
    flues = plan_chimneys(brief, shell, chambers, stream)
    for room in chambers:
        place_main_piece(room, stream)

    faces, floors = cut_faces(shell, partitions)
    for at in (entrance.door, *(door.at for door in doorways), *(door.frame.origin for door in outer_doors)):
        if (face := face_at(faces, at)) is None:
            raise Unplannable("building.doors", "has a door where two walls meet")
        face.doors.append(face.frame.inverse().pos(at))
    fixtures = plan_fixtures(brief, shell, entrance, _own_fixtures(brief.style, feature, ornament))
    dormers = {
        mass: outworks.plan_dormers(shell, n) for n, mass in enumerate(masses) if ornament.chance(brief.style.dormers)
    }
    glazier = Glazier(shell, _masked(chambers, stairways, [frame for _, frame in fixtures.values()]))
    for face in faces:
        if face.outer and face.level >= 0:
            glazier.glaze(face)
    return Design(
        shell,
        entrance,
        chambers,
        stairways,
        doorways,
        outer_doors,
        [mass for mass, _ in terraces],
        flues,
        faces,
        floors,
        dormers,
        fixtures,
        feature,
    )


def _balconies(
    brief: Brief, shell: Shell, chambers: list[Chamber], entrance: Entrance, feature: str, ornament: Stream
) -> list[OuterDoor]:
    """Those asked for, the one that covers the front door, and the style's own feature."""
    wishes = [
        (name, outworks.balcony_frames(shell.masses, wish.on), wish.stairs, True) for name, wish in brief.balconies
    ]
    if feature in ("balcony", "outside-stair") and not wishes and (entrance.cover, feature) != ("balcony", "balcony"):
        wishes.append(("own_balcony", outworks.balcony_frames(shell.masses, None), feature != "balcony", False))
    if entrance.cover == "balcony":
        frames = outworks.wall_frames(entrance.mass, 1, "south")
        above = [frame for frame in frames if abs(frame.origin[0] - entrance.door[0]) <= 1]
        wishes.insert(0, ("door_balcony", above, False, bool(brief.cover)))
    doors = []
    for name, frames, stairs, required in wishes:
        if stairs:
            door = outworks.plan_outside_stair(name, shell, chambers, frames, entrance.lane)
        else:
            door = outworks.plan_balcony(name, shell, chambers, frames, long=ornament.chance(0.6))
        if door:
            doors.append(door)
        elif required:
            raise Unplannable("building.balcony", f"finds no free upper wall for {name}" + " and its stairs" * stairs)
    return doors


def _own_fixtures(style: Style, feature: str, ornament: Stream) -> list[Fixture]:
    kind = drawn(style.yards, ornament)
    return [each for each in (FIXTURES.get(feature), yard(kind) if kind != "none" else None) if each]


def _masked(chambers: list[Chamber], stairways: list[Stairway], fixtures: list[Frame]) -> set[Pos]:
    """The cells indoors that need a blind wall: tall main pieces, stairs, and the backs of fixtures."""
    masked = {frame.pos((0, 0, -2)) for frame in fixtures}
    for stairway in stairways:
        masked.update(stairway.frame.pos(step.at) for step in stairway.shape.steps)
    for room in chambers:
        for piece, (x, z), facing in room.space.spots if room.space else ():
            frame, words = Frame.at((x, room.box.y0, z), facing), piece.stamp.words
            masked.update(frame.pos(pos) for pos, word in words.items() if pos[1] >= 2 or word == "tripwire_hook")
    return masked
