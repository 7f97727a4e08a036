"""Buttresses, stepped for a chapel or tapering for walls of mud, and the beam ends that go with the latter."""

from collections.abc import Callable

from hearth.components.building.exterior.sketch import BASE
from hearth.components.building.exterior.wall_sketch import WallSketch
from hearth.geometry import Box

#: The columns of a buttress from the wall outward, each as words from the ground up, given its x and the free height.
_Form = Callable[[WallSketch, int, int], list[list[str]]]
#: In blocks: a wall lower than this is not worth a buttress.
_LOWEST_WALL = 3
#: In blocks: the greatest height of the full part of a tapering buttress.
_HIGHEST_AT_A_CORNER = 5
_HIGHEST_BETWEEN = 2


def stepped(sketch: WallSketch, x: int, height: int) -> list[list[str]]:
    """Of stone, in two steps, ending well below the eaves."""
    high = sketch.ceiling - 3
    return [[BASE] * top + ["coping^"] for top in (high, high // 2)] if 1 < high < height else []


def tapering(sketch: WallSketch, x: int, height: int) -> list[list[str]]:
    """Of the wall's own material, and highest at its corners."""
    at_a_corner = x in (sketch.face.posts[0], sketch.face.posts[-1])
    full = min(height * 3 // 5, _HIGHEST_AT_A_CORNER) if at_a_corner else min(height // 3, _HIGHEST_BETWEEN)
    return [["{infill}"] * full + ["{infill_stairs}^"]]


def ribbed(sketch: WallSketch, x: int, height: int) -> list[list[str]]:
    """Like `tapering`, but those between the corners go on up the wall as thin ribs."""
    (column,) = tapering(sketch, x, height)
    if x in sketch.face.posts[1:-1]:
        column[-1:] = ["{infill_wall}"] * (height - len(column) + 1)
    return [column]


def buttresses(sketch: WallSketch, form: _Form = stepped) -> bool:
    """One against each post of a wall, with as many of its columns as there is space for."""
    for x in sketch.face.posts:
        height = 0
        while sketch.is_wall(x, height) and sketch.is_free((x, height, 1)):
            height += 1
        if height >= _LOWEST_WALL and not sketch.is_by_the_door(x):
            for z, column in enumerate(form(sketch, x, height), 1):
                if sketch.has_space(Box(x, 0, z, x, len(column) - 1, z)):
                    sketch.stack(column, (x, 0, z))
    return bool(sketch.words)


def beam_ends(sketch: WallSketch) -> None:
    """The end of a beam in every second block of the course that carries a flat roof."""
    for x in range(1, sketch.face.length - 1, 2):
        if sketch.is_wall(x, sketch.ceiling):
            sketch.fill("fence", (x, sketch.ceiling, 1))
