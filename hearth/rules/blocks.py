"""Rules that hold for every block: the game would change, break or spill whatever fails them."""

from collections.abc import Iterator

import numpy as np

from hearth.blocks import UNKNOWN, BlockVolume, State, leaking, neighbour_updates, tables, unpaired, unsupported
from hearth.geometry import Box, Region
from hearth.geometry.keys import KEY_STEP, Keys, Mask, pos_of
from hearth.kernel import Check, Finding, rule
from hearth.kernel.writing.block_updates import PAIRS, SUPPORT, WATER
from hearth.kernel.writing.loose_blocks import FLOATING
from hearth.physics import block_light, floating, sky_light

#: The least light level in which a crop stays.
CROP_LIGHT = 8
#: The most in which a mushroom stays.
MUSHROOM_LIGHT = 12
#: In blocks: how far light spreads.
LIGHT_REACH = 15
CROPS = ("wheat", "carrots", "potatoes", "beetroots", "torchflower_crop", "pitcher_crop")
MUSHROOMS = ("red_mushroom", "brown_mushroom")
#: On these a mushroom stays in any light.
MUSHROOM_BEDS = ("podzol", "mycelium", "*_nylium")


def cells_with(check: Check, chosen: Mask) -> Keys:
    """The cells of a rule's space whose states are chosen in a table."""
    if isinstance(check.space, Box):
        return Region.from_mask(chosen[check.blocks.dense(check.space)], check.space.low).keys
    return check.space.keys[chosen.take(check.blocks.read(check.space.keys))]


@rule("blocks.states", reach=1, everywhere=True)
def shaped(check: Check) -> Iterator[Finding]:
    """Fences, panes, walls, stairs and leaves have the properties that their neighbours give them."""
    keys, ids = neighbour_updates(check.blocks.read, cells_with(check, tables.sensitive()))
    for key, state_id in zip(keys.tolist(), ids.tolist(), strict=True):
        stated = check.blocks.state(pos_of(key))
        due = State.of(state_id)
        wrong = ", ".join(f"{name}={value}" for name, value in due.properties.items() if stated[name] != value)
        yield pos_of(key), f"its neighbours give {due.name} {wrong}"


@rule(PAIRS, reach=1, everywhere=True)
def paired(check: Check) -> Iterator[Finding]:
    """Doors, beds, tall plants and double chests have both halves."""
    yield from unpaired(check.blocks.read, cells_with(check, tables.sensitive()))


@rule(SUPPORT, reach=1, everywhere=True)
def supported(check: Check) -> Iterator[Finding]:
    """Nothing would break, fall or decay."""
    yield from unsupported(check.blocks.read, cells_with(check, tables.sensitive()))


@rule(WATER, reach=1, everywhere=True)
def contained(check: Check) -> Iterator[Finding]:
    """No water or lava would flow."""
    yield from leaking(check.blocks.read, cells_with(check, tables.wet() | tables.named("lava")))


@rule("blocks.growth", reach=LIGHT_REACH, everywhere=True)
def growing(check: Check) -> Iterator[Finding]:
    """Crops have light enough to stay, and mushrooms shade enough."""
    crops = tables.named(*CROPS)
    plants = Region(cells_with(check, crops | tables.named(*MUSHROOMS)))
    if not plants:
        return
    box = plants.bounds.grown(LIGHT_REACH)
    box = box.layers(box.y0, max(box.y1, check.space.bounds.y1))
    light = np.maximum(block_light(check.blocks, box), sky_light(check.blocks, box))[plants.mask(box)]
    ids = check.blocks.read(plants.keys)
    soil = check.blocks.read(plants.keys + KEY_STEP["down"])
    too_bright = ~crops[ids] & (light > MUSHROOM_LIGHT) & ~tables.named(*MUSHROOM_BEDS)[soil]
    for place in np.flatnonzero(too_bright | (crops[ids] & (light < CROP_LIGHT))).tolist():
        yield plants[place], f"{State.of(ids[place]).name} cannot stay in light {light[place]}"


@rule(FLOATING, everywhere=True)
def grounded(check: Check) -> Iterator[Finding]:
    """Every block is joined to the lowest layer, unless it is part of an `airborne` component."""
    box = check.space.bounds
    for group in floating(BlockVolume(box, check.blocks.dense(box))):
        if (check.blocks.read(group.keys) == UNKNOWN).any():  # which counts as whatever its neighbours need
            continue
        # Existing land goes on past the sides of the scene, where it may hold what reaches in.
        at_side = any(x in (box.x0, box.x1) or z in (box.z0, box.z1) for x, _, z in group)
        contracts = [node.contract for node in check.structure.at(*group[0]).chain]
        if not any(contract.airborne or (at_side and contract.existing) for contract in contracts):
            more = f", with {len(group) - 1} more blocks" if len(group) > 1 else ""
            yield group[0], f"{check.blocks.state(group[0]).name} hangs in the air{more}"


@rule("support.solid")
def solid(check: Check) -> Iterator[Finding]:
    """`solid(cells)`: each holds a block that can bear a load on its whole top."""
    for key in cells_with(check, ~tables.sturdy("up")).tolist():
        yield pos_of(key), f"{check.blocks.state(pos_of(key)).name} bears no load"
