"""What stands on a flat roof, and the stair that climbs to one. To add a kind, put a stamp in `_PIECES`."""

from collections.abc import Iterator

import numpy as np

from hearth.components.building.exterior.addition import Addition
from hearth.components.building.exterior.columns import cells_at, deck_of, free_between
from hearth.components.building.exterior.sketch import Sketch
from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.building.plan.places.balcony_places import wall_frames
from hearth.components.building.plan.shell import Shell
from hearth.components.building.plan.wall_faces import WallFace
from hearth.components.common.masks import squarely_spread
from hearth.environment.masks import window_sums
from hearth.geometry import Box, Region
from hearth.geometry.keys import Mask
from hearth.kernel import Stream
from hearth.toolkit.stamps import Stamp

#: The one that is not a stamp. It takes the middle of a roof that gets nothing else.
PERGOLA = "pergola"
_WALL = "{infill} {infill} {infill}"
_VENT = "{infill_wall} fence {infill_wall}"
_TOWER_SIDE = f"{_WALL} / {_WALL} / {_WALL} / {_VENT} / {_VENT} / ashlar ashlar ashlar / cap - cap"
_POLES = "fence - - fence"
_CLOTH = "shelf shelf shelf shelf / cloth white_carpet cloth white_carpet"
_SHADE_END = f"{_POLES} / {_POLES} / fence shelf shelf fence / cloth white_carpet cloth white_carpet"
_DOME_SIDE = "ashlar {infill} ashlar / {infill_stairs}> {infill} {infill_stairs}< / - {infill_stairs}"
#: Each is square, and has its north-west corner at the origin.
_PIECES = {
    "wind-tower": Stamp(
        _TOWER_SIDE,
        f"{_WALL} / {_WALL} / {_WALL} / fence - fence / fence lamp fence / ashlar ashlar ashlar",
        _TOWER_SIDE,
    ),
    "shade": Stamp(
        _SHADE_END,
        f"- cloth cloth / - / {_CLOTH}",
        f"lantern cloth cloth / - / {_CLOTH}",
        _SHADE_END,
    ),
    "beehive-dome": Stamp(
        _DOME_SIDE,
        f"{_WALL} / {_WALL} / {{infill_stairs}}> {{infill}} {{infill_stairs}}< / - {{infill_wall}}",
        _DOME_SIDE + "^",
    ),
    "jars": Stamp("decorated_pot hay_block", "potted_cactus decorated_pot"),
}
_STRIPES = "cloth white_carpet cloth white_carpet cloth"
#: Its origin is in the wall that it is fixed to.
_TERRACE_SHADE = Stamp(
    f"- / - / shelf shelf shelf shelf shelf / {_STRIPES}",
    f"- / - / shelf shelf shelf shelf shelf / {_STRIPES}",
    f"fence - - - fence / fence - - - fence / fence shelf shelf shelf fence / {_STRIPES}",
    corner=(-2, 0, 1),
)
ROOFTOPS: tuple[str, ...] = (PERGOLA, *_PIECES)
#: In blocks: the highest roof that a stair climbs to.
_HIGHEST_CLIMB = 8
_HEADROOM = 3
_MOST_ON_A_ROOF = 2


def plan_rooftops(shell: Shell, number: int, left: dict[str, float], stream: Stream) -> Iterator[Addition]:
    """Draw up to two kinds for a flat roof, and stand each in a corner. Those that fit are taken out of `left`.

    Drawing a pergola ends it.
    """
    untried = dict(left)
    placed = 0
    y = shell.volumes[number].plate + 1
    deck = deck_of(shell, number, y - 1)
    inside = deck & ~squarely_spread(~deck)
    while untried and placed < _MOST_ON_A_ROOF and (kind := stream.weighted(untried)) != PERGOLA:
        del untried[kind]
        stamp = _PIECES[kind]
        corner = _corner_for(shell, inside & free_between(shell, y, y + stamp.bounds.y1), stamp.bounds.size[0], stream)
        if corner:
            del left[kind]
            placed += 1
            sketch = Sketch(shell)
            at = corner[0], y, corner[1]
            sketch.place(stamp, at)
            sketch.reserve()
            inside[shell.window(stamp.bounds.moved(*at).grown(1))[::2]] = False
            yield Addition(f"rooftop.{kind}", [sketch])


def _corner_for(shell: Shell, free: Mask, side: int, stream: Stream) -> tuple[int, int] | None:
    """The x and z of a free square that is as far into one of the roof's corners as it can be, and leaves half free."""
    if np.count_nonzero(free) < 2 * side * side:
        return None
    east, south = stream.pick((1, -1)), stream.pick((1, -1))
    fitting = cells_at(shell, window_sums(free, side, side) == side * side, 0)
    return max(((x, z) for x, _, z in fitting), key=lambda at: east * at[0] + south * at[1], default=None)


def plan_terrace_shade(shell: Shell, number: int) -> Addition | None:
    """Striped cloth on two poles, over the middle of a volume's terrace."""
    volume = shell.volumes[number]
    assert volume.terrace
    for frame in wall_frames(volume, volume.top, volume.terrace):
        sketch = Sketch(shell, frame)
        if sketch.place(_TERRACE_SHADE, (0, 0, 0)):
            sketch.reserve()
            return Addition("rooftop.awning", [sketch])
    return None


def plan_roof_stair(plan: BuildingPlan, number: int) -> Addition | None:
    """A solid flight along an outer wall, from the ground to a volume's flat roof, if that is low enough."""
    volume = plan.shell.volumes[number]
    if volume.plate > _HIGHEST_CLIMB:
        return None
    faces = [face for face in plan.faces if face.outer and face.volume is volume and face.level == 0]
    for face in sorted(faces, key=lambda face: (face.side == "north", face.side == "south")):
        # It climbs away from the street.
        for way in (-1, 1) if face.side == "west" else (1, -1):
            if stair := _stair_along(plan, face, way):
                return stair
    return None


def _stair_along(plan: BuildingPlan, face: WallFace, way: int) -> Addition | None:
    """A flight that climbs along x one way, 1 or -1, to a landing two blocks from the end of the wall."""
    shell, top = plan.shell, face.volume.plate
    x, _, z = face.frame.pos((face.length - 3 if way > 0 else 2, 0, 1))
    landing = face.frame._replace(origin=(x, 0, z))
    foot = -way * (top + 2)
    space = landing.box(Box.spanning((foot, 0, 0), (0, top + _HEADROOM, 0)))
    gap = landing.box(Box(0, top + 1, -2, 0, top + 2, -1))
    backed = all(shell.is_wall(landing.pos((-way * step, top, -1))) for step in range(top))
    if not (backed and shell.is_outdoors(space) and shell.is_outdoors(gap)) or space.overlaps(plan.entrance.lane):
        return None
    sketch = Sketch(shell, landing)
    walked = [gap]
    for step in range(top + 2):
        height = min(top, top + 1 - step)
        tread = "ashlar" if step == 0 else "coping>" if way > 0 else "coping<"
        sketch.stack(["{infill}"] * height + [tread], (-way * step, 0, 0))
        walked.append(landing.box(Box(0, 1, 0, 0, _HEADROOM - 1, 0).moved(-way * step, height, 0)))
    walked.append(landing.box(Box(foot, 0, 0, foot, 1, 0)))
    sketch.reserve()
    shell.reserve(Region.of(*walked))
    return Addition("stairs.roof", [sketch], way=Region.of(*walked))
