"""Whether a player can get to a file's beds and rooms, and whether monsters spawn in them."""

from collections.abc import Iterator

import numpy as np

from hearth.blocks import UNKNOWN, BlockVolume, StateIds, block, tables
from hearth.geometry import OPPOSITE, Box, Pos, Region, shifted, turned
from hearth.geometry.box import slices
from hearth.geometry.keys import Mask
from hearth.physics import block_light, sky_light
from hearth.physics.block_use import weighs_down
from hearth.physics.roaming import Entered, Roam
from hearth.rules.files.plant_light import with_unknown_as
from hearth.rules.files.remark import Remark
from hearth.rules.lighting import DAYLIGHT, no_dark_corners, spawning_places
from hearth.rules.walking import USED, accessible

#: How many cells from a blocked door free space is looked for.
_BLOCKAGE_DEPTH = 3
#: How many cells from a bed the signs of a farm are looked for.
_FARM_RANGE = 12
#: Villagers need so many beds to breed or to call an iron golem.
_BEDS_OF_A_FARM = 3
#: A bed in the dark is a fault if monsters spawn within so many cells of it, on its level.
_BEDSIDE = 2
#: A sealed space with so many cells to move in is an arena or a cavern, in which players are meant to start.
_ARENA_CELLS = 20_000


def habitability_remarks(blocks: BlockVolume) -> Iterator[Remark]:
    """Yield remarks on blocked doors, furniture out of reach and dark rooms.

    A file without furniture or doors gets none, since no one is meant to live there.
    """
    furniture = _cells(blocks, tables.named(*USED) & ~tables.having("part", "foot"))
    doors = _cells(blocks, tables.named("*_door") & tables.having("half", "lower"))
    if not furniture and not doors:
        return
    roam = Roam(blocks)
    beds = _beds_for_players(blocks, roam, furniture)
    beyond_reach = _beyond_reach(blocks, roam, furniture)
    yield from _darkness(blocks, roam, beds - beyond_reach)
    yield from _covered_beds(blocks, beds - beyond_reach)

    # After each fault the player is let past it, so that one cause gives one finding.
    for door in doors:
        if side := _blocked_side(blocks, roam, door):
            far_end = _end_not_reached(roam, door, side)
            behind = _now_in_reach(blocks, roam, beyond_reach, roam.enter(far_end)) if far_end else Region()
            beyond_reach -= behind
            yield _blocked_door(blocks, door, side, behind)
    for bed in beds:
        if bed in beyond_reach:
            entered = roam.enter(shifted(bed, "up"))
            nearby = _now_in_reach(blocks, roam, beyond_reach, entered) | Region.of(bed)
            beyond_reach -= nearby
            yield _walled_in(blocks, bed, len(nearby & beds), entered)
    for at in beyond_reach:
        yield Remark(accessible.id, at, f"a player cannot get to use this {blocks.state(at).name}", is_fault=False)


def _covered_beds(blocks: BlockVolume, beds: Region) -> Iterator[Remark]:
    for bed in beds:
        if any(weighs_down()[blocks.state(shifted(half, "up")).id] for half in _halves(blocks, bed)):
            why = f"no one can sleep in this {blocks.state(bed).name}, because a solid block lies on it"
            yield Remark(accessible.id, bed, why, is_fault=True)


def _cells(blocks: BlockVolume, chosen: Mask) -> Region:
    return Region.from_mask(chosen[blocks.states], blocks.box.low)


def _halves(blocks: BlockVolume, head: Pos) -> tuple[Pos, Pos]:
    return head, shifted(head, OPPOSITE[blocks.state(head)["facing"]])


def _only_beds(blocks: BlockVolume, furniture: Region) -> Region:
    return furniture.where(tables.named("*_bed")[blocks.read(furniture.keys)])


def _beyond_reach(blocks: BlockVolume, roam: Roam, furniture: Region) -> Region:
    """Return the furniture that a player cannot reach. A bed counts as reached by either half."""
    if not furniture:
        return furniture
    box = furniture.bounds.grown(1)
    touched = roam.within_reach(box)
    left = furniture.where(~touched[furniture.mask(box)])
    by_foot = [at for at in _only_beds(blocks, left) if touched[tuple(np.subtract(_halves(blocks, at)[1], box.low))]]
    return left - Region.of(by_foot)


def _beds_for_players(blocks: BlockVolume, roam: Roam, furniture: Region) -> Region:
    """Return the beds that a player must be able to reach.

    Those in farms are left out, as farms shut villagers in on purpose, and so are half beds, which builders use as
    ornaments. All are left out if the file has command blocks, which can take a player anywhere.
    """
    if tables.named("*command_block")[blocks.states].any():
        return Region()
    cells = (each.cell for each in blocks.entities if each.kind.endswith("villager"))
    villagers = Region.of(cell for cell in cells if blocks.box.has(cell))
    penned = Region.of(cell for cell in villagers if not roam.cells(Box(*cell, *cell).grown(0, up=1)).any())

    def is_in_farm(bed: Pos) -> bool:
        near = Box(*bed, *bed).grown(_FARM_RANGE)
        states = blocks.dense(near)
        is_worked = villagers & near or _has_farm_machinery(states)
        return bool(penned & near or (is_worked and not tables.named("*_door")[states].any()))

    return Region.of(bed for bed in _only_beds(blocks, furniture) if _has_foot(blocks, bed) and not is_in_farm(bed))


