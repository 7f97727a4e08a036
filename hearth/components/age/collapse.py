"""How a building falls: each roof gives way at one place, and the walls crumble in slopes from there."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import block, tables
from hearth.components.age import materials
from hearth.components.age.fabric import Fabric
from hearth.components.age.grids import (
    Ints,
    beneath,
    beside_any,
    distance_from,
    filled_outward,
    share_below,
    top_of,
    towards,
)
from hearth.components.age.roofs import Line, ridge_of, roof_columns, roofing
from hearth.components.age.wear import PAVING
from hearth.environment.hashing import Values
from hearth.environment.masks import beside, spread
from hearth.geometry import OPPOSITE, SIDES
from hearth.geometry.keys import Mask
from hearth.kernel import Stream
from hearth.styles.families import cut_from

#: In blocks: the most that a wall loses, so that a tower is still a tower.
_DEEPEST_BREACH = 11
#: In blocks: how far each kind of part reaches sideways from what bears it.
_WALL_REACH = 3
_FLOOR_REACH = 5
_ROOF_REACH = 10
_UNSUPPORTED = 99
#: In columns: a larger roof has its rafters further apart.
_LARGE_ROOF = 150
#: How sheltered a part of a roof must be to keep its covering, and its rafters.
_COVERED = 0.76
_RAFTERED = 0.25
#: The chance that a piece of furniture on the ground floor is still there, and a door.
_FURNITURE_KEPT = 0.2
_DOOR_KEPT = 0.3


class _Volume(NamedTuple):
    """What stands under one roof."""

    #: The columns of its outer walls, and the y of their top.
    walls: Mask
    eave: int
    ridge: Line | None


class _Damage(NamedTuple):
    """For each column, how badly it is hit."""

    #: The y above which no wall stands, and the y above which no roof does.
    break_line: Values
    roof_line: Values
    #: From 0 at the end where the roof gave way, to 1 at the other.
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
    spruce = tables.named("spruce_*")[fabric.before[roofs]]
    timber = "dark_oak" if 5 * spruce.sum() > spruce.size else "spruce"  # so that rafters show against the roof

    _empty_rooms(fabric, floor)
    posts = tables.logs()[fabric.states] & tables.having("axis", "y")[fabric.states]
    posts &= ~beside_any(posts)  # and not the boards of a timber wall
    line = damage.break_line[:, None] + posts * np.floor(2.5 * fabric.speckle("posts", columns=True))
    fabric.clear(above & ~roofs & ~chimneys & (fabric.y > line))
    rafters = _strip_roofs(fabric, roofs, walls, damage, timber)
    _break_floors(fabric, floors, damage, timber)
    _shed_fittings(fabric, above & ~roofs & ~floors & ~walls & ~chimneys & ~fabric.of("room"), damage)
    reach = np.where(roofs | rafters | chimneys, _ROOF_REACH, np.where(walls, _WALL_REACH, _FLOOR_REACH))
    drop_unsupported(fabric, above | rafters, reach, sloping=roofs & ~rafters)
    _drop_bare_eaves(fabric, roofs | rafters, walls)
    _drop_spindles(fabric, above & ~roofs & ~chimneys & ~fabric.of("stairs"))
    drop_unsupported(fabric, above | rafters, reach, sloping=roofs & ~rafters)
    roughen_tops(fabric, walls)


def _damage(fabric: Fabric, roofs: Mask, walls: Mask, floor: int, severity: float) -> _Damage:
    """Each roof, with the walls under it, falls in its own way."""
    tops = top_of(roofs & fabric.solid)
    wall_tops = top_of(walls)
    parts = roof_columns(fabric, roofs & fabric.solid) or [wall_tops >= 0]
    numbers = np.zeros(tops.shape, np.int64)
    for number, columns in enumerate(parts):
        numbers[columns] = number
    numbers = filled_outward(numbers, np.logical_or.reduce(parts), steps=8)
    outer = (walls & beside_any(fabric.outdoors)).any(axis=1)
    damage = _Damage(np.full(tops.shape, floor + 2.0), np.zeros(tops.shape), np.zeros(tops.shape))
    for number, columns in enumerate(parts):
        area = numbers == number
        own_walls = area & outer if (area & outer).any() else area & (wall_tops >= 0)
        if own_walls.any():
            stream = fabric.stream(f"breach {number}")
            volume = _Volume(own_walls, int(share_below(wall_tops[own_walls], 0.4)), ridge_of(tops, columns))
            for whole, own in zip(damage, _damage_to(fabric, volume, floor, severity, stream), strict=True):
                whole[area] = own[area]
    ragged = 1.2 * fabric.blotches("break line", 2.6)[:, 0]
    return damage._replace(break_line=np.maximum(floor + 1, damage.break_line + ragged))


def _damage_to(fabric: Fabric, volume: _Volume, floor: int, severity: float, stream: Stream) -> _Damage:
    """The end away from the chimney gives way, most at the front, and the wall behind it is notched."""
    along, across = _bearings(fabric, volume, stream)
    columns = np.argwhere(volume.walls).tolist()

    def nearest(wanted_along: float, wanted_across: float) -> Values:
        misses = abs(along - wanted_along) + 0.3 * abs(across - wanted_across)
        x, z = min(columns, key=lambda at: misses[at[0], at[1]])
        return distance_from((x, z), along.shape)

    roofless_from = 0.8 - 0.17 * severity
    from_breach = nearest(0.85 + 0.15 * stream.fraction(), 1)
    lowest = max(floor + stream.integer(0, 1), volume.eave - _DEEPEST_BREACH)
    under_rafters = volume.walls & (along <= roofless_from - 0.22)
    run = max(2.0, float(from_breach[under_rafters].min(initial=_DEEPEST_BREACH)) - 1)
    slope = min(2.4, max(0.8, (volume.eave + 1 - lowest) / run))
    notch = volume.eave - stream.integer(1, 3) - 2 * severity + 1.3 * nearest(1, -1)
    line = np.minimum(lowest + slope * (from_breach - 1).clip(0), notch)
    if volume.ridge:
        roof_line = np.full(along.shape, np.inf)
    elif volume.eave - floor > _DEEPEST_BREACH:  # a tower is open to the sky
        roof_line = np.zeros(along.shape)
    else:  # a pointed roof loses its point
        roof_line = volume.eave + 5 - 3 * along
    return _Damage(
        break_line=np.where(along < 0.2, np.maximum(line, volume.eave + 3), line),
        roof_line=roof_line,
        shelter=1 - (1 - _RAFTERED) * along / roofless_from,
    )


def _bearings(fabric: Fabric, volume: _Volume, stream: Stream) -> tuple[Values, Values]:
    """For each column: from 0 at the end that stands to 1 at the other, and from -1 at the back to 1 at the front."""
    walls = volume.walls
    (west, north), (east, south) = np.argwhere(walls).min(axis=0).tolist(), np.argwhere(walls).max(axis=0).tolist()
    axis = volume.ridge or Line((west, north), (east, north) if east - west > south - north else (west, south))
    along, across = (
        (each - each[walls].min()) / max(1.0, float(np.ptp(each[walls]))) for each in axis.coordinates(walls.shape)
    )
    chimneys = fabric.of("chimney").any(axis=1) & spread(walls, 2)
    entrance = fabric.of("steps").any(axis=1)
    # A chimney at one end holds that end up. Otherwise the end nearer to the entrance is likelier to fall.
    standing_end = 0.2 + 0.6 * stream.fraction()
    if entrance.any():
        standing_end += 0.5 - min(1.0, max(0.0, share_below(along[entrance], 0.5)))
    if chimneys.any() and abs(share_below(along[chimneys], 0.5) - 0.5) > 0.25:
        standing_end = share_below(along[chimneys], 0.5)
    if standing_end > 0.5:
        along = 1 - along
    if share_below(across[entrance], 0.5) < 0.5 if entrance.any() else stream.chance(0.5):
        across = 1 - across
    return along, 2 * across - 1


def _strip_roofs(fabric: Fabric, roofs: Mask, walls: Mask, damage: _Damage, timber: str) -> Mask:
    """Leave the covering at the sheltered end, bare rafters next to it, and nothing beyond. Return the rafters."""
    tops = top_of(roofs & fabric.solid)
    heights = _surface_heights(tops)
    covered = damage.shelter + 0.16 * fabric.blotches("covering", 2.4)[:, 0] > _COVERED
    # A skirt of roof lower down goes with the wall that it hangs on.
    skirts = roofs & beneath(~roofs & beneath(roofs)) & (fabric.y < tops[:, None] - 3)
    fabric.clear(skirts & (fabric.y > damage.break_line[:, None] - 1))
    fabric.clear(roofs & ~skirts & (~covered[:, None] | (fabric.y > damage.roof_line[:, None])))
    fabric.clear(fabric.of("dormer") & ~covered[:, None])

    uphill = _uphill(heights, tops >= 0)
    ridge = (beside(heights).max(axis=0) <= heights) & ((beside(heights) < heights).sum(axis=0) == 2)
    wall_tops = top_of(walls & fabric.solid)
    spacing = 3 if (tops >= 0).sum() > _LARGE_ROOF else 2
    phase = fabric.stream("rafters").integer(0, 1)
    snapped = fabric.speckle("snapped")[:, 0]
    planks = block(f"{timber}_planks").id
    rafters = np.zeros(fabric.box.size, np.bool_)
    for x, z in np.argwhere(~covered & (tops >= 0) & (heights <= damage.roof_line)).tolist():
        side = SIDES[uphill[x, z]]
        row = (x, 0) if side in ("north", "south") else (0, z)
        y = int(heights[x, z])
        if ridge[x, z] and damage.shelter[x, z] > _RAFTERED:
            pieces = {y: block(f"{timber}_slab").id, y - 1: planks}
        elif sum(row) % spacing == phase and damage.shelter[x, z] > _RAFTERED - 0.1 + 0.15 * snapped[row]:
            pieces = _rafter(heights, (x, z), side, f"{timber}_stairs")
            if min(pieces) - wall_tops[x, z] <= 3:  # it sits on the wall
                pieces |= dict.fromkeys(range(wall_tops[x, z] + 1, min(pieces)), planks)
        else:
            continue
        for level, state_id in pieces.items():
            if fabric.states[x, level, z] == 0 and not fabric.claimed[x, level, z]:
                fabric.states[x, level, z] = state_id
                fabric.heir[x, level, z] = fabric.owner[x, tops[x, z], z]
                rafters[x, level, z] = True
    fabric.own |= rafters
    return rafters


def _drop_bare_eaves(fabric: Fabric, roofs: Mask, walls: Mask) -> None:
    """An eave falls with the wall that it overhung, and does not reach on along the gap."""
    overhanging = ~fabric.of("wall", "floor", "plinth").any(axis=1, keepdims=True)
    standing = (walls | fabric.of("porch", "fixture", "chimney")) & fabric.solid
    for _ in range(2):
        standing = standing | beside_any(standing)
        standing |= towards(standing, "up") | towards(standing, "down")
    fabric.clear(roofs & overhanging & ~standing)


def _drop_spindles(fabric: Fabric, cells: Mask) -> None:
    """Break off what would stand on its own, one block thick, for more than three blocks."""
    solid = fabric.solid
    rows = solid | towards(solid, "east") | towards(solid, "west")
    alone = solid & ~beside_any(solid) & ~towards(rows, "north") & ~towards(rows, "south")
    spindly = alone
    for _ in range(3):
        spindly = towards(spindly, "down") & alone
    fabric.clear(cells & spindly)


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
    rotten = floors & (shelter < 0.6) & (fabric.states != 0)
    width, _, depth = (int(floors.any(axis=axes).sum()) for axes in ((1, 2), (0, 2), (0, 1)))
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
