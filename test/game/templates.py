"""Structure files, and how /place template sets one down."""

import gzip
import io
from typing import NamedTuple

import nbtlib

from game import needs, water
from game.blocks import Block, entry_text, loaded, state
from game.level import DIRECTIONS
from game.world import Entity, plus
from hearth.blocks import State, block_entity_id, tables
from hearth.geometry import OPPOSITE, SIDES, STEP


class Cell(NamedTuple):
    position: tuple
    block: Block
    nbt: dict | None = None


class Template(NamedTuple):
    size: tuple
    cells: list
    #: The position and the NBT of each.
    entities: tuple = ()


def read_template(data, game_version):
    root = nbtlib.File.parse(io.BytesIO(gzip.decompress(data)))
    palette = [loaded(entry_text(entry), root["DataVersion"], game_version) for entry in root["palette"]]
    cells = [Cell(tuple(map(int, each["pos"])), palette[each["state"]], each.get("nbt")) for each in root["blocks"]]
    entities = tuple((each["pos"].unpack(), each["nbt"]) for each in root.get("entities", ()))
    return Template(tuple(map(int, root["size"])), cells, entities)


def place(level, template, corner):
    """Structure void is a block like any other here: only a cell that is left out keeps what it has."""
    world = level.world
    placed, sources, dry = {}, set(), []
    for offset, block, nbt in sorted(template.cells, key=_order):
        position = plus(corner, offset)
        was_source = water.is_source(world[position])
        if not world.box.y0 <= position[1] <= world.box.y1 or not _set(level, position, block, nbt):
            continue
        placed[position] = None
        if water.is_source(block):
            sources.add(position)
        elif water.soaked(block) is not block:
            if was_source:
                level.set_block(position, water.soaked(block))
            else:
                dry.append(position)
    _soak(level, dry, sources)
    _check_edges(level, placed)
    _check_each(level, placed)
    level.reshape()
    world.entities += [Entity.of(nbt, plus(corner, offset)) for offset, nbt in template.entities]


def _order(cell):
    """Full cubes, then other blocks, then those with NBT; each from the bottom up."""
    x, y, z = cell.position
    if cell.nbt is not None:
        return 2, y, x, z
    return 0 if tables.full_cube()[cell.block.id] else 1, y, x, z


def _set(level, position, block, nbt):
    if nbt is None:
        return level.set_block(position, block)
    level.world.block_entities.pop(position, None)
    level.set_block(position, state("barrier"), tell_neighbours=False)
    changed = level.set_block(position, block)
    if block_entity_id(State.of(level.world[position].id)):
        level.world.block_entities[position] = nbt
    return changed


def _soak(level, dry, own_sources):
    """A source beside or above a new block fills it, unless the template set that source. Then it is one itself."""
    world = level.world

    def touches_source(position):
        around = (plus(position, STEP[direction]) for direction in ("up", *SIDES))
        return any(water.is_source(world[each]) and each not in own_sources for each in around)

    while reached := set(filter(touches_source, dry)):
        for position in sorted(reached):
            level.set_block(position, water.soaked(world[position]))
        dry = [position for position in dry if position not in reached]


def _check_edges(level, placed):
    """On both sides of each outer face of what was set. A block that fails here vanishes with no loot."""
    for position in placed:
        for direction in DIRECTIONS:
            if (outside := plus(position, STEP[direction])) not in placed:
                level.set_block(position, level.answer(position, direction))
                level.set_block(outside, level.answer(outside, OPPOSITE[direction]))


def _check_each(level, placed):
    """Against all its neighbours, with no loot and no word to them."""
    for position in placed:
        if needs.listens(level.world[position]):
            for direction in DIRECTIONS:
                level.set_block(position, level.answer(position, direction), tell_neighbours=False)
