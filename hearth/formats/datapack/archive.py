"""Assembling a data pack's zip file."""

import hashlib
import json
import re
import unicodedata
from math import ceil, prod
from typing import NamedTuple

import numpy as np

from hearth.blocks import UNKNOWN, BlockVolume
from hearth.formats.datapack.passes import passes_anywhere, passes_over
from hearth.formats.datapack.script import NAMESPACE, Script, Target
from hearth.formats.datapack.templates import TILE_SIDE, Templates
from hearth.formats.encoding.compression import zipped
from hearth.formats.errors import FormatError
from hearth.formats.palette import VOID, nearest_state, renamed
from hearth.formats.raw_schematic import RawSchematic
from hearth.geometry import Region

#: The pack format of 1.21.1.
PACK_FORMAT = 48
#: The game upgrades structures itself, so a pack claims every later format too.
_LAST_PACK_FORMAT = 9999
#: Holds the `Script`, from which the gate can tell that a pack's functions are Hearth's own.
SCRIPT_FILE = "hearth.json"
MAX_TILES = 4096

_LONGEST_NAME = 48  # characters
_DIGITS_IN_ID = 8


class Pack(NamedTuple):
    data: bytes
    #: The id of the function that a player runs.
    function: str


def pack_of(
    content: RawSchematic,
    *,
    over: BlockVolume | None = None,
    key: str | None = None,
    target: Target | None = None,
    undoing: bool = False,
    whole: bool = False,
) -> Pack:
    """Build a data pack that places `content`. Cells of structure void are left untouched.

    `over` is what those cells hold beforehand. With it only the cells that differ are set, unless `whole` is true.
    `key` identifies a build that can be undone: the pack that is `undoing` it must get the same key.
    """
    tiles = prod(ceil(side / TILE_SIDE) for side in content.box.size)
    if tiles > MAX_TILES:
        raise FormatError(f"{tiles:,} tiles are past the limit of {MAX_TILES:,} for a data pack")
    ids = np.array([nearest_state(renamed(entry))[0] for entry in content.modern_palette()], np.uint16)[content.cells]
    listed = Region.from_mask(ids != VOID.id, (0, 0, 0))
    ids[ids == VOID.id] = UNKNOWN
    new = BlockVolume(content.box, ids, outside=UNKNOWN)
    passes = passes_anywhere(new, listed) if over is None else passes_over(over, new, listed, whole)
    templates = Templates(content, new, () if over is None else over.block_entities)
    first = templates.for_passes(passes.first)
    later = templates.for_passes(passes.later) + templates.for_entities()
    digits = _short_hash(repr((key, first, later)).encode(), *templates.files)
    name = _function_name(content.name, digits, undoing)
    script = Script(
        name=name, key=key or digits, undoing=undoing, target=target, size=content.box.size, first=first, later=later
    )
    members = {
        "pack.mcmeta": _metadata(f"{content.name}: /function {script.function}"),
        SCRIPT_FILE: script.to_json(),
        **script.files(),
        **{f"data/{NAMESPACE}/structure/{name}/{n}.nbt": file for n, file in enumerate(templates.files)},
    }
    return Pack(zipped(members), script.function)


def _function_name(name: str, content: str, undoing: bool) -> str:
    """Make a function id from the letters and digits of `name`, with a hash of `name` and `content` appended."""
    letters = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    plain = "_".join(re.findall("[a-z0-9]+", letters.lower()))[:_LONGEST_NAME] or "build"
    digits = _short_hash(content.encode(), name.encode(errors="surrogatepass"))[:_DIGITS_IN_ID]
    return f"{plain}_undo_{digits}" if undoing else f"{plain}_{digits}"


def _short_hash(*parts: bytes) -> str:
    return hashlib.blake2b(b"".join(parts), digest_size=8).hexdigest()


def _metadata(description: str) -> bytes:
    """Encode pack.mcmeta. Versions before 1.21.9 read the first two format fields, and later ones need all four."""
    pack = {
        "pack_format": PACK_FORMAT,
        "supported_formats": [PACK_FORMAT, _LAST_PACK_FORMAT],
        "min_format": PACK_FORMAT,
        "max_format": _LAST_PACK_FORMAT,
        "description": {"text": description},  # as an object it is plain text, whatever the name holds
    }
    return json.dumps({"pack": pack}, indent=1).encode()
