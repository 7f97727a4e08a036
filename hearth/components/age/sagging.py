"""Roofs that dip along their ridges, by half blocks, and stay closed."""

import numpy as np

from hearth.blocks import State, block, tables
from hearth.blocks.families import cut_from
from hearth.components.age import materials
from hearth.components.age.fabric import Fabric
from hearth.components.age.grids import Ints, at_heights, top_of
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


def sag(fabric: Fabric, amount: float) -> None:
    """Lower the middle of each roof that has a ridge. The eaves and the gables stay."""
    roofs = roof_blocks(fabric) & (fabric.states != 0)
    tops = top_of(roofs & fabric.solid)
    wanted = np.zeros(tops.shape, np.int64)
    for columns in roof_columns(fabric, roofs & fabric.solid):
        if ridge := ridge_of(tops, columns):
            wanted[columns] = _dip(tops, columns, ridge, amount)[columns]
    stacks = _top_stacks(fabric, roofs)
    standing_out = fabric.of("dormer", "chimney").any(axis=1)
    wanted[standing_out] = 0
    half_blocks = 2 * tops - at_heights(tables.having("type", "bottom")[fabric.states], tops)
    drops = _eased(np.minimum(wanted, _room_to_sink(fabric, stacks)), half_blocks, (tops >= 0) & ~standing_out)
    if drops.any():
        lining = materials.commonest_material(fabric.states[roofs], "spruce_planks")
        _close_gaps(fabric, _lower(fabric, stacks, drops), roofs, lining)
        _hang_lamps_again(fabric)


def _dip(tops: Ints, columns: Mask, ridge: Line, amount: float) -> Ints:
    """In half blocks, how far each column of one roof would sink: most in the middle of its ridge."""
    eave = int(tops[columns].min())
    crest = int(min(tops[ridge.start], tops[ridge.end]))
    along = ridge.coordinates(tops.shape)[0] / ridge.length
    share = (4 * along * (1 - along)).clip(0, 1) * ((tops - eave) / max(1, crest - eave - 1)).clip(0, 1)
    depth = amount * min(_DEEPEST, 1.4 + ridge.length / 6, 0.6 * (crest - eave))
    return np.asarray(np.floor(depth * share * np.sqrt(share) + 0.5), np.int64)


def _top_stacks(fabric: Fabric, roofs: Mask) -> Mask:
    """In each column, the unbroken run of roof blocks from the top down, if nothing stands on it."""
    highest = top_of(fabric.own & (fabric.states != 0))
    stacks: Mask = roofs & (fabric.y == highest[:, None])
    while not np.array_equal(grown := stacks | (towards(stacks, "up") & roofs), stacks):
        stacks = grown
    return stacks


def _over_floors(fabric: Fabric) -> Mask:
    """The cells that someone standing on a floor or a stair takes up."""
    floors = fabric.of("floor", "stairs", "balcony") & fabric.solid
    cells = np.zeros(fabric.box.size, np.bool_)
    for _ in range(_HEADROOM):
        floors = towards(floors, "down")
        cells |= floors
    return cells


def _room_to_sink(fabric: Fabric, stacks: Mask) -> Ints:
    """In half blocks, how far each column can come down before it meets a way, a window or a piece of furniture."""
    structure = fabric.own & fabric.solid & (~fabric.of("floor", "window", "door", "room") | fabric.of("light"))
    yielding = ((fabric.free | _hanging(fabric)) & ~_over_floors(fabric)) | structure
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


def _lower(fabric: Fabric, stacks: Mask, drops: Ints) -> Mask:
    """Move each column's stack down, and return the cells that the stacks now fill or have left."""
    moved = np.zeros(fabric.box.size, np.bool_)
    for x, z in np.argwhere(drops > 0).tolist():
        states, heirs = fabric.states[x, :, z], fabric.heir[x, :, z]
        levels = np.flatnonzero(stacks[x, :, z])
        low, high = int(levels[0]), int(levels[-1])
        stack = states[low : high + 1].tolist()
        whole, half = divmod(int(drops[x, z]), 2)
        if half and (shaved := _half_lower(stack[-1])) is not None:
            stack[-1] = shaved
        elif half:  # a slab or an ornament, which goes down with the block beneath it
            whole += 1 if len(stack) == 1 else 0
            stack = _without_top_half(stack)
        heir = int(heirs[high])
        bottom = low - whole
        states[bottom : high + 1] = stack + [0] * (high + 1 - bottom - len(stack))
        heirs[bottom : high + 1] = heir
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


def _close_gaps(fabric: Fabric, moved: Mask, roofs: Mask, lining: str) -> None:
    """Make whole every cell under the roof's surface through which air could now pass a lowered block."""
    surface = top_of(fabric.solid & (moved | roofs))
    porous = moved & ~fabric.full
    gaps = (alongside(porous) | towards(porous, "up")) & ~fabric.full & (fabric.y < surface[:, None])
    # A crawl space between the roof and a beam would be dark.
    gaps |= towards(gaps | moved, "up") & towards(fabric.full, "down") & (fabric.y < surface[:, None]) & fabric.free
    gaps &= moved | roofs | _hanging(fabric) | fabric.free
    fabric.states[gaps] = block(lining).id
    fabric.heir[gaps] = np.broadcast_to(at_heights(fabric.heir, surface)[:, None], gaps.shape)[gaps]
    fabric.own |= gaps | moved
    bared = alongside(porous) & fabric.full & fabric.of("wall") & ~fabric.of("dormer") & ~alongside(fabric.outdoors)
    fabric.set(bared, lining)


def _hanging(fabric: Fabric) -> Mask:
    return fabric.own & fabric.holding("chain", "lantern", "wall_torch")


def _hang_lamps_again(fabric: Fabric) -> None:
    """For each lamp that the roof has come down on, hang a lantern at the nearest ceiling that is high enough."""
    lost = fabric.own & (tables.emission()[fabric.before] > 0) & (fabric.states != fabric.before)
    ceilings = towards(tables.sturdy("down")[fabric.states], "up")
    places = np.argwhere(fabric.free & ceilings & ~fabric.outdoors & ~_over_floors(fabric))
    for lamp in np.argwhere(lost) if len(places) else ():
        x, y, z = places[(np.abs(places - lamp) * _LAMP_DISTANCE_WEIGHTS).sum(axis=1).argmin()].tolist()
        fabric.states[x, y, z] = block("lantern[hanging=true]").id
        fabric.heir[x, y, z] = fabric.owner[tuple(lamp)]
