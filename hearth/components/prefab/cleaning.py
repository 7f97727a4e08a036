"""Takes the markers and the hazards out of a file's blocks and their data."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

import numpy as np
from nbtlib import Compound

from hearth.blocks import AIR, UNKNOWN, BlockError, BlockVolume, State, block, parse_state, tables
from hearth.blocks.hazards import DOUBTFUL_BLOCKS, HAZARDS
from hearth.blocks.upgrades import DATA_VERSION
from hearth.formats.encoding.lenient_nbt import text
from hearth.formats.upgrading.rebuilding import Rebuilding
from hearth.formats.upgrading.schematic_file import with_rebuilt_data
from hearth.formats.upgrading.stand_ins import stand_in
from hearth.geometry import Pos

_UNSAFE = (*HAZARDS, *DOUBTFUL_BLOCKS, "moving_piston")
#: These only mark places for the tools that save and place a structure, so their loss needs no notice.
_MARKERS = ("jigsaw", "structure_block", "structure_void", "cave_air", "void_air")
#: Where a hole would show, a harmless block takes the place of an unsafe one.
_HARMLESS = {"lava": "magma_block", "bedrock": "deepslate", "reinforced_deepslate": "deepslate"}
#: The values that keep a sculk shrieker from summoning wardens, and a respawn anchor from exploding.
_DISARMED = {"can_summon": "false", "charges": "0"}
#: For each block, the property that says that it holds an item, and the key of that item in its data.
_HOLDERS = {"lectern": ("has_book", "Book"), "jukebox": ("has_record", "RecordItem")}


def entrance_jigsaws(volume: BlockVolume) -> list[tuple[Pos, str]]:
    """The jigsaws by which a village's street would join the structure, each with the way that it faces."""
    found = []
    for pos, data in _jigsaws(volume).items():
        facing, _, top = volume.state(pos)["orientation"].partition("_")
        if top == "up" and "entrance" in text(data, "name"):
            found.append((pos, facing))
    return found


def cleaned(volume: BlockVolume, keep: Collection[str], left_out: Counter[str]) -> BlockVolume:
    """The volume without markers and hazards, but for the blocks in `keep`. What is lost is counted in `left_out`."""
    volume = volume.with_blocks(
        {pos: _final_state(text(data, "final_state")) for pos, data in _jigsaws(volume).items()}
    )
    safe = np.arange(UNKNOWN + 1, dtype=np.uint16)
    for state_id, count in zip(*np.unique(volume.states, return_counts=True), strict=True):
        state = State.of(state_id)
        if state.name in _MARKERS:
            safe[state_id] = AIR.id
        elif state.name in _UNSAFE and state.name not in keep:
            safe[state_id] = block(_HARMLESS.get(state.name, "air")).id
            in_its_place = f", with {_HARMLESS[state.name]} in its place" if state.name in _HARMLESS else ""
            left_out[f"the block {state.name!r}{in_its_place}"] += int(count)
        elif armed := {key: value for key, value in _DISARMED.items() if state.properties.get(key, value) != value}:
            safe[state_id] = state.but(**armed).id
            left_out[f"the charge of a {state.name}"] += int(count)
    data = {pos: each.nbt(volume.state(pos)) for pos, each in volume.block_entities.items()}
    entities = [each.nbt() for each in volume.entities]
    work = Rebuilding(DATA_VERSION, refused=_UNSAFE, left_out=left_out)
    return _with_true_holders(with_rebuilt_data(replace(volume, states=safe[volume.states]), data, entities, work))


def _jigsaws(volume: BlockVolume) -> dict[Pos, Compound]:
    states = {pos: volume.state(pos) for pos in sorted(volume.block_entities)}
    return {pos: volume.block_entities[pos].nbt(state) for pos, state in states.items() if state.name == "jigsaw"}


def _final_state(written: str) -> State:
    """The block that a jigsaw turns into. It may be named as in an older version, or be a mod's."""
    try:
        name, properties = parse_state(written.partition("{")[0])
    except BlockError:
        return AIR
    return stand_in(name, properties, count=1)


def _with_true_holders(volume: BlockVolume) -> BlockVolume:
    """Empty the lecterns and jukeboxes whose book or record is missing."""
    emptied = {}
    for x, y, z in np.argwhere(tables.named(*_HOLDERS)[volume.states]).tolist():
        state = volume.state((x, y, z))
        flag, key = _HOLDERS[state.name]
        data = volume.block_entities.get((x, y, z))
        if data is None or key not in data.nbt(state):
            emptied[x, y, z] = state.but(**{flag: False})
    return volume.with_blocks(emptied)
