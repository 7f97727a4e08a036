"""Litematica's two ways of pasting, with pasteReplaceBehavior set to All and every other setting at its default."""

import math
from typing import NamedTuple

import nbtlib
import numpy as np

from game.blocks import AIR, PALETTE, VOID, entry_text, loaded
from game.world import Entity, numbers, plus


class _Region(NamedTuple):
    """In the coordinates of the world."""

    low: tuple
    cells: np.ndarray
    block_entities: dict
    entities: list


def paste_in_single_player(world, path, origin):
    """The mod writes each cell but structure void straight into the world, and sends no updates."""
    for region in _regions(path, origin, world.version):
        world.overwrite(region.low, region.cells, region.cells != VOID.number)
        world.block_entities |= region.block_entities
        world.entities += region.entities


def paste_by_commands(world, path, origin):
    """On a server the mod copies its preview, where void has left air, with commands that carry no NBT."""
    regions = list(_regions(path, origin, world.version))
    preview = world.copy()
    for region in regions:
        preview.window(region.low, region.cells.shape)[...] = AIR.number
    for region in regions:
        np.copyto(preview.window(region.low, region.cells.shape), region.cells, where=region.cells != VOID.number)
    is_air = np.array([each.matches("air", "cave_air", "void_air") for each in PALETTE])
    for region in regions:
        wanted, found = (each.window(region.low, region.cells.shape) for each in (preview, world))
        world.overwrite(region.low, wanted, (wanted != found) & ~(is_air[wanted] & is_air[found]))
        world.entities += [Entity(each.kind, each.position) for each in region.entities]


def _regions(path, origin, game_version):
    root = nbtlib.load(path)
    assert 1 <= root["Version"] <= 7
    for region in root["Regions"].values():
        anchor, size = plus(origin, _xyz(region["Position"])), _xyz(region["Size"])
        low = plus(anchor, [min(length + 1, 0) for length in size])
        texts = map(entry_text, region["BlockStatePalette"])
        palette = numbers(loaded(text, root["MinecraftDataVersion"], game_version) for text in texts)
        assert palette[0] == AIR.number, "the mod keeps the first place of a palette for air"
        yield _Region(
            low,
            palette[_places(region["BlockStates"], len(palette), *map(abs, size))],
            {plus(low, _xyz(each)): each for each in region.get("TileEntities", ())},
            [Entity.of(each, plus(anchor, each["Pos"].unpack())) for each in region.get("Entities", ())],
        )


def _places(longs, palette_length, width, height, depth):
    """The cells are one stream of bits, lowest first."""
    bits, count = max(2, (palette_length - 1).bit_length()), width * height * depth
    assert len(longs) == math.ceil(count * bits / 64)
    stream = np.unpackbits(np.asarray(longs).astype("<i8").view(np.uint8), bitorder="little")
    places = stream[: count * bits].reshape(count, bits) @ (1 << np.arange(bits, dtype=np.uint16))
    return places.reshape(height, depth, width).transpose(2, 0, 1)


def _xyz(compound):
    return tuple(int(compound[axis]) for axis in "xyz")
