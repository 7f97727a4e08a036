"""Choosing a format by a file's extension, in upper or lower case."""

from dataclasses import replace
from pathlib import PurePath

from nbtlib import Compound

from hearth.formats.errors import FormatError
from hearth.formats.litematic import decode_litematic, encode_litematic
from hearth.formats.nbt import read_nbt
from hearth.formats.sponge import decode_sponge, encode_sponge
from hearth.formats.structure import BLOCKS, decode_structure, encode_structure
from hearth.formats.verbatim import ONLY_CHANGES, Verbatim

LITEMATIC, SPONGE, STRUCTURE, DATA_PACK = ".litematic", ".schem", ".nbt", ".zip"

_DECODERS = {LITEMATIC: decode_litematic, SPONGE: decode_sponge, STRUCTURE: decode_structure}
_ENCODERS = {LITEMATIC: encode_litematic, STRUCTURE: encode_structure}
#: The formats that can be read, and so can have a companion.
SCHEMATICS = tuple(_DECODERS)
#: A key that only the root of that format has.
_MARKS = {"Regions": LITEMATIC, "Schematic": SPONGE, "BlockData": SPONGE, "Width": SPONGE, "blocks": STRUCTURE}
_BEDROCK = "this is a file of Bedrock Edition, and Hearth reads only Java Edition's"
_BEDROCK_EXTENSIONS = (".mcstructure", ".mcworld", ".mcpack", ".mctemplate")
_BEDROCK_MARK = b"\x0e\x00format_version"  # a name with its length in little-endian order
_LEGACY = "this is an MCEdit schematic from before 1.13; load it in WorldEdit and save it as .schem"


def input_format(path: PurePath) -> str:
    extension = path.suffix.lower()
    if extension in _BEDROCK_EXTENSIONS:
        raise FormatError(_BEDROCK)
    if extension == ".schematic":
        raise FormatError(_LEGACY)
    if extension not in _DECODERS:
        raise FormatError("the name of a schematic must end in .litematic, .schem or .nbt")
    return extension


def output_format(path: PurePath) -> str:
    if (extension := path.suffix.lower()) not in (*SCHEMATICS, DATA_PACK):
        raise FormatError(
            f"the name of the output must end in .litematic, .schem, .nbt or .zip, and {str(path)!r} does not; "
            "`hearth build` and `hearth convert` also write .glb"
        )
    return extension


def decode(data: bytes, path: PurePath) -> Verbatim:
    """Read the bytes of a file with that name, or raise `FormatError`."""
    extension = input_format(path)
    if _BEDROCK_MARK in data[:64]:
        raise FormatError(_BEDROCK)
    root = read_nbt(data, BLOCKS)
    _check_kind(root, extension)
    return replace(_DECODERS[extension](root), only_changes=ONLY_CHANGES in root)


def encode(content: Verbatim, path: PurePath, sponge_version: int = 3) -> bytes:
    """The bytes for a schematic with that name."""
    extension = output_format(path)
    return encode_sponge(content, sponge_version) if extension == SPONGE else _ENCODERS[extension](content)


def _check_kind(root: Compound, extension: str) -> None:
    if "Materials" in root:
        raise FormatError(_LEGACY)
    found = [kind for mark, kind in _MARKS.items() if mark in root]
    if found and extension not in found:
        raise FormatError(f"its content is that of a {found[0]} file, not a {extension} file; rename it")
