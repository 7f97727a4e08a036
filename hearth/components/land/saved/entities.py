"""The entities of a saved world that are a player's, and the ground that they need."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

import numpy as np

from hearth.blocks import Entity, tables
from hearth.components.land.saved.area_blocks import AreaBlocks
from hearth.components.land.saved.groups import counts, patches
from hearth.environment.masks import spread
from hearth.geometry import Box
from hearth.geometry.box import slices
from hearth.geometry.keys import Mask

_ALWAYS_KEPT = (
    *("*item_frame", "painting", "armor_stand", "*boat", "*_raft", "*minecart", "leash_knot", "end_crystal"),
    *("*_display", "interaction", "mannequin", "villager", "*_golem", "allay", "sniffer", "happy_ghast"),
)
#: What has an owner or a lead without being anyone's to keep.
_PASSING = (
    *("item", "experience_orb", "*arrow", "*potion", "snowball", "egg", "*fireball", "*wind_charge", "llama_spit"),
    *("trader_llama", "skeleton_horse", "area_effect_cloud", "evoker_fangs", "shulker_bullet"),
)
#: Tags that only a player's doing gives a value, in any version from 1.18 on.
_MARKS = (
    *("Owner", "Tame", "Leash", "leash", "Saddle", "SaddleItem", "ChestedHorse", "FromBucket", "Trusting", "Trusted"),
    "NoAI",
)
_LIVESTOCK = (
    *("cow", "mooshroom", "sheep", "pig", "chicken", "rabbit", "goat", "horse", "donkey", "mule", "llama", "camel"),
    *("turtle", "panda", "fox", "frog", "armadillo"),
)
#: In blocks from its middle: the largest painting is four across.
_PAINTING_REACH = 2
#: In columns: the most that fences enclose as a yard, or with animals as a pen. More is a wall round free land.
_LARGEST_YARD = 1024
_LARGEST_PEN = 4096
#: In columns, for a hole that holds animals without a fence.
_LARGEST_PIT = 100


def is_kept(entity: Entity) -> bool:
    data = entity.data
    if any(fnmatchcase(entity.kind, each) for each in _ALWAYS_KEPT) or data.get("CustomName"):
        return True
    if any(fnmatchcase(entity.kind, each) for each in _PASSING):
        return False
    if ":" in entity.kind and "Health" not in data:  # a mod's vehicle or ornament
        return True
    equipment = data.get("equipment")
    saddled = isinstance(equipment, dict) and "saddle" in equipment
    return saddled or any(_is_set(data[mark]) for mark in _MARKS if mark in data)


def _is_set(tag: object) -> bool:
    return bool(tag.size) if isinstance(tag, np.ndarray) else bool(tag)


def kept_entities(blocks: AreaBlocks) -> Mask:
    """The cells that they are in."""
    return _cells(blocks.box, filter(is_kept, blocks.area.volume.entities))


def pens(blocks: AreaBlocks, built: Mask) -> Mask:
    """The surface that fences or walls enclose, and that of a pit with animals in it."""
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
    size, herd = counts(fields), np.bincount(fields.ravel(), animals.ravel())
    edge = np.ones_like(barriers)
    edge[1:-1, 1:-1] = False
    fenced, whole = counts(fields, spread(barriers)) > 0, counts(fields, edge) == 0
    yards = fenced & (whole | (herd > 0)) & (size <= _LARGEST_YARD)
    kept = yards | fenced & whole & (herd > 0) & (size <= _LARGEST_PEN) | whole & (herd > 1) & (size <= _LARGEST_PIT)
    return blocks.cells(kept[fields] & (fields > 0), blocks.tops)


def _cells(box: Box, entities: Iterable[Entity]) -> Mask:
    found = np.zeros(box.size, np.bool_)
    for entity in entities:
        x, y, z = entity.cell
        space = Box(x, y, z, x, y + 1, z).grown(_PAINTING_REACH if entity.kind == "painting" else 0).clipped(box)
        if not space.empty:
            found[slices(space, box)] = True
    return found
