"""What one block does when the game tells it that a neighbour has changed."""

from functools import cache

import numpy as np

from game.blocks import AIR, state
from game.world import plus
from hearth.blocks import UNKNOWN, partners, tables, unsupported
from hearth.geometry import OPPOSITE, STEP, turned
from hearth.geometry.keys import key_of, pos_of

#: Blocks that fail one tick after they lose their support, and not at once.
FAIL_LATER = (
    *("sugar_cane", "cactus", "bamboo", "big_dripleaf_stem", "chorus_*", "scaffolding", "pointed_dripstone"),
    *("kelp", "kelp_plant", "*_vines", "*_vines_plant", "bubble_column"),
)
FALLING = ("sand", "red_sand", "suspicious_sand", "*gravel", "*_concrete_powder", "*anvil", "dragon_egg")
SMOTHERED = ("dirt_path", "farmland")

#: Fixtures look only at the neighbour that changed. Plants, carpets and snow look all round, whichever it was.
_FIXTURES = (
    *("*torch", "*lantern", "ladder", "*_sign", "*_banner", "*_button", "lever", "bell", "*_door", "*cake"),
    *("*_pressure_plate", "tripwire_hook", "cocoa", "*amethyst*", "spore_blossom", "hanging_roots", "*coral*"),
)
_CLINGING = ("vine", "glow_lichen", "sculk_vein")
_NEED_LIGHT = ("wheat", "carrots", "potatoes", "beetroots", "*_crop")
_CROP_LIGHT = 8  # the least
_MUSHROOM_LIGHT = 12  # the most
_NO_LOOT = (
    *("snow", "fire", "*seagrass", "hanging_roots", "small_dripleaf", "bubble_column", "frogspawn", "*coral*"),
    *_CLINGING,
)
_WITHIN_REACH = (*STEP.values(), (1, -1, 0), (-1, -1, 0), (0, -1, 1), (0, -1, -1))


def has_loot(block):
    """Whether it may leave an item when it breaks with no tool. Of two halves, only one does."""
    lesser_half = block.properties.get("half") == "upper" or block.properties.get("part") == "foot"
    return not lesser_half and not block.matches(*_NO_LOOT)


def supported(world, position, block):
    return _stays(block.id, tuple((step, world[plus(position, step)].id) for step in _WITHIN_REACH))


def answer(world, light, position, direction):
    """What a block becomes at once when its neighbour in a direction changes. Air means that it breaks."""
    block, neighbour = world[position], world[plus(position, STEP[direction])]
    if block.matches("chest", "trapped_chest"):
        return _chest(block, direction, neighbour)
    if block.matches("kelp", "kelp_plant") and direction == "up":
        name = "kelp_plant" if neighbour.matches("kelp", "kelp_plant") else "kelp"
        return block if block.name == name else state(name)
    if block.matches(*FAIL_LATER, *FALLING, *SMOTHERED, "*_leaves", "*candle"):
        return block
    if block.matches(*_CLINGING):
        return _clinging(world, position, block, direction)
    if _towards_other_half(block) == STEP[direction]:
        return _half(block, neighbour)
    if block.matches(*_FIXTURES):
        return block if _stays(block.id, ((STEP[direction], neighbour.id),)) else AIR
    if block.properties.get("half") == "upper":
        return _half(block, world[plus(position, STEP["down"])])
    return block if supported(world, position, block) and _suits(light, world, position) else AIR


@cache
def _stays(state_id, neighbours):
    """Hearth's rules take the neighbours that are not given for whatever the block needs."""
    ids = {(0, 0, 0): state_id, **dict(neighbours)}
    read = np.vectorize(lambda key: ids.get(pos_of(key), UNKNOWN), [np.uint16])
    return not unsupported(read, np.array([key_of((0, 0, 0))]))


def _suits(light, world, position):
    if world[position].matches(*_NEED_LIGHT):
        return light.at(position) >= _CROP_LIGHT
    if world[position].matches("red_mushroom", "brown_mushroom"):
        ground = world[plus(position, STEP["down"])]
        return ground.matches("mycelium", "podzol", "*_nylium") or light.at(position) <= _MUSHROOM_LIGHT
    return True


@cache
def _towards_other_half(block):
    found = partners(np.array([key_of((0, 0, 0))]), np.array([block.id]))
    return pos_of(found[0]) if len(found) else None


def _half(block, other):
    which = "part" if "part" in block.properties else "half"
    return block if other.name == block.name and other.properties[which] != block.properties[which] else AIR


def _chest(block, direction, neighbour):
    if neighbour.name != block.name:
        return block.but(type="single") if _joined_side(block) == direction else block
    alike = neighbour.properties["facing"] == block.properties["facing"]
    if block.properties["type"] == "single" and alike and _joined_side(neighbour) == OPPOSITE[direction]:
        return block.but(type="left" if neighbour.properties["type"] == "right" else "right")
    return block


def _joined_side(chest):
    turns = {"left": 1, "right": -1}.get(chest.properties["type"])
    return turns and turned(chest.properties["facing"], turns)


def _clinging(world, position, block, direction):
    """It lets go of each face that no longer holds it, and breaks with the last."""
    faces = [face for face in STEP if block.properties.get(face) == "true"]
    checked = faces if block.name == "vine" and direction != "down" else {direction}.intersection(faces)
    bare = block.but(**dict.fromkeys(faces, "false"))
    lost = [face for face in checked if not supported(world, position, bare.but(**{face: "true"}))]
    return AIR if lost == faces else block.but(**dict.fromkeys(lost, "false"))


@cache
def listens(block):
    """Whether a change next to it can do anything to it."""
    return bool(tables.sensitive()[block.id])
