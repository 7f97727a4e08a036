"""Telling a file's format from its content, and naming the formats that cannot be read."""

from nbtlib import ByteArray, Compound

from hearth.formats.encoding.nbt import read_nbt
from hearth.formats.errors import FormatError
from hearth.formats.schematics.structure_file import BLOCKS

LITEMATIC = ".litematic"
SPONGE = ".schem"
STRUCTURE = ".nbt"
MCEDIT = ".schematic"

BEDROCK = "this is a file of Bedrock Edition, and Hearth reads only Java Edition's"
AXIOM = "this is a blueprint of Axiom; export it from there as .schem"
STRUCTURIZE = "this is a blueprint of Structurize or MineColonies; place it in a world, and save that as .schem or .nbt"

_WEB_PAGE = "this is a web page, not a schematic; download the file again"
#: How other kinds of file begin, in lower case.
_BEGINNINGS = {
    b"\x0a\xe5\xbb\x36": AXIOM,
    b"pk\x03\x04": "this is a zip archive; unpack it, and give the schematic that is in it",
    b"rar!": "this is a RAR archive; unpack it, and give the schematic that is in it",
    b"7z\xbc\xaf": "this is a 7z archive; unpack it, and give the schematic that is in it",
    b"<!doctype": _WEB_PAGE,
    b"<html": _WEB_PAGE,
    b"version https://git-lfs": "this is a Git LFS pointer; `git lfs pull` fetches the file itself",
    b"{": "this is text, such as SNBT or a template of Building Gadgets, and a schematic is binary NBT",
}
#: Names in Bedrock's structures, each after its length in little-endian order.
_BEDROCK_MARKS = (b"\x0e\x00format_version", b"\x16\x00structure_world_origin", b"\x0d\x00block_indices")
_BYTES_LOOKED_AT = 256


def root_of(data: bytes) -> Compound:
    """Parse a schematic's NBT. If the file is of another well-known kind, the error says which."""
    try:
        return read_nbt(data, BLOCKS)
    except FormatError as error:
        start = data[:_BYTES_LOOKED_AT]
        if any(mark in start for mark in _BEDROCK_MARKS):
            raise FormatError(BEDROCK) from error
        bare = start.lower().removeprefix(b"\xef\xbb\xbf")
        for beginning, what in _BEGINNINGS.items():
            if bare.startswith(beginning) or bare.lstrip().startswith(beginning):
                raise FormatError(what) from error
        raise


def format_of(root: Compound) -> str | None:
    """Return the usual extension of the format that the NBT is in, or None if it matches none."""
    if "size_x" in root and "palette" in root:
        raise FormatError(STRUCTURIZE)
    if "format_version" in root and "structure" in root:
        raise FormatError(BEDROCK)
    if isinstance(root.get("Data"), Compound) and "LevelName" in root["Data"]:
        raise FormatError("this is a world's level.dat, which holds no blocks")
    blocks = root.get("Blocks")
    marked = {
        LITEMATIC: "Regions" in root,
        SPONGE: "Schematic" in root or "BlockData" in root or isinstance(blocks, Compound),
        STRUCTURE: "blocks" in root,
        MCEDIT: isinstance(blocks, ByteArray),
    }
    matching = [extension for extension, is_marked in marked.items() if is_marked]
    if len(matching) > 1:  # what is pasted would depend on the program that opens it
        raise FormatError(f"it holds the blocks of both a {matching[0]} and a {matching[1]} file")
    return matching[0] if matching else None
