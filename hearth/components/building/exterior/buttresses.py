"""Tapering buttresses and projecting beam ends, as on walls of mud."""

from hearth.components.building.exterior.addition import Addition, Draft
from hearth.components.building.plan.building_plan import BuildingPlan
from hearth.components.building.plan.wall_faces import WallFace

#: In blocks: a wall lower than this is not worth a buttress.
_LOWEST_WALL = 3
#: In blocks: the greatest height of the full part of a buttress.
_HIGHEST_AT_A_CORNER = 5
_HIGHEST_BETWEEN = 2


def plan_buttresses(plan: BuildingPlan, ribbed: bool) -> Addition:
    """A buttress at each post of the ground floor. If `ribbed`, those between corners go on up as thin ribs."""
    draft = Draft(plan.shell)
    before_the_door = plan.entrance.approach.grown(1, 0, 0)
    for face in plan.faces:
        if face.outer and face.level == 0:
            for x in face.posts:
                east, _, south = face.frame.pos((x, 0, 1))
                if not before_the_door.has((east, 0, south)):
                    _add_buttress(draft, plan, face, x, ribbed)
    return Addition("trim.buttresses", draft.places)


def _add_buttress(draft: Draft, plan: BuildingPlan, face: WallFace, x: int, ribbed: bool) -> None:
    east, _, south = face.frame.pos((x, 0, 1))
    wall_x, _, wall_z = face.frame.pos((x, 0, 0))
    height = 0
    while plan.shell.is_wall((wall_x, height, wall_z)) and draft.is_free((east, height, south)):
        height += 1
    if height < _LOWEST_WALL:
        return
    at_a_corner = x in (face.posts[0], face.posts[-1])
    full = min(height * 3 // 5, _HIGHEST_AT_A_CORNER) if at_a_corner else min(height // 3, _HIGHEST_BETWEEN)
    for y in range(full):
        draft.add_block("{infill}", (east, y, south))
    if at_a_corner or not ribbed:
        draft.add_block("{infill_stairs}^", (east, full, south), face.side)
    else:
        for y in range(full, height):
            draft.add_block("{infill_wall}", (east, y, south))


def plan_beam_ends(plan: BuildingPlan) -> Addition:
    """The end of a beam in every second block of the course that carries each flat roof."""
    shell = plan.shell
    draft = Draft(shell)
    for face in plan.faces:
        if face.outer and face.level == face.volume.top and face.volume.roof.decked:
            for x in range(1, face.length - 1, 2):
                if shell.is_wall(face.frame.pos((x, face.height, 0))):
                    draft.add_block("fence", face.frame.pos((x, face.height, 1)), face.side)
    return Addition("trim.beam-ends", draft.places)
