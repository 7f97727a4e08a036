"""Decides where on the outer walls each fixture or yard goes."""

from collections.abc import Iterable, Iterator
from itertools import chain, product

import numpy as np

from hearth.components.building.features import Fixture
from hearth.components.building.plan.entrance import Entrance
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.massing.placed_volume import PlacedVolume, volumes_named
from hearth.components.building.plan.outlines.storey_outline import neighbour
from hearth.components.building.plan.places.balcony_places import SIDES_FRONT_FIRST, wall_frames
from hearth.components.building.plan.shell import Shell
from hearth.geometry import STEP, Box, Frame, Pos, Region

#: A fixture this high is taken to have a roof of its own.
_ROOFED = 3


def reserve_or_fail(shell: Shell, entrance: Entrance, name: str, fixture: Fixture, raised: bool) -> Frame:
    """Like `reserve_place`, for a fixture that the program asked for."""
    if (frame := reserve_place(shell, entrance, fixture, raised)) is None:
        raise BuildingPlanFailed("building.fixture", f"finds no wall with room for {name}")
    return frame


def reserve_place(shell: Shell, entrance: Entrance, fixture: Fixture, raised: bool = False) -> Frame | None:
    """Take the best free place for a fixture, just outside a wall or on a post of the porch, and return its frame.

    One by the front door that is `raised` goes on the storey above, if it can.
    """
    on_posts: list[Frame] = []
    frames: Iterable[Frame]
    lowest = 1
    kept_clear = entrance.approach if raised else entrance.approach.grown(1, 0, 0)
    if fixture.where == "door":
        on_posts = list(_post_frames(entrance))
        frames = chain(_door_frames(entrance.door, raised), _round_the_door(entrance))
    elif fixture.where == "high":
        frames = _high_frames(shell, fixture.on)
    else:
        lowest = 0
        kept_clear = entrance.lane
        frames = _foot_frames(shell, fixture.on)
    on_walls: Iterable[Frame] = (frame for frame in frames if shell.is_wall(frame.pos((0, 0, -1))))
    if fixture.where == "foot" and (bulk := Region.of(fixture.space).bounds).y1 >= _ROOFED:
        on_walls = sorted(on_walls, key=lambda frame: (frame.facing == "north", _is_crowded(shell, frame.box(bulk))))
        if entrance.volume.small:  # what does not fit under low eaves stands beyond them
            on_walls += [frame._replace(origin=frame.pos((0, 0, 1))) for frame in on_walls]
    for frame in chain(on_posts, on_walls):
        cells = Region.of(frame.space(fixture.space))
        if cells.bounds.y0 >= lowest and (frame in on_posts or not cells & kept_clear) and shell.is_free(cells):
            shell.reserve(cells)
            return frame
    return None


def _is_crowded(shell: Shell, shed: Box) -> bool:
    """Whether a roof comes so near to a shed's that the two would run together."""
    return bool(shell.shape[shell.window(shed.grown(1, up=2))].any())


def _foot_frames(shell: Shell, on: object) -> Iterator[Frame]:
    """Places on the ground where five blocks of wall are straight: the front first, and middles before ends."""
    for side, volume in product(SIDES_FRONT_FIRST, volumes_named(shell.volumes, on)):
        rect = volume.rect
        x, _, z = rect.centre
        outside = {
            "south": (x, 0, rect.z1 + 1),
            "north": (x, 0, rect.z0 - 1),
            "east": (rect.x1 + 1, 0, z),
            "west": (rect.x0 - 1, 0, z),
        }[side]
        middle = Frame.at(outside, side)
        half = rect.size[0 if side in ("south", "north") else 2] // 2
        for along in sorted(range(-half, half + 1), key=abs):
            if all(shell.is_wall(middle.pos((along + end, 0, -1))) for end in (-2, 2)):
                yield middle._replace(origin=middle.pos((along, 0, 0)))
    for side, volume in product(SIDES_FRONT_FIRST, volumes_named(shell.volumes, on)):
        if not volume.rectangular:
            yield from _before_any_wall(volume, 0, side, 0)


def _before_any_wall(volume: PlacedVolume, level: int, side: str, y: int) -> list[Frame]:
    """The place before each column of a storey's wall that faces a side, outermost first, whatever its shape."""
    box, covered, _, _, _ = volume.outline(level).raster
    dx, _, dz = STEP[side]
    facing = np.argwhere(covered & ~neighbour(covered, dx, dz)).tolist()
    middle_x, middle_z = (size / 2 for size in covered.shape)
    facing.sort(key=lambda at: (-at[0] * dx - at[1] * dz, abs(at[0] - middle_x) + abs(at[1] - middle_z)))
    return [Frame.at((x + box.x0 + dx, y, z + box.z0 + dz), side) for x, z in facing]


def _high_frames(shell: Shell, on: object) -> Iterator[Frame]:
    """The middles of top storeys, gables before eaves and the front before the back; then any bay lower down."""
    walls = [(volume, side) for side in SIDES_FRONT_FIRST for volume in volumes_named(shell.volumes, on)]
    walls.sort(key=lambda wall: (wall[0].traits.upright, not wall[0].is_gable(wall[1]), -wall[0].top))
    for volume, side in walls:
        rect = volume.footprint(volume.top)
        surface = shell.surfaces[shell.volumes.index(volume)]
        dx, _, dz = STEP[side]
        x = rect.centre[0] + dx * (rect.size[0] + 1) // 2
        z = rect.centre[2] + dz * (rect.size[2] + 1) // 2
        top = int(surface.top.max(initial=volume.plate, where=surface.covered))
        yield from (Frame.at((x, y, z), side) for y in range(top, volume.floor(volume.top) + 1, -1))
    for volume, side in walls:
        for level in range(volume.top, -1, -1):
            for frame in wall_frames(volume, level, side):
                yield from (frame._replace(origin=frame.pos((0, y, 1))) for y in (3, 2))
    for volume, side in walls:
        for y in () if volume.rectangular else range(volume.plate, volume.floor(volume.top) + 1, -1):
            yield from _before_any_wall(volume, volume.top, side, y)


def _round_the_door(entrance: Entrance) -> Iterator[Frame]:
    """Places on a wall that slants or curves away from the front door, nearest first."""
    x, y, z = entrance.door
    if not entrance.volume.rectangular:
        places = [_before_any_wall(entrance.volume, 0, side, y + up) for side in SIDES_FRONT_FIRST[:3] for up in (3, 2)]
        yield from sorted(chain(*places), key=lambda frame: abs(frame.origin[0] - x) + abs(frame.origin[2] - z))


def _post_frames(entrance: Entrance) -> Iterator[Frame]:
    """Places at the top of the porch's posts, nearest the door first."""
    for x in sorted(entrance.posts, key=lambda x: abs(x - entrance.door[0])):
        yield Frame((x, entrance.plate - 1, entrance.deck.z1 + 1))


def _door_frames(door: Pos, raised: bool) -> Iterator[Frame]:
    """Places on the wall to each side of the front door, and on the storey above it; of each, the nearest first."""
    x, y, z = door
    beside = [(side * dx, dy, 1) for dx in range(2 if raised else 3, 9) for side in (1, -1) for dy in (3, 2)]
    above = [
        (side * dx, dy, dz) for dx in (2, 1, 0, 3, 4) for side in (1, -1) for dy in range(6, 10) for dz in (1, 2, 0)
    ]
    return (Frame((x + dx, y + dy, z + dz)) for dx, dy, dz in (above + beside if raised else beside + above))
