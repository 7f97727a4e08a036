"""The blocks of Minecraft Java 1.21.1: states, shapes, light, rotation, block entities and neighbour rules."""

from hearth.blocks import tables
from hearth.blocks.block_entity import BlockEntity, Item, block_entity_id, container, sign
from hearth.blocks.classes import waterlogged
from hearth.blocks.entity import Entity
from hearth.blocks.faces import FULL_FACE
from hearth.blocks.neighbours import leaking, neighbour_updates, partners, unpaired, unsupported
from hearth.blocks.registry import UNKNOWN, BlockError, StateIds
from hearth.blocks.state import AIR, State, block, blockstates_equivalent, parse_state, transformed
from hearth.blocks.volume import BlockSource, BlockVolume, Read

__all__ = [
    "AIR",
    "FULL_FACE",
    "UNKNOWN",
    "BlockEntity",
    "BlockError",
    "BlockSource",
    "BlockVolume",
    "Entity",
    "Item",
    "Read",
    "State",
    "StateIds",
    "block",
    "block_entity_id",
    "blockstates_equivalent",
    "container",
    "leaking",
    "neighbour_updates",
    "parse_state",
    "partners",
    "sign",
    "tables",
    "transformed",
    "unpaired",
    "unsupported",
    "waterlogged",
]
