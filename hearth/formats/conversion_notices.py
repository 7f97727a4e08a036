"""Notices about what a conversion leaves out, and what the game will not accept as it is."""

from hearth.blocks.registry import KINDS
from hearth.formats.by_extension import DATA_PACK, SPONGE, STRUCTURE
from hearth.formats.palette import entry_parts
from hearth.formats.raw_schematic import DATA_VERSION, RawSchematic
from hearth.formats.schematics.structure_file import STRUCTURE_BLOCK_SIDE
from hearth.phrases import MAX_NAMES_LISTED, some_of


def notices(content: RawSchematic, extension: str) -> list[str]:
    """A sentence for each thing that a player should know before using the result."""
    sentences = [
        *content.losses,
        *content.ambiguities,
        *(f"At {pos}, {why}." for pos, why in content.problems[:MAX_NAMES_LISTED]),
    ]
    if len(content.problems) > MAX_NAMES_LISTED:
        sentences.append(f"Further block entities left out: {len(content.problems) - MAX_NAMES_LISTED:,}.")
    return sentences + _version_notices(content) + _format_notices(content, extension)


def _version_notices(content: RawSchematic) -> list[str]:
    sentences = []
    if not content.data_version:
        sentences.append(
            "The source names no data version, so it is marked as 1.21.1 and the game will not upgrade it."
        )
    if content.data_version > DATA_VERSION:
        sentences.append(f"Data version {content.data_version} is newer than 1.21.1, and the game does not downgrade.")
    # The game upgrades an earlier block, but knows nothing of a later one.
    palette = content.modern_palette() if content.data_version < DATA_VERSION else content.palette
    used = {entry_parts(entry)[0] for entry, count in zip(palette, content.counts(), strict=True) if count}
    if foreign := sorted(used - KINDS.keys()):
        sentences.append(f"Kept as written, though 1.21.1 has no such block: {some_of(list(map(repr, foreign)))}.")
    return sentences


def _format_notices(content: RawSchematic, extension: str) -> list[str]:
    sentences = []
    if extension == SPONGE:
        lost = sum("id" not in compound for compound in content.block_entities.values())
        if lost:
            sentences.append(f"A .schem cannot hold block entities without an id: {lost:,} left out.")
    if extension in (STRUCTURE, DATA_PACK):
        void = content.voids()
        if lost := sum(bool(void[content.cells[pos]]) for pos in content.block_entities):
            sentences.append(f"A structure cannot hold block entities in structure void: {lost:,} left out.")
    if extension == STRUCTURE and max(content.box.size) > STRUCTURE_BLOCK_SIDE:
        sentences.append(
            f"A structure block is made for {STRUCTURE_BLOCK_SIDE} cells a side. "
            "Use /place template, or convert to a data pack (.zip)."
        )
    return sentences
