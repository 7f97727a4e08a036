"""What poor owners do for an old house: patches of other material, boards over windows, and props."""

import numpy as np

from hearth.blocks import block, tables
from hearth.components.age import materials
from hearth.components.age.columns import beneath, top_of
from hearth.components.age.finishing import unless_it_casts_shade
from hearth.components.age.grid import AgeingGrid
from hearth.components.common.masks import alongside, columns_with, swollen, towards
from hearth.environment.masks import beside
from hearth.geometry import OPPOSITE, SIDES
from hearth.geometry.directions import STEP
from hearth.geometry.keys import Mask

#: In blocks of surface: how much roof and wall there is for each patch.
_ROOF_FOR_EACH_PATCH = 55
_WALL_FOR_EACH_PATCH = 45
#: In steps: the least distance between two patches or props.
_SPACING = 6
_BOARDED_SHARE = 0.3
#: In blocks: how high a raking prop meets the wall, which is also how far out it stands.
_PROP_HEIGHT = 3


def repair(grid: AgeingGrid, roofs: Mask) -> None:
    """Patch the roofs and walls, board up some windows and prop a wall or two."""
    wood = materials.commonest_wood(grid.before[grid.own])
    _patch_roofs(grid, roofs)
    _patch_walls(grid, roofs)
    _board_windows(grid, "oak" if wood != "oak" else "spruce")
    _prop_walls(grid, "spruce" if wood != "spruce" else "oak")


def _spots(grid: AgeingGrid, purpose: str, cells: Mask, count: int) -> list[tuple[int, int, int]]:
    """Up to so many of some cells, well apart."""
    spots: list[tuple[int, int, int]] = []
    for x, y, z in np.argwhere(cells)[np.argsort(grid.noise.speckle(purpose)[cells], kind="stable")].tolist():
        if len(spots) == count:
            break
        if all(abs(x - a) + abs(y - b) + abs(z - c) >= _SPACING for a, b, c in spots):
            spots.append((x, y, z))
    return spots


def _patch_roofs(grid: AgeingGrid, roofs: Mask) -> None:
    """Lay squares of boards on the slopes, away from the edges."""
    surface = roofs & grid.solid & ~beneath(grid.solid)
    columns = columns_with(surface)
    inner = surface & ~alongside(~columns)[:, None]
    tops = top_of(surface)
    on_ridge = (beside(tops) < tops).sum(axis=0) >= 2
    inner &= ~on_ridge[:, None]
    covering = materials.commonest_material(grid.before[surface], "")
    woods = [each for each in ("spruce_planks", "oak_planks", "dark_oak_planks") if each != covering][:2]
    stream = grid.noise.stream("roof patches")
    for x, y, z in _spots(grid, "roof patch places", inner, 1 + int(columns.sum()) // _ROOF_FOR_EACH_PATCH):
        width, depth = stream.pick(((2, 3), (3, 2), (2, 2), (3, 3)))
        patch = np.zeros(grid.box.size, np.bool_)
        patch[max(0, x - 1) : x - 1 + width, max(0, y - 3) : y + 4, max(0, z - 1) : z - 1 + depth] = True
        grid.swap(patch & inner & ~towards(grid.states != 0, "up"), materials.remade_in(stream.pick(woods)))


def _patch_walls(grid: AgeingGrid, roofs: Mask) -> None:
    """Where plaster has come off, the wall is made good with brick or rubble. Timber walls get boards."""
    walls = grid.of("wall") if grid.parts("wall") else grid.of("building") & ~roofs
    plain = tables.named("*_log", "*_wood", "*glass", "*_door") | (tables.emission() > 0)
    faces = walls & grid.full & alongside(grid.outdoors) & ~plain[grid.states]
    faces &= tables.solid()[grid.states] & ~grid.holding("barrel", "*furnace", "smoker", "crafting_table")
    stream = grid.noise.stream("wall patches")
    ragged = grid.noise.speckle("wall patches")
    for x, y, z in _spots(grid, "wall patch places", faces, 1 + int(faces.sum()) // _WALL_FOR_EACH_PATCH):
        steps = abs(grid.x - x) + abs(grid.y - y) + abs(grid.z - z)
        material = "mud_bricks" if grid.dry else stream.pick(("bricks", "bricks", "mud_bricks", "oak_planks"))
        grid.set(faces & (steps + ragged < 2.4), material)


def _board_windows(grid: AgeingGrid, wood: str) -> None:
    """Fill some windows with planks, and nail boards over them."""
    stream = grid.noise.stream("boards")
    glass = grid.holding("*_pane", "*glass")
    windows = [panes for part in grid.parts("window") if (panes := part & glass).any()]
    for panes in stream.shuffled(windows)[: int(_BOARDED_SHARE * len(windows) + 0.9)]:
        crosswise = (grid.x + grid.y + grid.z) % 2 == stream.integer(0, 1)
        with unless_it_casts_shade(grid):  # a window may be what lights the yard
            grid.set(panes, f"{wood}_planks")
            for side in SIDES:
                outside = towards(panes & crosswise, OPPOSITE[side]) & grid.outdoors & (grid.height > 2)
                grid.add(outside & ~towards(grid.solid, "down"), f"spruce_trapdoor[facing={side},open=true]")


def _prop_walls(grid: AgeingGrid, wood: str) -> None:
    """Lean timbers against the walls, where there is open ground for their feet."""
    walls = grid.of("building") & grid.full & ~grid.of("roof", "window", "door", "chimney")
    used = swollen(swollen(grid.holding("*_door", "barrel", "chest", "*furnace", "crafting_table")))
    plants = grid.own & (grid.states != 0) & ~grid.solid | grid.of("planting") & ~grid.solid
    open_air = (grid.free | plants & ~grid.claims.of_others) & ~used & (grid.height > 0)
    footing = grid.full & (grid.height <= 0)
    heads = {}
    for side in SIDES:
        fits = towards(walls, OPPOSITE[side]) & grid.outdoors
        below, floor = open_air, footing
        for step in range(_PROP_HEIGHT):
            fits &= below & towards(below, "down")
            if step < _PROP_HEIGHT - 1:
                below = towards(towards(below, "down"), side)
                floor = towards(towards(floor, "down"), side)
        heads[side] = fits & towards(towards(floor, "down"), "down")
    anywhere = np.logical_or.reduce(list(heads.values()))
    for x, y, z in _spots(grid, "props", anywhere, grid.noise.stream("prop count").integer(2, 3)):
        with unless_it_casts_shade(grid):
            _rake(grid, (x, y, z), next(side for side in SIDES if heads[side][x, y, z]), wood)


def _rake(grid: AgeingGrid, head: tuple[int, int, int], outward: str, wood: str) -> None:
    """One slanting timber, from the wall down to a stone."""
    dx, _, dz = STEP[outward]
    x, y, z = head
    upper = block(f"{wood}_stairs", facing=OPPOSITE[outward])
    lower = block(f"{wood}_stairs", facing=outward, half="top")
    for step in range(_PROP_HEIGHT):
        last = step == _PROP_HEIGHT - 1
        for level, state in ((y - step, upper), (y - step - 1, block("cobblestone") if last else lower)):
            grid.states[x + step * dx, level, z + step * dz] = state.id
            grid.new_owner[x + step * dx, level, z + step * dz] = -1
