"""Finding the entities of a saved world that belong to a player, and the pens that hold animals."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

import numpy as np

from hearth.blocks import Entity, tables
from hearth.components.common.groups import counts, patches
from hearth.components.land.saved.area_blocks import AreaBlocks
from hearth.environment.masks import spread
from hearth.geometry import Box
from hearth.geometry.box import slices
from hearth.geometry.keys import Mask

_ALWAYS_KEPT = (
    *("*item_frame", "painting", "armor_stand", "*boat", "*_raft", "*minecart", "leash_knot", "end_crystal"),
    *("*_display", "interaction", "mannequin", "villager", "*_golem", "allay", "sniffer", "happy_ghast"),
)
#: Short-lived or wild entities, which can have an owner or a lead without belonging to a player.
_NEVER_OWNED = (
    *("item", "experience_orb", "*arrow", "*potion", "snowball", "egg", "*fireball", "*wind_charge", "llama_spit"),
    *("trader_llama", "skeleton_horse", "area_effect_cloud", "evoker_fangs", "shulker_bullet"),
)
#: NBT tags that have a value only after a player has acted, in any version from 1.18 on.
_PLAYER_TAGS = (
    *("Owner", "Tame", "Leash", "leash", "Saddle", "SaddleItem", "ChestedHorse", "FromBucket", "Trusting", "Trusted"),
    "NoAI",
)
_LIVESTOCK = (
    *("cow", "mooshroom", "sheep", "pig", "chicken", "rabbit", "goat", "horse", "donkey", "mule", "llama", "camel"),
    *("turtle", "panda", "fox", "frog", "armadillo"),
)
#: In blocks from its middle: the largest painting is four across.
_PAINTING_REACH = 2
#: In columns: the most that fences enclose as a yard, or with animals as a pen. More is just walled land.
_LARGEST_YARD = 1024
_LARGEST_PEN = 4096
#: In columns, for a hole that holds animals without a fence.
_LARGEST_PIT = 100


def is_kept(entity: Entity) -> bool:
    """Whether an entity belongs to a player or a village, so that the space around it must not change."""
    data = entity.data
    if any(fnmatchcase(entity.kind, each) for each in _ALWAYS_KEPT) or data.get("CustomName"):
        return True
    if any(fnmatchcase(entity.kind, each) for each in _NEVER_OWNED):
        return False
    if ":" in entity.kind and "Health" not in data:  # a mod's vehicle or ornament
        return True
    equipment = data.get("equipment")
    saddled = isinstance(equipment, dict) and "saddle" in equipment
    return saddled or any(_is_set(data[tag]) for tag in _PLAYER_TAGS if tag in data)


def _is_set(tag: object) -> bool:
    return bool(tag.size) if isinstance(tag, np.ndarray) else bool(tag)


def kept_entities(blocks: AreaBlocks) -> Mask:
    """The cells that the entities for which `is_kept` holds are in."""
    return _cells(blocks.box, filter(is_kept, blocks.area.volume.entities))


def pens(blocks: AreaBlocks, built: Mask) -> Mask:
    """The surface cells that fences or walls enclose, and those of a pit with animals in it."""
    barriers = np.zeros(blocks.tops.shape, np.bool_)
    for layer in (blocks.tops + 1, blocks.tops + 2):
        states = blocks.at(layer)
        barriers |= blocks.at(layer, built) & tables.collides()[states] & ~tables.named("dirt_path", "farmland")[states]
    animals = np.zeros(barriers.shape, np.intp)
    for entity in blocks.area.volume.entities:
        if entity.kind in _LIVESTOCK and blocks.box.has(at := entity.cell):
            x, y, z = np.subtract(at, blocks.box.low)
            animals[x, z] += y >= blocks.tops[x, z]
    fields = patches(~barriers & (blocks.tops >= 0), blocks.tops, tolerance=1)
    size = counts(fields)
    herd = np.bincount(fields.ravel(), animals.ravel())
    edge = np.ones_like(barriers)
    edge[1:-1, 1:-1] = False
    fenced = counts(fields, spread(barriers)) > 0
    enclosed = counts(fields, edge) == 0
    is_yard = fenced & (enclosed | (herd > 0)) & (size <= _LARGEST_YARD)
    is_pen = fenced & enclosed & (herd > 0) & (size <= _LARGEST_PEN)
    is_pit = enclosed & (herd > 1) & (size <= _LARGEST_PIT)
    kept = is_yard | is_pen | is_pit
    return blocks.cells(kept[fields] & (fields > 0), blocks.tops)


def _cells(box: Box, entities: Iterable[Entity]) -> Mask:
    """The cells of a box that some entities take up."""
    cells = np.zeros(box.size, np.bool_)
    for entity in entities:
        x, y, z = entity.cell
        space = Box(x, y, z, x, y + 1, z).grown(_PAINTING_REACH if entity.kind == "painting" else 0).clipped(box)
        if not space.empty:
            cells[slices(space, box)] = True
    return cells
