"""How a building falls: each roof gives way at one place, and the walls crumble in slopes from there."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import block, tables
from hearth.components.age import materials
from hearth.components.age.fabric import Fabric
from hearth.components.age.grids import (
    Ints,
    at_heights,
    beside_any,
    distance_from,
    filled_outward,
    share_below,
    top_of,
    towards,
)
from hearth.components.age.wear import PAVING, roofing
from hearth.environment.hashing import Values
from hearth.environment.masks import beside, spread
from hearth.geometry import OPPOSITE, SIDES
from hearth.geometry.keys import Mask
from hearth.styles.families import cut_from

#: In blocks: the most that a wall loses, so that a tower is still a tower.
_DEEPEST_BREACH = 11
#: In blocks: how far each kind of part reaches sideways from what bears it.
_WALL_REACH = 3
_FLOOR_REACH = 5
_ROOF_REACH = 8
_UNSUPPORTED = 99
#: The chance that a piece of furniture on the ground floor is still there, and a door.
_FURNITURE_KEPT = 0.2
_DOOR_KEPT = 0.3


class _Damage(NamedTuple):
    """For each column, how badly it is hit."""

    #: The y above which no wall stands.
    break_line: Values
    #: From 0 where the roof gave way to 1 at its far end, less whatever more this roof has lost.
    shelter: Values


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
    roofs = roofing(fabric) & above
    floors = fabric.of("floor") & above
    chimneys = fabric.of("chimney")
    walls = fabric.of("wall") & above if fabric.parts("floor") else above & ~roofs
    if not walls.any():
        return
    damage = _damage(fabric, roofs, walls, floor, severity)
    timber = materials.commonest_wood(fabric.before[fabric.own])

    _empty_rooms(fabric, floor)
    posts = tables.logs()[fabric.states] & tables.having("axis", "y")[fabric.states]
    line = damage.break_line[:, None] + posts * np.floor(3 * fabric.speckle("posts", columns=True))
    fabric.clear(above & ~roofs & ~chimneys & (fabric.y > line))
    rafters = _strip_roofs(fabric, roofs, damage, timber)
    _break_floors(fabric, floors, damage, timber)
    _shed_fittings(fabric, above & ~roofs & ~floors & ~walls & ~chimneys & ~fabric.of("room"), damage)
    reach = np.where(roofs | rafters | chimneys, _ROOF_REACH, np.where(walls, _WALL_REACH, _FLOOR_REACH))
    drop_unsupported(fabric, above | rafters, reach, sloping=roofs & ~rafters)
    roughen_tops(fabric, walls)


def _damage(fabric: Fabric, roofs: Mask, walls: Mask, floor: int, severity: float) -> _Damage:
    """Each roof, with the walls under it, falls in its own way."""
    tops = top_of(roofs)
    parts = [columns for part in fabric.parts("roof") if (columns := at_heights(part, tops) & (tops >= 0)).any()]
    numbers = np.zeros(tops.shape, np.int64)
    for number, columns in enumerate(parts):
        numbers[columns] = number
    numbers = filled_outward(numbers, np.logical_or.reduce([tops < -1, *parts]), steps=8)
    built = fabric.of("building", "wall").any(axis=1)
    wall_tops = top_of(walls)
    break_line = np.full(tops.shape, float(floor + 2))
    shelter = np.zeros(tops.shape)
    for number in range(max(1, len(parts))):
        area = numbers == number
        if (area & (wall_tops >= 0)).any():
            own = _damage_under(fabric, area & built, wall_tops, floor, severity, number)
            break_line[area], shelter[area] = own.break_line[area], own.shelter[area]
    ragged = 1.3 * fabric.blotches("break line", 2.6)[:, 0]
    return _Damage(np.maximum(floor + 1, break_line + ragged), shelter + 0.13 * fabric.blotches("shelter", 2.5)[:, 0])


def _damage_under(fabric: Fabric, area: Mask, wall_tops: Ints, floor: int, severity: float, number: int) -> _Damage:
    """The damage under one roof: a breach far from the chimney, and a smaller one in another wall."""
    stream = fabric.stream(f"breach {number}")
    outer = area & (wall_tops >= 0) & (beside_any(fabric.outdoors) & fabric.of("wall", "building")).any(axis=1)
    outer = outer if outer.any() else area & (wall_tops >= 0)
    columns = np.argwhere(outer).tolist()
    chimneys = np.argwhere(fabric.of("chimney").any(axis=1) & spread(area, 2)).tolist()
    strong_x, strong_z = stream.pick(chimneys or columns)
    x, z = max(columns, key=lambda at: abs(at[0] - strong_x) + abs(at[1] - strong_z) + 5 * stream.fraction())
    distance = distance_from((x, z), area.shape)
    eave = share_below(wall_tops[outer].astype(np.float64), 0.5)
    lowest = max(floor + stream.integer(0, 1), eave - _DEEPEST_BREACH)
    whole_from = max(1.0, share_below(distance[outer], 0.4 + 0.35 * severity))
    slope = min(1.8, max(0.6, (eave - lowest) / whole_from))
    line = lowest + slope * (distance - 1).clip(0) + 1.5 * (distance - whole_from).clip(0)

    midway = [at for at in columns if 0.8 * whole_from < distance[at[0], at[1]] < 1.3 * whole_from]
    if midway:
        x, z = stream.pick(midway)
        line = np.minimum(line, eave - stream.integer(2, 4) + 1.4 * distance_from((x, z), area.shape))
    ranks = np.sort(distance[area]).searchsorted(distance) / int(area.sum())
    return _Damage(line, ranks - 0.22 * severity - 0.12 * stream.fraction())


def _strip_roofs(fabric: Fabric, roofs: Mask, damage: _Damage, timber: str) -> Mask:
    """Leave the covering at the sheltered end, bare rafters next to it, and nothing beyond. Return the rafters."""
    tops = top_of(roofs & fabric.solid)
    covered = (damage.shelter > 0.52)[:, None]
    # A skirt of roof lower down goes with the wall that it hangs on.
    skirts = roofs & (fabric.y < tops[:, None] - 3)
    fabric.clear(skirts & (fabric.y > damage.break_line[:, None] - 1))
    bare = roofs & ~covered & ~skirts
    fabric.clear(bare)
    rafters = np.zeros(fabric.box.size, np.bool_)
    heights = _surface_heights(tops)
    uphill = _uphill(heights, tops >= 0)
    ridge = (beside(heights).max(axis=0) <= heights) & (beside(heights).min(axis=0) < heights)
    phase = fabric.stream("rafters").integer(0, 1)
    stairs = block(f"{timber}_stairs")
    snapped = fabric.speckle("snapped")[:, 0]
    for x, z in np.argwhere(bare.any(axis=1) & (damage.shelter > 0.05) & (tops >= 0)).tolist():
        side = SIDES[uphill[x, z]]
        across = (x, 0) if side in ("north", "south") else (0, z)
        y = int(heights[x, z])
        if ridge[x, z] and damage.shelter[x, z] > 0.2:
            pieces = {y: block(f"{timber}_planks").id}
        elif sum(across) % 2 == phase and damage.shelter[x, z] > 0.05 + 0.3 * snapped[across]:
            pieces = _rafter(heights, (x, z), side, stairs.name)
        else:
            continue
        for level, state_id in pieces.items():
            if fabric.free[x, level, z]:
                fabric.states[x, level, z] = state_id
                fabric.heir[x, level, z] = fabric.owner[x, tops[x, z], z]
                rafters[x, level, z] = True
    fabric.own |= rafters
    return rafters


def _surface_heights(tops: Ints) -> Ints:
    """The y of the roof in each column, without the finials and crests that stand above all their neighbours."""
    return np.minimum(tops, beside(tops).max(axis=0) + 1)


def _uphill(heights: Ints, roofed: Mask) -> Ints:
    """For each column, the index among `SIDES` of the direction in which the roof rises."""
    rises = []
    for side in SIDES:
        ahead = np.where(towards(roofed, side), towards(heights, side) - heights, 0)
        behind = np.where(towards(roofed, OPPOSITE[side]), heights - towards(heights, OPPOSITE[side]), 0)
        rise = (ahead + behind).clip(-2, 2)
        rises.append(2 * rise + beside(rise).sum(axis=0))
    return np.argmax(rises, axis=0).astype(np.int64)


def _rafter(heights: Ints, column: tuple[int, int], uphill: str, stairs: str) -> dict[int, int]:
    """By y, the blocks of a rafter in one column, which reach down to the column before so that they join it."""
    y = int(heights[column])
    before = int(towards(heights, OPPOSITE[uphill], -1)[column])
    planks = block(stairs.replace("stairs", "planks")).id
    if before >= y:
        return {y: planks}
    pieces = {y: block(stairs, facing=uphill).id}
    if before >= y - 3:
        pieces |= dict.fromkeys(range(before + 1, y), planks)
        pieces[before] = block(stairs, facing=OPPOSITE[uphill], half="top").id
    return pieces


def _break_floors(fabric: Fabric, floors: Mask, damage: _Damage, timber: str) -> None:
    """Upper floors rot under the open sky, and leave their joists sticking out."""
    shelter = damage.shelter[:, None] + 0.15 * fabric.blotches("floors", 2.5, 3)
    rotten = floors & (shelter < 0.45) & (fabric.states != 0)
    width, _, depth = (int(floors.any(axis=axes).sum()) for axes in ((1, 2), (0, 2), (0, 1)))
    joists = rotten & ((fabric.z if width < depth else fabric.x) % 2 == 0) & (shelter > 0.15)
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
    cloth = fabric.holding("*_carpet", "*_banner", "*_bed", "*_sign", "potted_*", "*candle", "cake")
    fabric.clear(doors | glass | cloth | (fabric.holding("*_wool") & ~fabric.of("wall")))


def _shed_fittings(fabric: Fabric, fittings: Mask, damage: _Damage) -> None:
    """Shutters, rails and trim go before the wall that holds them. Flower boxes and awnings go whole."""
    thin = fabric.holding("*_trapdoor", "*_fence", "*_fence_gate", "*_button", "chain", "*_leaves")
    fabric.clear(fittings & thin & (fabric.blotches("fittings", 2, 2) > -0.15) & (fabric.height > 2))
    fabric.clear(fabric.of("planter", "awning"))
    fabric.clear(fittings & (fabric.y > damage.break_line[:, None] - 1) & (fabric.height > 2) & ~fabric.of("stairs"))


def drop_unsupported(
    fabric: Fabric, movable: Mask, reach: NDArray[np.int64] | int, sloping: Mask | None = None
) -> None:
    """Take away the movable blocks that are further than their reach, sideways, from a block that stands.

    Blocks join by their faces. Those of `sloping` also join by their lower edges, as the courses of a roof do.
    """
    bearing = tables.collides()[fabric.states] | fabric.holding("*_sign", "*_banner")
    leaves = tables.leaves()[fabric.states]
    candidates = movable & bearing
    span = np.where(bearing & ~movable & ~leaves, 0, _UNSUPPORTED).astype(np.int8)
    span[:, 0][bearing[:, 0]] = 0
    if not (span == 0).any():  # with no land, it stands on its lowest layer
        lowest = int(bearing.any(axis=(0, 2)).argmax())
        span[:, lowest][bearing[:, lowest]] = 0
    while True:
        passed_on = np.where(leaves, np.maximum(span, _WALL_REACH), span)
        sideways = np.minimum.reduce([towards(passed_on, side, _UNSUPPORTED) for side in SIDES])
        best = np.minimum(towards(passed_on, "down", _UNSUPPORTED), sideways + 1)
        best = np.minimum(best, towards(passed_on, "up", _UNSUPPORTED) + 1)
        if sloping is not None:
            best = np.where(sloping, np.minimum(best, towards(sideways, "down", _UNSUPPORTED) + 1), best)
        better = candidates & (best < span) & (best <= reach)
        if not better.any():
            break
        span[better] = best[better]
    fabric.clear(candidates & (span == _UNSUPPORTED))


def roughen_tops(fabric: Fabric, walls: Mask) -> None:
    """Finish the broken tops of walls with stairs and slabs, so that they slope rather than step."""
    standing = walls & fabric.full & ~tables.logs()[fabric.states]
    broken = standing & (towards(fabric.states, "up") == 0) & (towards(fabric.before, "up") != 0)
    broken &= ~towards(fabric.of("window", "door"), "up")
    chance = fabric.speckle("broken tops")
    higher = {side: towards(towards(fabric.full, "up"), side) for side in SIDES}
    lower = {side: towards((fabric.states == 0) & (fabric.before != 0), side) for side in SIDES}
    for x, y, z in np.argwhere(broken).tolist():
        material = materials.broken_form(int(fabric.states[x, y, z]))
        falling = [side for side in SIDES if lower[side][x, y, z] and not higher[side][x, y, z]]
        stairs, slab = cut_from(material, "stairs"), cut_from(material, "slab")
        if stairs and falling and chance[x, y, z] < 0.75:
            fabric.states[x, y, z] = stairs.but(facing=OPPOSITE[falling[0]]).id
        elif slab and chance[x, y, z] < 0.3:
            fabric.states[x, y, z] = slab.id
