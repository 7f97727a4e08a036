"""Finding a place on the walls for each fixture."""

from collections.abc import Iterable, Iterator
from itertools import chain, product

from hearth.components.building.features import Fixture
from hearth.components.building.plan.balcony_places import SIDES_FRONT_FIRST, wall_frames
from hearth.components.building.plan.entrance import Entrance
from hearth.components.building.plan.failure import BuildingPlanFailed
from hearth.components.building.plan.shell import Shell
from hearth.geometry import STEP, Box, Frame, Pos, Region

#: A fixture this high is taken to have a roof of its own.
_ROOFED = 3


def asked_place(shell: Shell, entrance: Entrance, name: str, fixture: Fixture) -> Frame:
    if (frame := free_place(shell, entrance, fixture)) is None:
        raise BuildingPlanFailed("building.fixture", f"finds no wall with room for {name}")
    return frame


def free_place(shell: Shell, entrance: Entrance, fixture: Fixture) -> Frame | None:
    """The best place, just outside a wall or on a post of the porch, that has the space free."""
    posts = list(_post_frames(entrance)) if fixture.where == "door" else []
    walls = {
        "door": _door_frames(entrance.door),
        "high": _high_frames(shell, fixture.on),
        "foot": _foot_frames(shell, fixture.on),
    }[fixture.where]
    lowest, kept_clear = (0, entrance.lane) if fixture.where == "foot" else (1, entrance.approach.grown(1, 0, 0))
    backed: Iterable[Frame] = (frame for frame in walls if shell.is_wall(frame.pos((0, 0, -1))))
    if fixture.where == "foot" and (bulk := Region.of(fixture.space).bounds).y1 >= _ROOFED:
        backed = sorted(backed, key=lambda frame: (frame.facing == "north", _is_crowded(shell, frame.box(bulk))))
    for frame in chain(posts, backed):
        cells = Region.of(frame.space(fixture.space))
        if cells.bounds.y0 >= lowest and (frame in posts or not cells & kept_clear) and shell.is_free(cells):
            shell.reserve(cells)
            return frame
    return None


def _is_crowded(shell: Shell, shed: Box) -> bool:
    """Whether a roof comes so near to a shed's that the two would run together."""
    return bool(shell.shape[shell.window(shed.grown(1, up=2))].any())


def _foot_frames(shell: Shell, on: object) -> Iterator[Frame]:
    """Where five blocks of wall are straight: the front first, and the middle of a wall before its ends."""
    for side, volume in product(
        SIDES_FRONT_FIRST, (volume for volume in shell.volumes if not volume.open and on in (None, volume.name))
    ):
        (x, _, z), (dx, _, dz), (width, _, depth) = volume.rect.centre, STEP[side], volume.rect.size
        edge = {
            "south": (x, volume.rect.z1),
            "north": (x, volume.rect.z0),
            "east": (volume.rect.x1, z),
            "west": (volume.rect.x0, z),
        }[side]
        middle, half = Frame.at((edge[0] + dx, 0, edge[1] + dz), side), (width if dz else depth) // 2
        for along in sorted(range(-half, half + 1), key=abs):
            if all(shell.is_wall(middle.pos((along + end, 0, -1))) for end in (-2, 2)):
                yield middle._replace(origin=middle.pos((along, 0, 0)))


def _high_frames(shell: Shell, on: object) -> Iterator[Frame]:
    """The middles of top storeys, gables before eaves and the front before the back; then any bay lower down."""
    volumes = [volume for volume in shell.volumes if not volume.open and on in (None, volume.name)]
    walls = [(volume, side) for side in SIDES_FRONT_FIRST for volume in volumes]
    walls.sort(key=lambda wall: (wall[0].kind == "tower", not wall[0].is_gable(wall[1]), -wall[0].top))
    for volume, side in walls:
        rect, surface = volume.footprint(volume.top), shell.surfaces[shell.volumes.index(volume)]
        (x, _, z), (dx, _, dz) = rect.centre, STEP[side]
        x, z = x + dx * (rect.size[0] + 1) // 2, z + dz * (rect.size[2] + 1) // 2
        top = int(surface.top.max(initial=volume.plate, where=surface.covered))
        yield from (Frame.at((x, y, z), side) for y in range(top, volume.floor(volume.top) + 1, -1))
    for volume, side in walls:
        for frame in (frame for level in range(volume.top, -1, -1) for frame in wall_frames(volume, level, side)):
            yield from (frame._replace(origin=frame.pos((0, y, 1))) for y in (3, 2))


def _post_frames(entrance: Entrance) -> Iterator[Frame]:
    for x in sorted(entrance.posts, key=lambda x: abs(x - entrance.door[0])):
        yield Frame((x, entrance.plate - 1, entrance.deck.z1 + 1))


def _door_frames(door: Pos) -> Iterator[Frame]:
    x, y, z = door
    return (Frame((x + side * dx, y + dy, z + 1)) for dx in range(3, 9) for side in (1, -1) for dy in (3, 2))
