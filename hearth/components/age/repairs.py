"""What poor owners do for an old house: patches of other material, boards over windows, and props."""

import numpy as np

from hearth.blocks import block, tables
from hearth.components.age import materials
from hearth.components.age.fabric import Fabric
from hearth.components.age.grids import beneath, top_of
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


def repair(fabric: Fabric, roofs: Mask) -> None:
    """Patch the roofs and walls, board up some windows and prop a wall or two."""
    wood = materials.commonest_wood(fabric.before[fabric.own])
    _patch_roofs(fabric, roofs)
    _patch_walls(fabric, roofs)
    _board_windows(fabric, "oak" if wood != "oak" else "spruce")
    _prop_walls(fabric, "spruce" if wood != "spruce" else "oak")


def _spots(fabric: Fabric, purpose: str, cells: Mask, count: int) -> list[tuple[int, int, int]]:
    """Up to so many of some cells, well apart."""
    spots: list[tuple[int, int, int]] = []
    for x, y, z in fabric.stream(purpose).shuffled(np.argwhere(cells).tolist()):
        if len(spots) == count:
            break
        if all(abs(x - a) + abs(y - b) + abs(z - c) >= _SPACING for a, b, c in spots):
            spots.append((x, y, z))
    return spots


def _patch_roofs(fabric: Fabric, roofs: Mask) -> None:
    """Lay squares of boards on the slopes, away from the edges."""
    surface = roofs & fabric.solid & ~beneath(fabric.solid)
    columns = columns_with(surface)
    inner = surface & ~alongside(~columns)[:, None]
    tops = top_of(surface)
    on_ridge = (beside(tops) < tops).sum(axis=0) >= 2
    inner &= ~on_ridge[:, None]
    covering = materials.commonest_material(fabric.before[surface], "")
    woods = [each for each in ("spruce_planks", "oak_planks", "dark_oak_planks") if each != covering][:2]
    stream = fabric.stream("roof patches")
    for x, y, z in _spots(fabric, "roof patch places", inner, 1 + int(columns.sum()) // _ROOF_FOR_EACH_PATCH):
        width, depth = stream.pick(((2, 3), (3, 2), (2, 2), (3, 3)))
        patch = np.zeros(fabric.box.size, np.bool_)
        patch[max(0, x - 1) : x - 1 + width, max(0, y - 3) : y + 4, max(0, z - 1) : z - 1 + depth] = True
        fabric.swap(patch & inner & ~towards(fabric.states != 0, "up"), materials.remade_in(stream.pick(woods)))


def _patch_walls(fabric: Fabric, roofs: Mask) -> None:
    """Where plaster has come off, the wall is made good with brick or rubble. Timber walls get boards."""
    walls = fabric.of("wall") if fabric.parts("wall") else fabric.of("building") & ~roofs
    plain = tables.named("*_log", "*_wood", "*glass", "*_door") | (tables.emission() > 0)
    faces = walls & fabric.full & alongside(fabric.outdoors) & ~plain[fabric.states]
    faces &= tables.solid()[fabric.states] & ~fabric.holding("barrel", "*furnace", "smoker", "crafting_table")
    stream = fabric.stream("wall patches")
    ragged = fabric.speckle("wall patches")
    for x, y, z in _spots(fabric, "wall patch places", faces, 1 + int(faces.sum()) // _WALL_FOR_EACH_PATCH):
        steps = abs(fabric.x - x) + abs(fabric.y - y) + abs(fabric.z - z)
        material = "mud_bricks" if fabric.dry else stream.pick(("bricks", "bricks", "mud_bricks", "oak_planks"))
        fabric.set(faces & (steps + ragged < 2.4), material)


def _board_windows(fabric: Fabric, wood: str) -> None:
    """Fill some windows with planks, and nail boards over them."""
    stream = fabric.stream("boards")
    glass = fabric.holding("*_pane", "*glass")
    windows = [panes for part in fabric.parts("window") if (panes := part & glass).any()]
    for panes in stream.shuffled(windows)[: int(_BOARDED_SHARE * len(windows) + 0.9)]:
        crosswise = (fabric.x + fabric.y + fabric.z) % 2 == stream.integer(0, 1)
        with fabric.unless_it_casts_shade():  # a window may be what lights the yard
            fabric.set(panes, f"{wood}_planks")
            for side in SIDES:
                outside = towards(panes & crosswise, OPPOSITE[side]) & fabric.outdoors & (fabric.height > 2)
                fabric.add(outside & ~towards(fabric.solid, "down"), f"spruce_trapdoor[facing={side},open=true]")


def _prop_walls(fabric: Fabric, wood: str) -> None:
    """Lean timbers against the walls, where there is open ground for their feet."""
    walls = fabric.of("building") & fabric.full & ~fabric.of("roof", "window", "door", "chimney")
    used = swollen(swollen(fabric.holding("*_door", "barrel", "chest", "*furnace", "crafting_table")))
    plants = fabric.own & (fabric.states != 0) & ~fabric.solid | fabric.of("planting") & ~fabric.solid
    open_air = (fabric.free | plants & ~fabric.claimed) & ~used & (fabric.height > 0)
    footing = fabric.full & (fabric.height <= 0)
    heads = {}
    for side in SIDES:
        fits = towards(walls, OPPOSITE[side]) & fabric.outdoors
        below, floor = open_air, footing
        for step in range(_PROP_HEIGHT):
            fits &= below & towards(below, "down")
            if step < _PROP_HEIGHT - 1:
                below = towards(towards(below, "down"), side)
                floor = towards(towards(floor, "down"), side)
        heads[side] = fits & towards(towards(floor, "down"), "down")
    anywhere = np.logical_or.reduce(list(heads.values()))
    for x, y, z in _spots(fabric, "props", anywhere, fabric.stream("prop count").integer(2, 3)):
        with fabric.unless_it_casts_shade():
            _rake(fabric, (x, y, z), next(side for side in SIDES if heads[side][x, y, z]), wood)


def _rake(fabric: Fabric, head: tuple[int, int, int], outward: str, wood: str) -> None:
    """One slanting timber, from the wall down to a stone."""
    dx, _, dz = STEP[outward]
    x, y, z = head
    upper = block(f"{wood}_stairs", facing=OPPOSITE[outward])
    lower = block(f"{wood}_stairs", facing=outward, half="top")
    for step in range(_PROP_HEIGHT):
        last = step == _PROP_HEIGHT - 1
        for level, state in ((y - step, upper), (y - step - 1, block("cobblestone") if last else lower)):
            fabric.states[x + step * dx, level, z + step * dz] = state.id
            fabric.heir[x + step * dx, level, z + step * dz] = -1
