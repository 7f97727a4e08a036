"""What grows at the foot of the walls, in place of shrubs. To add a kind, put a function in `PLANTINGS`."""

from collections.abc import Callable

from hearth.components.building.exterior.wall_sketch import WallSketch
from hearth.toolkit.stamps import Stamp

#: The kind that `parts/wall_foot` plants.
SHRUBS = "shrubs"
VINES = "vines"
_POTS = (
    Stamp("decorated_pot"),
    Stamp("decorated_pot / potted_cactus"),
    Stamp("{base} / potted_cactus"),
    Stamp("{base} / potted_dead_bush"),
    Stamp("composter / jungle_leaves[persistent=true]"),
)
_VINE = "vine[north=true]"
#: At full `greenery`, the share of the places along a wall that get a plant.
_POTTED_SHARE = 0.3
_OVERGROWN_SHARE = 0.5
#: In blocks.
_LONGEST_VINE = 5


def _pots(greenery: float, sketch: WallSketch) -> None:
    """Jars and potted plants on the ground."""
    for x in range(1, sketch.face.length - 1) if sketch.face.level == 0 else ():
        if sketch.stream.chance(greenery * _POTTED_SHARE):
            sketch.place(sketch.stream.pick(_POTS), (x, 0, 1))


def _vines(greenery: float, sketch: WallSketch) -> None:
    """Vines that hang down the posts."""
    top = sketch.ceiling - 2
    for x in sketch.face.posts:
        if sketch.stream.chance(greenery * _OVERGROWN_SHARE) and not sketch.is_by_the_door(x):
            for y in range(top, top - sketch.stream.integer(2, _LONGEST_VINE), -1):
                if not (sketch.is_wall(x, y) and sketch.is_free((x, y, 1))):
                    break
                sketch.fill(_VINE, (x, y, 1))


PLANTINGS: dict[str, Callable[[float, WallSketch], None]] = {"pots": _pots, VINES: _vines}
