"""What grows at the foot of the walls, in place of shrubs. To add a kind, put a function in `PLANTINGS`."""

from collections.abc import Callable, Iterator

from hearth.components.building.exterior.addition import Addition, Draft
from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.building.plan.wall_faces import WallFace
from hearth.geometry import Frame
from hearth.kernel import Stream
from hearth.toolkit.stamps import Stamp

#: The kind that `parts/wall_foot` plants.
SHRUBS = "shrubs"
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


def _outer_faces(plan: BuildingPlan) -> Iterator[WallFace]:
    return (face for face in plan.faces if face.outer and face.level >= 0)


def _pots(plan: BuildingPlan, greenery: float, stream: Stream) -> Addition:
    """Jars and potted plants on the ground."""
    draft = Draft(plan.shell)
    for face in _outer_faces(plan):
        for x in range(1, face.length - 1) if face.level == 0 else ():
            east, _, south = face.frame.pos((x, 0, 1))
            if stream.chance(greenery * _POTTED_SHARE) and not plan.entrance.approach.has((east, 0, south)):
                draft.add(stream.pick(_POTS), Frame.at((east, 0, south), face.side))
    return Addition("planting.pots", draft.places)


def _vines(plan: BuildingPlan, greenery: float, stream: Stream) -> Addition:
    """Vines that hang down the posts of the walls."""
    shell = plan.shell
    draft = Draft(shell)
    before_the_door = plan.entrance.approach.grown(1, 0, 0)
    for face in _outer_faces(plan):
        for x in (x for x in face.posts if stream.chance(greenery * _OVERGROWN_SHARE)):
            top = face.height - 2
            for y in range(top, top - stream.integer(2, _LONGEST_VINE), -1):
                cell = face.frame.pos((x, y, 1))
                held = shell.is_wall(face.frame.pos((x, y, 0))) and not before_the_door.has(cell)
                if not (held and draft.is_free(cell)):
                    break
                draft.write(_VINE, cell, face.side)
    return Addition("planting.vines", draft.places)


PLANTINGS: dict[str, Callable[[BuildingPlan, float, Stream], Addition]] = {"pots": _pots, "vines": _vines}
