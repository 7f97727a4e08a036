"""The blocks of Minecraft Java 1.21.1: states, shapes, light, rotation, block entities and neighbour rules.

There are 1,060 blocks and 26,684 states. `AIR` is the state of air. `StateIds` is the type of a `uint16` array of state
ids. `UNKNOWN` is the id one past the last state, and stands for a cell outside the known space.
"""

from hearth.blocks import tables
from hearth.blocks.block_entity import BlockEntity, Item, container, sign
from hearth.blocks.block_entity import block_entity_id as block_entity_id
from hearth.blocks.classes import waterlogged as waterlogged
from hearth.blocks.entity import Entity
from hearth.blocks.neighbours import leaking as leaking
from hearth.blocks.neighbours import neighbour_updates as neighbour_updates
from hearth.blocks.neighbours import partners as partners
from hearth.blocks.neighbours import unpaired as unpaired
from hearth.blocks.neighbours import unsupported as unsupported
from hearth.blocks.registry import UNKNOWN, BlockError, StateIds
from hearth.blocks.state import AIR, State, block
from hearth.blocks.state import parse_state as parse_state
from hearth.blocks.state import transformed as transformed
from hearth.blocks.volume import BlockSource, BlockVolume
from hearth.blocks.volume import Read as Read

# The other names above are for Hearth itself.
__all__ = [
    "AIR",
    "UNKNOWN",
    "BlockEntity",
    "BlockError",
    "BlockSource",
    "BlockVolume",
    "Entity",
    "Item",
    "State",
    "StateIds",
    "block",
    "container",
    "sign",
    "tables",
]
