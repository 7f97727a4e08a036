"""Parts of a file that Hearth ignores and another program may paste: a second palette, a covered region, an offset."""

from collections.abc import Iterator
from typing import Any

from nbtlib import Compound

from hearth.evidence.gate.contents import names
from hearth.evidence.gate.contents.checker import ContentsChecker
from hearth.evidence.gate.contents.natural_values import as_python
from hearth.evidence.gate.findings import Findings
from hearth.formats import RawSchematic
from hearth.formats.encoding.lenient_nbt import child, number
from hearth.formats.encoding.nbt import BulkList, triple
from hearth.formats.legacy.states import FLATTENED_VERSION
from hearth.formats.palette import name_of

_PALETTES = ("palette", "palettes", "BlockStatePalette", "Palette")
_BLOCK_ENTITIES = ("TileEntities", "BlockEntities")
_ENTITIES = ("entities", "Entities")


def check_unread(findings: Findings, root: Compound, content: RawSchematic) -> None:
    """Check what `root` holds beyond `content`, which Hearth read from it and has judged already."""
    for sentence in content.ambiguities:
        findings.review("ambiguous", sentence)
    lists = list(_lists_in(root))
    certain = Findings(findings.policy)  # in what is always pasted
    doubtful = Findings(findings.policy)  # in what only some programs paste
    used = {name_of(entry) for entry, count in zip(content.palette, content.counts(), strict=True) if count}
    for name in {name for key, tag in lists if key in _PALETTES for name in _names_in(as_python(tag))}:
        if names.plain_name(name) not in used and ContentsChecker(doubtful).block(name, {}) in names.FIRE_BASES:
            doubtful.review_unless_accepted("fire", names.plain_name(name), "may stand anywhere")
    for keys, read, judge in (
        (_BLOCK_ENTITIES, content.block_entities, ContentsChecker.block_entity),
        (_ENTITIES, content.entities, ContentsChecker.entity),
    ):
        records = [each for key, tag in lists if key in keys for each in tag]
        are_all_read = len(records) == len(read)
        # Hearth upgrades the data of old files as it reads them, but what gets pasted is the original.
        if not are_all_read or content.data_version <= FLATTENED_VERSION:
            for record in records:
                judge(ContentsChecker(certain if are_all_read else doubtful), _fields(record))
    reported = {(each.kind, each.subject) for each in findings.objections()}
    for objection in sorted(certain.objections()):
        if (objection.kind, objection.subject) not in reported:
            findings.add(objection)
    # Whether it is pasted is not known, so even a hazard there is for a person to judge.
    for objection in sorted(doubtful.objections()):
        if (objection.kind, objection.subject) not in reported:
            why = f"in a part of the file that not every program pastes: {objection.why}"
            findings.review(f"unread {objection.kind}", why, objection.subject)


def check_offset(findings: Findings, root: Compound, content: RawSchematic) -> None:
    """Object to an offset that would put the file far from where it is pasted, on land that the owner cannot see."""
    body = child(root, "Schematic") or root
    offsets = [[number(each, f"WEOffset{axis}") for axis in "XYZ"] for each in (body, child(body, "Metadata"))]
    if isinstance(body.get("Blocks"), Compound) and "Offset" in body:  # until version 3, where they came from
        offsets.append(list(triple(body, "Offset")))
    for region in child(root, "Regions").values():
        offsets.append([number(child(region, "Position"), axis) for axis in "xyz"])
    most = findings.policy.bounds.span
    for offset in offsets:
        if any(abs(step) > side + most for step, side in zip(offset, content.box.size, strict=True)):
            why = f"it is offset by {tuple(offset)} from where it is pasted, and bounds.span is {most:,}"
            findings.review("offset", why)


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
    """Return a record's game data, which formats keep either in the record itself or in a compound within it."""
    record = as_python(tag) if isinstance(tag, dict) else {}
    nested = [record[key] for key in ("nbt", "Data", "TileNBT", "EntityData") if isinstance(record.get(key), dict)]
    fields = {
        key: value for key, value in (nested[0] if nested else record).items() if key not in ("Id", "ContentVersion")
    }
    return fields | ({"id": record["Id"]} if "Id" in record else {})
