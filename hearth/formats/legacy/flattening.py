"""Upgrading a whole schematic from before 1.13."""

from dataclasses import replace

import numpy as np
from nbtlib import Compound, String

from hearth.blocks import AIR, UNKNOWN, BlockVolume, State, block, block_entity_id
from hearth.blocks.registry import KINDS
from hearth.blocks.upgrades import upgraded
from hearth.formats.encoding.lenient_nbt import id_of
from hearth.formats.legacy.block_entities import absorb, absorbed_kind, block_entity_kind
from hearth.formats.legacy.neighbour_properties import join_neighbours
from hearth.formats.legacy.states import FLATTENED_VERSION, flattened_entry, state_for_properties, with_usable
from hearth.formats.legacy.table import table
from hearth.formats.legacy.upgrader import Upgrader
from hearth.formats.palette import VOID, StatePalette, entry_parts
from hearth.formats.raw_schematic import RawSchematic, tally

#: Properties that no block had before.
_PROPERTIES_SINCE_1_13 = {"waterlogged", "lit", "face", "instrument", "inverted", "unstable"}


def signs_of_age(palette: list[Compound]) -> int:
    """Count the entries that can only be from before 1.13, less those that can only be from 1.13 or later."""
    return sum(_sign_of_age(*entry_parts(entry)) for entry in palette)


def _sign_of_age(name: str, properties: dict[str, str]) -> int:
    state = _as_of_1_13(name, properties)
    if name not in table().states:
        return 0 if state is None else -1
    if state is None or not upgraded(name, properties, 0)[1].keys() <= state.properties.keys():
        return 1
    return -1 if properties.keys() & _PROPERTIES_SINCE_1_13 else 0


def flattened(content: RawSchematic) -> RawSchematic:
    """Upgrade to 1.13.2 content whose palette names blocks in the old way, such as `carpet[color=red]`."""
    # Some tools give the new names to blocks of 1.12.
    old_names = signs_of_age(content.palette) >= 0
    states = [
        (state_for_properties(*parts) if old_names else None) or _as_of_1_13(*parts)
        for parts in map(entry_parts, content.palette)
    ]
    upgrader = Upgrader()
    return with_states(replace(content, entities=list(map(upgrader.entity, content.entities))), states, upgrader)


def with_states(content: RawSchematic, states: list[State | None], upgrader: Upgrader) -> RawSchematic:
    """Upgrade the blocks and block entities, given a state for each palette entry. An entry with None is kept."""
    volume = BlockVolume(content.box, np.array([(state or VOID).id for state in states], np.uint16)[content.cells])
    block_entities = {}
    for pos, tag in content.block_entities.items():
        state = absorb(volume.state(pos), tag)
        volume.states[pos] = state.id
        if _upgrade_in_block(tag, state, upgrader):
            block_entities[pos] = tag
    join_neighbours(volume)

    foreign = np.array([state is None for state in states], np.bool_)
    is_foreign = foreign[content.cells]
    volume.states[is_foreign] = AIR.id
    palette = StatePalette()
    indices = np.zeros(UNKNOWN + 1, np.uint16)
    used = np.flatnonzero(tally(volume.states, UNKNOWN + 1))
    indices[used] = palette.add(flattened_entry(State.of(state_id)) for state_id in used)
    foreign_indices = np.zeros(len(states), np.uint16)
    foreign_indices[foreign] = palette.add(content.palette[index] for index in np.flatnonzero(foreign))
    cells = indices[volume.states]
    cells[is_foreign] = foreign_indices[content.cells[is_foreign]]
    return replace(
        content,
        palette=palette.entries,
        cells=cells,
        data_version=FLATTENED_VERSION,
        block_entities=block_entities,
        losses=content.losses + upgrader.losses(),
    )


def _upgrade_in_block(tag: Compound, state: State, upgrader: Upgrader) -> bool:
    """Upgrade a block entity in place. Return whether its block still has one in 1.13."""
    kind = block_entity_kind(id_of(tag))
    absorbed = absorbed_kind(state)
    if absorbed and (kind == absorbed or "id" not in tag):
        return False
    own_id = block_entity_id(state)
    if own_id and ("id" not in tag or (kind == "chest" and state.name == "trapped_chest")):
        tag["id"] = String(own_id)
    upgrader.block_entity(tag)
    return True


def _as_of_1_13(name: str, properties: dict[str, str]) -> State | None:
    name, properties = upgraded(name, properties, FLATTENED_VERSION)
    return with_usable(block(name), properties) if name in KINDS else None
