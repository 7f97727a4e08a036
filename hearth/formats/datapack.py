"""A data pack for an unmodded game: the blocks as tiles, and one function that places them."""

import json
import re
import unicodedata
import zlib
from collections import defaultdict
from dataclasses import replace
from itertools import product

from nbtlib import Compound

from hearth.formats.compression import zipped
from hearth.formats.entities import cell_of, shifted_entity
from hearth.formats.errors import FormatError
from hearth.formats.structure import STRUCTURE_BLOCK_SIDE, encode_structure, voids
from hearth.formats.verbatim import Verbatim
from hearth.geometry import Pos

PACK_FORMAT = 48
#: Keeps a function far below the game's default limit of 65,536 commands.
MAX_TILES = 4096

_NAMESPACE, _LONGEST_NAME = "hearth", 64
# The game updates blocks after each tile, which breaks half a bed, or a torch whose wall is yet to come.
# So the next tile starts two cells back, and sets them again together with what they need.
_OVERLAP = 2
_STRIDE = STRUCTURE_BLOCK_SIDE - _OVERLAP


def function_id(name: str) -> str:
    """The pack's function. Only the letters and digits of a name reach a command."""
    letters = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each)).lower()
    plain = "_".join(re.findall("[a-z0-9]+", letters))
    # Names that differ only in what is dropped must not shadow each other.
    if len(plain) > _LONGEST_NAME or not letters.isascii():
        plain = f"{plain[:_LONGEST_NAME] or 'build'}_{zlib.crc32(name.encode(errors='replace')):08x}"
    return f"{_NAMESPACE}:{plain or 'build'}"


def encode_datapack(content: Verbatim) -> bytes:
    """A zip whose function places the low corner where it is run."""
    function, tiles = function_id(content.name), _tiles(content)
    path = function.removeprefix(f"{_NAMESPACE}:")
    # As an object, the description is plain text whatever the name holds.
    pack = {"pack": {"pack_format": PACK_FORMAT, "description": {"text": f"{content.name}: /function {function}"}}}
    members = {
        "pack.mcmeta": json.dumps(pack, indent=1).encode(),
        f"data/{_NAMESPACE}/function/{path}.mcfunction": _commands(function, tiles).encode(),
    }
    for (x, y, z), tile in tiles.items():
        members[f"data/{_NAMESPACE}/structure/{path}/{x}_{y}_{z}.nbt"] = encode_structure(tile)
    return zipped(members)


def _commands(function: str, tiles: dict[Pos, Verbatim]) -> str:
    # `place template` wants the chunks loaded up to one cell past the tile's far corner.
    areas = dict.fromkeys(
        f"~{x} ~{z} ~{x + tile.box.size[0]} ~{z + tile.box.size[2]}" for (x, _, z), tile in tiles.items()
    )
    lines = [
        "# Places the build with its lowest north-west corner where the function is run.",
        *(f"forceload add {area}" for area in areas),
        *(f"place template {function}/{x}_{y}_{z} ~{x} ~{y} ~{z}" for x, y, z in tiles),
        *(f"forceload remove {area}" for area in areas),
    ]
    return "\n".join(lines) + "\n"


def _tiles(content: Verbatim) -> dict[Pos, Verbatim]:
    """The tiles that change anything, by their low corners, from the ground up."""
    xs, ys, zs = starts = [range(0, max(1, side - _OVERLAP), _STRIDE) for side in content.box.size]
    if (count := len(xs) * len(ys) * len(zs)) > MAX_TILES:
        raise FormatError(f"{count:,} tiles are past the limit of {MAX_TILES:,} for a data pack")

    def last_tile(pos: Pos) -> Pos:
        x, y, z = (axis[min(max(n // _STRIDE, 0), len(axis) - 1)] for n, axis in zip(pos, starts, strict=True))
        return x, y, z

    # Where tiles overlap, only the last one placed brings the contents of a chest, or an entity.
    carried: dict[Pos, dict[Pos, Compound]] = defaultdict(dict)
    entities: dict[Pos, list[Compound]] = defaultdict(list)
    for pos, compound in content.block_entities.items():
        x, y, z = low = last_tile(pos)
        carried[low][pos[0] - x, pos[1] - y, pos[2] - z] = compound
    for entity in content.entities:
        x, y, z = low = last_tile(cell_of(entity))
        entities[low].append(shifted_entity(entity, (-x, -y, -z)))

    tiles, void, side = {}, voids(content), STRUCTURE_BLOCK_SIDE
    for y, x, z in product(ys, xs, zs):
        cells = content.cells[x : x + side, y : y + side, z : z + side]
        if entities[x, y, z] or not void[cells].all():
            tiles[x, y, z] = replace(content, cells=cells, block_entities=carried[x, y, z], entities=entities[x, y, z])
    return tiles
