"""Choosing the reader or writer for a file, from its extension in upper or lower case and from its content."""

from dataclasses import replace
from pathlib import Path, PurePath

from nbtlib import Compound

from hearth.formats.encoding.nbt import MAX_UNPACKED_BYTES
from hearth.formats.errors import FormatError
from hearth.formats.format_detection import AXIOM, BEDROCK, MCEDIT, STRUCTURIZE, format_of, root_of
from hearth.formats.format_detection import LITEMATIC as LITEMATIC
from hearth.formats.format_detection import SPONGE as SPONGE
from hearth.formats.format_detection import STRUCTURE as STRUCTURE
from hearth.formats.legacy.states import FLATTENED_VERSION
from hearth.formats.raw_schematic import ONLY_CHANGES, RawSchematic
from hearth.formats.schematics.litematic import FIRST_FLAT_LITEMATIC, decode_litematic, encode_litematic
from hearth.formats.schematics.mcedit import decode_mcedit
from hearth.formats.schematics.sponge import decode_sponge, encode_sponge, sponge_version
from hearth.formats.schematics.structure_file import decode_structure, encode_structure
from hearth.formats.version_guess import LAST_OLD_VERSION, in_true_version

DATA_PACK = ".zip"
#: The formats that can be both written and read, and so can have a companion.
SCHEMATICS = (LITEMATIC, SPONGE, STRUCTURE)

_DECODERS = {LITEMATIC: decode_litematic, SPONGE: decode_sponge, STRUCTURE: decode_structure, MCEDIT: decode_mcedit}
#: The extensions of the files that can be read.
READABLE = tuple(_DECODERS)
_ENCODERS = {LITEMATIC: encode_litematic, STRUCTURE: encode_structure}
_UNREADABLE = {
    **dict.fromkeys((".mcstructure", ".mcworld", ".mcpack", ".mcaddon", ".mctemplate"), BEDROCK),
    ".bp": AXIOM,
    ".blueprint": STRUCTURIZE,
}


def input_format(path: PurePath) -> str:
    extension = path.suffix.lower()
    if extension in _UNREADABLE:
        raise FormatError(_UNREADABLE[extension])
    if extension not in _DECODERS:
        raise FormatError("the name of a schematic must end in .litematic, .schem, .schematic or .nbt")
    return extension


def output_format(path: PurePath) -> str:
    if (extension := path.suffix.lower()) not in (*SCHEMATICS, DATA_PACK):
        raise FormatError(
            f"the name of the output must end in .litematic, .schem, .nbt or .zip, and {str(path)!r} does not; "
            "`hearth build` and `hearth convert` also write .glb"
        )
    return extension


def decode(data: bytes, path: PurePath) -> RawSchematic:
    """Read the bytes of a file with that name, or raise `FormatError`. The content decides which format it is in."""
    extension = input_format(path)
    root = root_of(data)
    extension = format_of(root) or extension
    content = in_true_version(_DECODERS[extension](root), _version_of_format(root, extension))
    return replace(content, only_changes=ONLY_CHANGES in root)


def file_bytes(file: Path) -> bytes:
    """Read a schematic's file, unless it is too large."""
    if file.stat().st_size > MAX_UNPACKED_BYTES:
        raise FormatError(f"{file}: the file is past the limit of {MAX_UNPACKED_BYTES >> 20} MiB")
    return file.read_bytes()


def decode_file(data: bytes, file: PurePath) -> RawSchematic:
    """Like `decode`, but a `FormatError` names the file."""
    try:
        return decode(data, file)
    except FormatError as error:
        raise FormatError(f"{file}: {error}") from error


def encode(content: RawSchematic, path: PurePath, schem_version: int = 3) -> bytes:
    """Encode content in the format that the extension of `path` names."""
    extension = output_format(path)
    return encode_sponge(content, schem_version) if extension == SPONGE else _ENCODERS[extension](content)


def _version_of_format(root: Compound, extension: str) -> int:
    """The data version that the layout of a file implies, or 0."""
    if extension == LITEMATIC and root["Version"] < FIRST_FLAT_LITEMATIC:
        return LAST_OLD_VERSION
    if extension == STRUCTURE and "version" in root:  # until structures got a data version, in 1.11
        return LAST_OLD_VERSION
    if extension == SPONGE and sponge_version(root) == 1:  # as WorldEdit takes it
        return FLATTENED_VERSION
    return 0
