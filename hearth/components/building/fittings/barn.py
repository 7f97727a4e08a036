"""Barn doors: two great leaves thrown open on a store of hay, under a hay door and its hoist."""

from hearth.components.building.exterior.wall_sketch import WallSketch
from hearth.geometry import Box
from hearth.toolkit.stamps import Stamp

#: In blocks.
_HIGHEST_DOORS = 5
_NARROWEST = 5
#: They stand out from any wall of boards.
_DOOR_WOODS = ("birch", "mangrove")
_SHADOW = "dark_oak_planks"
_BALES = (
    Stamp("hay_block hay_block[axis=x] / hay_block[axis=z]"),
    Stamp("hay_block[axis=z]", "hay_block"),
    Stamp("hay_block[axis=x] pumpkin"),
)
_HOIST = Stamp("- / - / joist", "- / - / joist", "hay_block / chain / joist", corner=(0, -2, 0))


def barn_doors(sketch: WallSketch) -> bool:
    height = min(sketch.ceiling - 1, _HIGHEST_DOORS)
    stretches = [run for run in sketch.stretches(2, 3) if len(run) >= _NARROWEST]
    if not stretches:
        return False
    stretch = stretches[0]
    middle = stretch[len(stretch) // 2]
    half = 2 if len(stretch) >= 11 else 1
    leaf = min(half + 1, (len(stretch) - 1) // 2 - half)
    _doorway(sketch, middle, half, height)
    wood = sketch.stream.pick(_DOOR_WOODS)
    for way in (-1, 1):
        hinge = middle + way * (half + 1)
        edge = middle + way * (half + leaf)
        sketch.fill(f"{wood}_trapdoor[open=true]", Box.spanning((hinge, 0, 1), (edge, height - 1, 1)))
    sketch.fill("beam", Box(middle - half - leaf, height, 1, middle + half + leaf, height, 1))
    way = sketch.stream.pick((-1, 1))
    sketch.place(sketch.stream.pick(_BALES), (middle + way * (half + 1), 0, 2), mirrored=way < 0)
    sketch.keep_empty(Box(middle - half - leaf, 0, 1, middle + half + leaf, height, 2))
    _hay_door(sketch, middle, height + 2)
    return True


def _doorway(sketch: WallSketch, middle: int, half: int, height: int) -> None:
    """Hay is stacked unevenly in the opening, so that the wall stays closed, and spills out at its foot."""
    for x in range(middle - half, middle + half + 1):
        stacked = sketch.stream.integer(height - 2, height - 1)
        for y in range(height):
            sketch.inset(_bale(sketch) if y < stacked else _SHADOW, x, y)
        if sketch.stream.chance(0.6):
            sketch.fill(_bale(sketch), Box(x, 0, 1, x, sketch.stream.integer(0, 1), 1))
    sketch.fill("bracket<", (middle - half, height - 1, 1))
    sketch.fill("bracket>", (middle + half, height - 1, 1))


def _bale(sketch: WallSketch) -> str:
    return sketch.stream.pick(("hay_block", "hay_block[axis=x]", "hay_block[axis=z]"))


def _hay_door(sketch: WallSketch, x: int, sill: int) -> None:
    """In a gable or an upper storey, if there is wall for it."""
    for z in (0, 1):
        if all(sketch.is_wall(x, y, z) and sketch.is_free((x, y, z + 1)) for y in (sill, sill + 1)):
            for y in (sill, sill + 1):
                sketch.inset("hay_block[axis=z]", x, y, z)
                for beside in (x - 1, x + 1):
                    if sketch.is_wall(beside, y, z):
                        sketch.fill("shutter", (beside, y, z + 1))
            if sketch.is_wall(x, sill + 2, z):
                sketch.place(_HOIST, (x, sill + 2, z + 1))
            sketch.keep_empty(Box(x, sill, z + 1, x, sill + 1, z + 1))
