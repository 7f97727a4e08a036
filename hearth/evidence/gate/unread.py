"""What another program may paste of a file, though Hearth leaves it out: a second palette, or a covered region."""

from collections.abc import Iterator
from typing import Any

from hearth.evidence.gate import names
from hearth.evidence.gate.contents import Contents
from hearth.evidence.gate.findings import Findings
from hearth.evidence.gate.values import as_python
from hearth.formats import Verbatim
from hearth.formats.nbt import BulkList, read_nbt
from hearth.formats.palette import name_of
from hearth.formats.structure import BLOCKS

_PALETTES = ("palette", "palettes", "BlockStatePalette", "Palette")
_BLOCK_ENTITIES = ("TileEntities", "BlockEntities")
_ENTITIES = ("entities", "Entities")


def check_unread(findings: Findings, data: bytes, content: Verbatim) -> None:
    """Whether it is pasted is not known, so even a hazard there is for a person to judge."""
    found = list(_lists_in(read_nbt(data, BLOCKS)))
    unread = Findings(findings.policy)
    contents = Contents(unread)
    used = {name_of(entry) for entry, count in zip(content.palette, content.counts(), strict=True) if count}
    for name in {name for key, tag in found if key in _PALETTES for name in _names_in(as_python(tag))}:
        if names.plain_name(name) not in used and contents.block(name, {}) in names.HEARTHS:
            unread.doubt("fire", names.plain_name(name), "may stand anywhere")
    block_entities = [each for key, tag in found if key in _BLOCK_ENTITIES for each in tag]
    if len(block_entities) > len(content.block_entities):
        for record in block_entities:
            contents.block_entity({key: value for key, value in _fields(record).items() if key != "Pos"})
    entities = [each for key, tag in found if key in _ENTITIES for each in tag]
    if len(entities) > len(content.entities):
        for record in entities:
            contents.entity(_fields(record))
    told = {(each.kind, each.subject) for each in findings.objections()}
    for objection in sorted(unread.objections()):
        if (objection.kind, objection.subject) not in told:
            why = f"in a part of the file that not every program pastes: {objection.why}"
            findings.review(f"unread {objection.kind}", why, objection.subject)


def _lists_in(compound: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Palettes, block entities and entities, wherever some format has them."""
    for key, tag in compound.items():
        if isinstance(tag, BulkList):
            yield "BlockEntities", [each for each in tag.others if "nbt" in each]
        elif key in (*_PALETTES, *_BLOCK_ENTITIES, *_ENTITIES) and isinstance(tag, list):
            yield key, tag
        elif isinstance(tag, dict) and key != "Biomes":
            if key == "Palette":
                yield key, tag
            yield from _lists_in(tag)


def _names_in(palette: Any) -> Iterator[str]:
    if isinstance(palette, dict):  # Sponge's states are keys
        yield from (state.partition("[")[0] for state in palette)
        return
    for entry in palette:
        if isinstance(entry, list):
            yield from _names_in(entry)
        elif isinstance(entry, dict):
            yield from (str(entry[key]) for key in ("Name", "id", "") if key in entry)
        else:
            yield str(entry)


def _fields(tag: Any) -> dict[str, Any]:
    """Formats keep the game's fields in a record itself, or under nbt or Data."""
    record = as_python(tag) if isinstance(tag, dict) else {}
    nested = [record[key] for key in ("nbt", "Data") if isinstance(record.get(key), dict)]
    fields = {key: value for key, value in (nested[0] if nested else record).items() if key != "Id"}
    return fields | ({"id": record["Id"]} if "Id" in record else {})
