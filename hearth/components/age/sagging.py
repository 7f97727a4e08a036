"""Roofs that dip along their ridges, by half blocks, and stay closed."""

import numpy as np

from hearth.blocks import State, block, tables
from hearth.blocks.families import cut_from
from hearth.components.age import materials
from hearth.components.age.columns import Ints, at_heights, top_of
from hearth.components.age.grid import AgeingGrid
from hearth.components.age.roofs import Line, ridge_of, roof_blocks, roof_columns
from hearth.components.common.masks import alongside, towards
from hearth.environment.masks import beside
from hearth.geometry.keys import Mask

#: In half blocks: the deepest dip.
_DEEPEST = 4
#: In blocks: the space that stays over any floor.
_HEADROOM = 2
#: Weights of x, y and z in the distance that a lamp is moved, so that it stays in its room.
_LAMP_DISTANCE_WEIGHTS = (3, 1, 3)


def sag(grid: AgeingGrid, amount: float) -> None:
    """Lower the middle of each roof that has a ridge. The eaves and the gables stay."""
    roofs = roof_blocks(grid) & (grid.states != 0)
    tops = top_of(roofs & grid.solid)
    wanted = np.zeros(tops.shape, np.int64)
    for columns in roof_columns(grid, roofs & grid.solid):
        if ridge := ridge_of(tops, columns):
            wanted[columns] = _dip(tops, columns, ridge, amount)[columns]
    stacks = _top_stacks(grid, roofs)
    standing_out = grid.of("dormer", "chimney").any(axis=1)
    wanted[standing_out] = 0
    half_blocks = 2 * tops - at_heights(tables.having("type", "bottom")[grid.states], tops)
    drops = _eased(np.minimum(wanted, _room_to_sink(grid, stacks)), half_blocks, (tops >= 0) & ~standing_out)
    if drops.any():
        lining = materials.commonest_material(grid.states[roofs], "spruce_planks")
        _close_gaps(grid, _lower(grid, stacks, drops), roofs, lining)
        _hang_lamps_again(grid)
        grid.sagged = grid.full & (grid.states != grid.before) & ~grid.outdoors


def _dip(tops: Ints, columns: Mask, ridge: Line, amount: float) -> Ints:
    """In half blocks, how far each column of one roof would sink: most in the middle of its ridge."""
    eave = int(tops[columns].min())
    crest = int(min(tops[ridge.start], tops[ridge.end]))
    along = ridge.coordinates(tops.shape)[0] / ridge.length
    share = (4 * along * (1 - along)).clip(0, 1) * ((tops - eave) / max(1, crest - eave - 1)).clip(0, 1)
    depth = amount * min(_DEEPEST, 1.4 + ridge.length / 6, 0.6 * (crest - eave))
    return np.asarray(np.floor(depth * share * np.sqrt(share) + 0.5), np.int64)


def _top_stacks(grid: AgeingGrid, roofs: Mask) -> Mask:
    """In each column, the unbroken run of roof blocks from the top down, if nothing stands on it."""
    highest = top_of(grid.own & (grid.states != 0))
    stacks: Mask = roofs & (grid.y == highest[:, None])
    while not np.array_equal(grown := stacks | (towards(stacks, "up") & roofs), stacks):
        stacks = grown
    return stacks


def _over_floors(grid: AgeingGrid) -> Mask:
    """The cells that someone standing on a floor or a stair takes up."""
    floors = grid.of("floor", "stairs", "balcony") & grid.solid
    cells = np.zeros(grid.box.size, np.bool_)
    for _ in range(_HEADROOM):
        floors = towards(floors, "down")
        cells |= floors
    return cells


