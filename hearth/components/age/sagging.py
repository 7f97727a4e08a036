"""Roofs that dip along their ridges, by half blocks, and stay closed."""

import numpy as np

from hearth.blocks import State, block, tables
from hearth.components.age import materials
from hearth.components.age.fabric import Fabric
from hearth.components.age.grids import Ints, at_heights, beside_any, top_of, towards
from hearth.components.age.wear import roofing
from hearth.environment.masks import beside
from hearth.geometry.keys import Mask
from hearth.styles.families import cut_from

#: In blocks: the shortest ridge that sags.
_SHORTEST_RIDGE = 5
#: In half blocks: the deepest dip.
_DEEPEST = 4
#: In blocks: the space that stays over any floor.
_HEADROOM = 2


def sag(fabric: Fabric, amount: float) -> None:
    """Lower the middle of each roof that has a ridge. The eaves and the gables stay."""
    roofs = roofing(fabric) & (fabric.states != 0)
    tops = top_of(roofs & fabric.solid)
    wanted = np.zeros(tops.shape, np.int64)
    for roof in fabric.parts("roof") or [roofs]:
        columns = at_heights(roof, tops) & (tops >= 0)
        dormers = at_heights(fabric.of("dormer"), tops) & (tops >= 0)
        wanted = np.maximum(wanted, _dip(tops, columns, columns | dormers, amount))
    stacks = _top_stacks(fabric, roofs)
    drops = _eased(np.minimum(wanted, _room_to_sink(fabric, stacks)), tops >= 0)
    if drops.any():
        lining = materials.commonest_material(fabric.states[roofs], "spruce_planks")
        _close_gaps(fabric, _lower(fabric, stacks, drops), roofs, lining)


def _dip(tops: Ints, own: Mask, covered: Mask, amount: float) -> Ints:
    """In half blocks, how far each column of one roof would sink: most in the middle of its ridge."""
    none = np.zeros(tops.shape, np.int64)
    if own.sum() < 3 * _SHORTEST_RIDGE:
        return none
    heights = np.sort(tops[own])
    eave = int(heights[0])
    crest = int(heights[-_SHORTEST_RIDGE])
    ridge = np.argwhere(own & (tops >= crest))
    apart = ridge[:, None] - ridge
    squares = (apart * apart).sum(axis=2)
    start, end = (ridge[n] for n in np.unravel_index(int(squares.argmax()), squares.shape))
    length = float(np.sqrt(squares.max()))
    if length < _SHORTEST_RIDGE - 1 or crest - eave < 2:
        return none
    x, z = np.indices(tops.shape, np.int64)
    along = ((x - start[0]) * (end[0] - start[0]) + (z - start[1]) * (end[1] - start[1])) / squares.max()
    bow = (4 * along * (1 - along)).clip(0, 1)
    slope = ((tops - eave) / (crest - eave)).clip(0, 1)
    depth = min(_DEEPEST, amount * (1 + length / 4.5), crest - eave + 0.4)
    return np.where(covered, np.floor(depth * bow * slope + 0.4), 0).astype(np.int64)


def _top_stacks(fabric: Fabric, roofs: Mask) -> Mask:
    """In each column, the unbroken run of roof blocks from the top down, if nothing stands on it."""
    highest = top_of(fabric.states != 0)
    stacks = roofs & (fabric.y == highest[:, None])
    while not np.array_equal(grown := stacks | (towards(stacks, "up") & roofs), stacks):
        stacks = grown
    return stacks


def _room_to_sink(fabric: Fabric, stacks: Mask) -> Ints:
    """In half blocks, how far each column can come down before it meets a way, a window or a piece of furniture."""
    structure = fabric.full & fabric.of("wall", "roof", "dormer", "light", "building") & ~fabric.of("floor", "window")
    structure &= ~fabric.of("room") | fabric.of("light")
    hanging = fabric.own & fabric.holding("chain", "lantern")
    floors = fabric.solid & ~hanging & ~fabric.of("light", "roof", "wall") | fabric.of("floor")
    over_floor = np.zeros(fabric.box.size, np.bool_)
    for _ in range(_HEADROOM):
        floors = towards(floors, "down")
        over_floor |= floors
    yielding = ((fabric.free | hanging) & ~over_floor) | structure
    lowest = np.where(stacks.any(axis=1), stacks.argmax(axis=1), 0)
    room = np.zeros(lowest.shape, np.int64)
    open_below = stacks.any(axis=1)
    for step in range(1, _DEEPEST // 2 + 2):
        open_below &= at_heights(yielding, lowest - step)
        room += open_below
    # One block is needed to close the gaps, and another for a lantern that has to move down.
    return np.where(stacks.any(axis=1), (2 * room - 1).clip(0, _DEEPEST), 0)


def _eased(drops: Ints, roofed: Mask) -> Ints:
    """No column sinks more than a block below its neighbours in the roof."""
    for _ in range(_DEEPEST // 2):
        drops = np.minimum(drops, beside(np.where(roofed, drops, _DEEPEST)).min(axis=0) + 2)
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
        _lower_lantern(fabric, x, z, low, bottom)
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
    """A stack that ends in a slab loses it, or if that is all there is, has a whole block in its place."""
    material = materials.material_of(stack[-1])
    if not material:
        return stack
    return stack[:-1] or [block(material).id]


def _lower_lantern(fabric: Fabric, x: int, z: int, old_ceiling: int, ceiling: int) -> None:
    """If a lantern hangs where the roof is about to be, hang it just beneath."""
    states, heirs = fabric.states[x, :, z], fabric.heir[x, :, z]
    for y in range(ceiling, old_ceiling):
        if tables.emission()[states[y]] and states[ceiling - 1] == 0:
            states[ceiling - 1], heirs[ceiling - 1] = states[y], heirs[y]


def _close_gaps(fabric: Fabric, moved: Mask, roofs: Mask, lining: str) -> None:
    """Make whole every cell under the roof's surface through which air could now pass a lowered block."""
    indoors = ~fabric.outdoors & ~tables.collides()[fabric.before]
    hanging = fabric.holding("chain", "lantern")
    over_rooms = (indoors | (hanging & ~beside_any(fabric.outdoors))).any(axis=1, keepdims=True)
    surface = top_of(fabric.solid & (moved | roofs))[:, None]
    porous = moved & ~fabric.full
    gaps = (beside_any(porous) | towards(porous, "up")) & ~fabric.full & over_rooms & (fabric.y < surface)
    for x, y, z in np.argwhere(gaps & hanging).tolist():
        _lower_lantern(fabric, x, z, y + 1, y)
    gaps &= moved | roofs | hanging | fabric.free
    fabric.states[gaps] = block(lining).id
    fabric.heir[gaps] = np.broadcast_to(at_heights(fabric.heir, surface[:, 0])[:, None], gaps.shape)[gaps]
    fabric.own |= gaps | moved
