"""Brings a building down: its walls, roofs, floors, fittings and furniture."""

import numpy as np

from hearth.blocks import tables
from hearth.components.age.columns import share_below
from hearth.components.age.damage import Damage, damage_of
from hearth.components.age.grid import AgeingGrid
from hearth.components.age.rafters import strip_roofs
from hearth.components.age.roofs import roof_blocks
from hearth.components.age.stability import WALL_REACH, drop_bare_eaves, drop_spindles, drop_unsupported, roughen_tops
from hearth.components.age.wear import PAVING
from hearth.components.common.masks import alongside
from hearth.geometry.keys import Mask

#: In blocks: how far a floor, and a roof, reach sideways from what bears them.
_FLOOR_REACH = 5
_ROOF_REACH = 10
#: The chance that a piece of furniture on the ground floor is still there.
_FURNITURE_KEPT = 0.2
_DOOR_KEPT = 0.3


def floor_level(grid: AgeingGrid) -> int:
    """The y of the floor at the front door. It and all below it stay."""
    built = grid.of("building").any(axis=1)
    ground = int(share_below(grid.ground[built].astype(np.float64), 0.5))
    doors = grid.of("building") & tables.named("*_door")[grid.before] & (grid.y > ground)
    lowest_door = int(doors.any(axis=(0, 2)).argmax()) if doors.any() else ground + 1
    return min(lowest_door - 1, ground + 4)


def collapse(grid: AgeingGrid, severity: float) -> None:
    """Bring down the roofs, the upper floors and much of the walls. A severity is from 0 to 1."""
    floor = floor_level(grid)
    above = (grid.of("building", "wall") & (grid.y > floor)) & ~grid.of("plinth", *PAVING)
    roofs = roof_blocks(grid) & above
    floors = grid.of("floor") & above
    chimneys = grid.of("chimney")
    walls = grid.of("wall") & above if grid.parts("floor") else above & ~roofs
    if not walls.any():
        return
    damage = damage_of(grid, roofs, walls, floor, severity)
    spruce = tables.named("spruce_*")[grid.before[roofs]]
    timber = "dark_oak" if 5 * spruce.sum() > spruce.size else "spruce"  # so that rafters show against the roof

    _empty_rooms(grid, floor)
    posts = tables.logs()[grid.states] & tables.having("axis", "y")[grid.states]
    posts &= ~alongside(posts)  # and not the boards of a timber wall
    line = damage.break_line[:, None] + posts * np.floor(2.5 * grid.noise.speckle("posts", columns=True))
    grid.clear(above & ~roofs & ~chimneys & (grid.y > line))
    rafters = strip_roofs(grid, roofs, walls, damage, timber)
    _break_floors(grid, floors, damage, timber)
    _shed_fittings(grid, above & ~roofs & ~floors & ~walls & ~chimneys & ~grid.of("room"), damage)
    reach = np.where(roofs | rafters | chimneys, _ROOF_REACH, np.where(walls, WALL_REACH, _FLOOR_REACH))
    drop_unsupported(grid, above | rafters, reach, sloping=roofs & ~rafters)
    drop_bare_eaves(grid, roofs | rafters, walls)
    drop_spindles(grid, above & ~roofs & ~chimneys & ~grid.of("stairs"))
    drop_unsupported(grid, above | rafters, reach, sloping=roofs & ~rafters)
    roughen_tops(grid, walls)


def _break_floors(grid: AgeingGrid, floors: Mask, damage: Damage, timber: str) -> None:
    """Upper floors rot under the open sky, and leave their joists sticking out."""
    shelter = damage.shelter[:, None] + 0.15 * grid.noise.blotches("floors", 2.5, 3)
    rotten = floors & (shelter < 0.6) & (grid.states != 0)
    width = floors.any(axis=(1, 2)).sum()
    depth = floors.any(axis=(0, 1)).sum()
    joists = rotten & ((grid.z if width < depth else grid.x) % 2 == 0) & (shelter > 0.3)
    grid.clear(rotten & ~joists)
    grid.set(joists, f"stripped_{timber}_log[axis={'x' if width < depth else 'z'}]")


def _empty_rooms(grid: AgeingGrid, floor: int) -> None:
    """Take away most furniture and doors, each whole, with the glass and all that is made of cloth."""
    stream = grid.noise.stream("furniture")
    for piece in grid.parts("furniture", "piece", "room", "rug", "light"):
        if piece[:, floor + 4 :].any() or not stream.chance(_FURNITURE_KEPT):
            grid.clear(piece & grid.of("building"))
    doors = grid.holding("*_door") & (grid.noise.speckle("doors", columns=True) > _DOOR_KEPT)
    glass = grid.holding("*_pane", "*glass") & (grid.noise.speckle("glass") > 0.15)
    perishable = grid.holding("*_carpet", "*_banner", "*_bed", "*_sign", "potted_*", "*candle", "cake")
    # Nobody tends the beds.
    perishable |= grid.of("planting", "fixture") & ~tables.collides()[grid.states] & (grid.noise.speckle("beds") > 0.3)
    grid.clear(doors | glass | perishable | (grid.holding("*_wool") & ~grid.of("wall")))


def _shed_fittings(grid: AgeingGrid, fittings: Mask, damage: Damage) -> None:
    """Shutters, rails and trim go before the wall that holds them. Flower boxes and awnings go whole."""
    thin = grid.holding("*_trapdoor", "*_fence", "*_fence_gate", "*_button", "chain", "*_leaves")
    grid.clear(fittings & thin & (grid.noise.blotches("fittings", 2, 2) > -0.15) & (grid.height > 2))
    grid.clear(grid.of("planter", "awning"))
    grid.clear(fittings & (grid.y > damage.break_line[:, None] - 1) & (grid.height > 2) & ~grid.of("stairs"))