def _has_foot(blocks: BlockVolume, head: Pos) -> bool:
    """Whether a bed is whole. A foot that lies where the file says nothing is assumed to be there."""
    foot = blocks.state(_halves(blocks, head)[1])
    return foot.id == UNKNOWN or (foot.name == blocks.state(head).name and foot["part"] == "foot")


def _has_farm_machinery(states: StateIds) -> bool:
    """Whether some blocks look like a farm saved without its villagers: beds, a hopper, and a fluid or farmland."""
    beds = np.count_nonzero((tables.named("*_bed") & tables.having("part", "head"))[states])
    has_yield = tables.named("water", "lava", "farmland")[states].any()
    return bool(beds >= _BEDS_OF_A_FARM and has_yield and tables.named("hopper")[states].any())


def _blocked_side(blocks: BlockVolume, roam: Roam, door: Pos) -> str | None:
    """Return the side on which a door is blocked, or None.

    A door that is set crosswise in its doorway, so that it looks shut when it is open, is not blocked.
    """
    facing = blocks.state(door)["facing"]
    if all(roam.body_fits(shifted(door, turned(facing, turns))) for turns in (1, -1)):
        return None
    return next((side for side in (facing, OPPOSITE[facing]) if not roam.body_fits(shifted(door, side))), None)


def _now_in_reach(blocks: BlockVolume, roam: Roam, beyond_reach: Region, entered: Entered) -> Region:
    """Return the furniture that came within reach when the player was put in a place."""
    near = beyond_reach & entered.box
    return near - _beyond_reach(blocks, roam, near)


def _walled_in(blocks: BlockVolume, bed: Pos, beds_there: int, entered: Entered) -> Remark:
    if entered.cells >= _ARENA_CELLS:
        why = f"this {blocks.state(bed).name} is in a large sealed space, in which players must be made to start"
        return Remark(accessible.id, bed, why, is_fault=False)
    why = f"a player cannot get to use this {blocks.state(bed).name}"
    if beds_there > 1:
        why += f", or any of the {beds_there:,} beds in the same rooms"
    return Remark(accessible.id, bed, why, is_fault=True)


def _end_not_reached(roam: Roam, door: Pos, side: str) -> Pos | None:
    """The free cell at one end of a blocked doorway, if the player gets only to the other."""
    ends = [end for direction in (side, OPPOSITE[side]) if (end := _first_free_cell(roam, door, direction))]
    beyond = [end for end in ends if not roam.cells(Box(*end, *end)).any()]
    return beyond[0] if len(ends) == 2 and len(beyond) == 1 else None


def _first_free_cell(roam: Roam, cell: Pos, direction: str) -> Pos | None:
    for _ in range(_BLOCKAGE_DEPTH):
        cell = shifted(cell, direction)
        if roam.body_fits(cell):
            return cell
    return None


def _blocked_door(blocks: BlockVolume, door: Pos, side: str, behind: Region) -> Remark:
    """Describe a blocked door. It is only a note if the door leads to nothing or to barrels, as a decoration does."""
    why = f"this door is blocked on its {side} side"
    if wanted := behind.where(~tables.named("barrel")[blocks.read(behind.keys)]):
        why += f", and no other way leads to the {blocks.state(wanted[0]).name} at {wanted[0]}"
    return Remark(accessible.id, door, why, is_fault=bool(wanted))


def _darkness(blocks: BlockVolume, roam: Roam, beds: Region) -> Iterator[Remark]:
    """Yield remarks on places where monsters spawn by day.

    Daylight may come from any side of the file, and any unknown block in it may be a lamp.
    """
    box = blocks.box
    wider = blocks.box.grown(1)
    inner = slices(box, wider)
    unlit = sky_light(blocks, wider)[inner] < DAYLIGHT
    dark = unlit & spawning_places(blocks.dense(wider))[inner] & roam.cells(box)
    if not dark.any():
        return
    unlit &= block_light(with_unknown_as(blocks, box, block("light")), box) == 0
    dark &= unlit
    for bed in beds:
        if unlit[bed] and dark[slices(Box(*bed, *bed).grown(_BEDSIDE, up=0, down=0).clipped(box), box)].any():
            why = f"this {blocks.state(bed).name} stands in the dark, and monsters spawn beside it even by day"
            yield Remark(no_dark_corners.id, bed, why, is_fault=True)
    if cells := Region.from_mask(dark, box.low):
        why = f"is dark enough for monsters to spawn by day; the file has {len(cells):,} such cells of floor"
        yield Remark(no_dark_corners.id, cells[0], why, is_fault=False)