def _room_to_sink(grid: AgeingGrid, stacks: Mask) -> Ints:
    """In half blocks, how far each column can come down before it meets a way, a window or a piece of furniture."""
    structure = grid.own & grid.solid & (~grid.of("floor", "window", "door", "room") | grid.of("light"))
    yielding = ((grid.free | _hanging(grid)) & ~_over_floors(grid)) | structure
    lowest = np.where(stacks.any(axis=1), stacks.argmax(axis=1), 0)
    room = np.zeros(lowest.shape, np.int64)
    open_below = stacks.any(axis=1)
    for step in range(1, _DEEPEST // 2 + 2):
        open_below &= at_heights(yielding, lowest - step)
        room += open_below
    # One block is needed to close the gaps.
    return np.where(stacks.any(axis=1), (2 * room - 1).clip(0, _DEEPEST), 0)


def _eased(drops: Ints, heights: Ints, roofed: Mask) -> Ints:
    """Limit the drops, so that the roof bends smoothly and each column stays above its lower neighbours."""
    fall = heights - beside(heights)
    allowed = np.where(fall > 0, (fall - 1).clip(0, 2), 1)
    for _ in range(_DEEPEST):
        drops = np.minimum(drops, (beside(np.where(roofed, drops, _DEEPEST)) + allowed).min(axis=0))
    return drops


def _lower(grid: AgeingGrid, stacks: Mask, drops: Ints) -> Mask:
    """Move each column's stack down, and return the cells that the stacks now fill or have left."""
    moved = np.zeros(grid.box.size, np.bool_)
    for x, z in np.argwhere(drops > 0).tolist():
        states, new_owners = grid.states[x, :, z], grid.new_owner[x, :, z]
        levels = np.flatnonzero(stacks[x, :, z])
        low, high = int(levels[0]), int(levels[-1])
        stack = states[low : high + 1].tolist()
        whole, half = divmod(int(drops[x, z]), 2)
        if half and (shaved := _half_lower(stack[-1])) is not None:
            stack[-1] = shaved
        elif half:  # a slab or an ornament, which goes down with the block beneath it
            whole += 1 if len(stack) == 1 else 0
            stack = _without_top_half(stack)
        new_owner = int(new_owners[high])
        bottom = low - whole
        states[bottom : high + 1] = stack + [0] * (high + 1 - bottom - len(stack))
        new_owners[bottom : high + 1] = new_owner
        moved[x, bottom : high + 1, z] = True
    return moved


def _half_lower(state_id: int) -> int | None:
    """The slab that a stair or a whole block becomes; None for a block that cannot lose a half."""
    material = materials.material_of(state_id)
    if not material or State.of(state_id).properties.get("type") == "bottom":
        return None
    slab = cut_from(material, "slab")
    return slab.id if slab else None


def _without_top_half(stack: list[int]) -> list[int]:
    """A stack that ends in a slab ends in a whole block of that material, one cell lower."""
    material = materials.material_of(stack[-1])
    if not material:
        return stack
    return [*stack[:-2], block(material).id]


def _close_gaps(grid: AgeingGrid, moved: Mask, roofs: Mask, lining: str) -> None:
    """Make whole every cell under the roof's surface through which air could now pass a lowered block."""
    surface = top_of(grid.solid & (moved | roofs))
    porous = moved & ~grid.full
    gaps = (alongside(porous) | towards(porous, "up")) & ~grid.full & (grid.y < surface[:, None])
    # A crawl space between the roof and a beam would be dark.
    gaps |= towards(gaps | moved, "up") & towards(grid.full, "down") & (grid.y < surface[:, None]) & grid.free
    gaps &= moved | roofs | _hanging(grid) | grid.free
    grid.states[gaps] = block(lining).id
    grid.new_owner[gaps] = np.broadcast_to(at_heights(grid.new_owner, surface)[:, None], gaps.shape)[gaps]
    grid.own |= gaps | moved
    bared = alongside(porous) & grid.full & grid.of("wall") & ~grid.of("dormer") & ~alongside(grid.outdoors)
    grid.set(bared, lining)


def _hanging(grid: AgeingGrid) -> Mask:
    return grid.own & grid.holding("chain", "lantern", "wall_torch")


def _hang_lamps_again(grid: AgeingGrid) -> None:
    """For each lamp that the roof has come down on, hang a lantern at the nearest ceiling that is high enough."""
    lost = grid.own & (tables.emission()[grid.before] > 0) & (grid.states != grid.before)
    ceilings = towards(tables.sturdy("down")[grid.states], "up")
    places = np.argwhere(grid.free & ceilings & ~grid.outdoors & ~_over_floors(grid))
    for lamp in np.argwhere(lost) if len(places) else ():
        x, y, z = places[(np.abs(places - lamp) * _LAMP_DISTANCE_WEIGHTS).sum(axis=1).argmin()].tolist()
        grid.states[x, y, z] = block("lantern[hanging=true]").id
        grid.new_owner[x, y, z] = grid.owner[tuple(lamp)]
