"""Brings a building down: its walls, roofs, floors, fittings and furniture."""

import numpy as np

from hearth.blocks import tables
from hearth.components.age.damage import Damage, damage_of
from hearth.components.age.fabric import Fabric
from hearth.components.age.grids import share_below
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


def floor_level(fabric: Fabric) -> int:
    """The y of the floor at the front door. It and all below it stay."""
    built = fabric.of("building").any(axis=1)
    ground = int(share_below(fabric.ground[built].astype(np.float64), 0.5))
    doors = fabric.of("building") & tables.named("*_door")[fabric.before] & (fabric.y > ground)
    lowest_door = int(doors.any(axis=(0, 2)).argmax()) if doors.any() else ground + 1
    return min(lowest_door - 1, ground + 4)


def collapse(fabric: Fabric, severity: float) -> None:
    """Bring down the roofs, the upper floors and much of the walls. A severity is from 0 to 1."""
    floor = floor_level(fabric)
    above = (fabric.of("building", "wall") & (fabric.y > floor)) & ~fabric.of("plinth", *PAVING)
    roofs = roof_blocks(fabric) & above
    floors = fabric.of("floor") & above
    chimneys = fabric.of("chimney")
    walls = fabric.of("wall") & above if fabric.parts("floor") else above & ~roofs
    if not walls.any():
        return
    damage = damage_of(fabric, roofs, walls, floor, severity)
    spruce = tables.named("spruce_*")[fabric.before[roofs]]
    timber = "dark_oak" if 5 * spruce.sum() > spruce.size else "spruce"  # so that rafters show against the roof

    _empty_rooms(fabric, floor)
    posts = tables.logs()[fabric.states] & tables.having("axis", "y")[fabric.states]
    posts &= ~alongside(posts)  # and not the boards of a timber wall
    line = damage.break_line[:, None] + posts * np.floor(2.5 * fabric.speckle("posts", columns=True))
    fabric.clear(above & ~roofs & ~chimneys & (fabric.y > line))
    rafters = strip_roofs(fabric, roofs, walls, damage, timber)
    _break_floors(fabric, floors, damage, timber)
    _shed_fittings(fabric, above & ~roofs & ~floors & ~walls & ~chimneys & ~fabric.of("room"), damage)
    reach = np.where(roofs | rafters | chimneys, _ROOF_REACH, np.where(walls, WALL_REACH, _FLOOR_REACH))
    drop_unsupported(fabric, above | rafters, reach, sloping=roofs & ~rafters)
    drop_bare_eaves(fabric, roofs | rafters, walls)
    drop_spindles(fabric, above & ~roofs & ~chimneys & ~fabric.of("stairs"))
    drop_unsupported(fabric, above | rafters, reach, sloping=roofs & ~rafters)
    roughen_tops(fabric, walls)


def _break_floors(fabric: Fabric, floors: Mask, damage: Damage, timber: str) -> None:
    """Upper floors rot under the open sky, and leave their joists sticking out."""
    shelter = damage.shelter[:, None] + 0.15 * fabric.blotches("floors", 2.5, 3)
    rotten = floors & (shelter < 0.6) & (fabric.states != 0)
    width = floors.any(axis=(1, 2)).sum()
    depth = floors.any(axis=(0, 1)).sum()
    joists = rotten & ((fabric.z if width < depth else fabric.x) % 2 == 0) & (shelter > 0.3)
    fabric.clear(rotten & ~joists)
    fabric.set(joists, f"stripped_{timber}_log[axis={'x' if width < depth else 'z'}]")


def _empty_rooms(fabric: Fabric, floor: int) -> None:
    """Take away most furniture and doors, each whole, with the glass and all that is made of cloth."""
    stream = fabric.stream("furniture")
    for piece in fabric.parts("furniture", "piece", "room", "rug", "light"):
        if piece[:, floor + 4 :].any() or not stream.chance(_FURNITURE_KEPT):
            fabric.clear(piece & fabric.of("building"))
    doors = fabric.holding("*_door") & (fabric.speckle("doors", columns=True) > _DOOR_KEPT)
    glass = fabric.holding("*_pane", "*glass") & (fabric.speckle("glass") > 0.15)
    perishable = fabric.holding("*_carpet", "*_banner", "*_bed", "*_sign", "potted_*", "*candle", "cake")
    # Nobody tends the beds.
    perishable |= fabric.of("planting", "fixture") & ~tables.collides()[fabric.states] & (fabric.speckle("beds") > 0.3)
    fabric.clear(doors | glass | perishable | (fabric.holding("*_wool") & ~fabric.of("wall")))


def _shed_fittings(fabric: Fabric, fittings: Mask, damage: Damage) -> None:
    """Shutters, rails and trim go before the wall that holds them. Flower boxes and awnings go whole."""
    thin = fabric.holding("*_trapdoor", "*_fence", "*_fence_gate", "*_button", "chain", "*_leaves")
    fabric.clear(fittings & thin & (fabric.blotches("fittings", 2, 2) > -0.15) & (fabric.height > 2))
    fabric.clear(fabric.of("planter", "awning"))
    fabric.clear(fittings & (fabric.y > damage.break_line[:, None] - 1) & (fabric.height > 2) & ~fabric.of("stairs"))
