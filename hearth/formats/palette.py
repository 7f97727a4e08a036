"""Block states as the compounds that palettes hold: a Name and, if there are any, Properties.

Java 26.3 spells entries differently. `read_entries` and `entries_for` translate where a file is read and written.
"""

from collections.abc import Iterable, Mapping

import numpy as np
from nbtlib import Base, Compound, List, String
from numpy.typing import NDArray

from hearth.blocks import AIR, UNKNOWN, BlockError, State, block, parse_state
from hearth.blocks.registry import KINDS, NAMESPACE
from hearth.blocks.upgrades import modern_name, upgraded
from hearth.formats.encoding.nbt import field
from hearth.formats.errors import FormatError
from hearth.formats.limits import check_palette_size

VOID = block("structure_void")
#: The first data version, a snapshot of 26.3, whose entries have `id` and `properties`.
_FIRST_VERSION_WITH_LATER_KEYS = 5006
_LATER_KEYS = {"Name": "id", "Properties": "properties"}


class StatePalette:
    """Distinct entries in the order in which they were added. Air is first, as Litematica takes entry 0 for air."""

    def __init__(self) -> None:
        self.entries: list[Compound] = []
        self._indices: dict[str, int] = {}
        self.add([palette_entry(AIR)])

    def add(self, entries: Iterable[Compound]) -> NDArray[np.uint16]:
        """Add the entries that are new, and return the index of each."""
        indices = []
        for entry in entries:
            index = self._indices.setdefault(entry_text(entry), len(self.entries))
            if index == len(self.entries):
                check_palette_size(index + 1)
                self.entries.append(entry)
            indices.append(index)
        return np.array(indices, np.uint16)


def read_entries(parent: Compound, name: str) -> list[Compound]:
    """The entries of a palette of any version, each with Name and Properties. The list may be absent."""
    return [_read_entry(tag) for tag in field(parent, name, List, List())]


def entries_for(palette: Iterable[Compound], data_version: int) -> list[Compound]:
    """The entries as a file of that data version must spell them."""
    if data_version < _FIRST_VERSION_WITH_LATER_KEYS:
        return list(palette)
    return [Compound({_LATER_KEYS.get(key, key): tag for key, tag in entry.items()}) for entry in palette]


def palette_entry(state: State) -> Compound:
    return entry_of(state.name, state.properties)


def parsed_entry(text: str) -> Compound:
    """The entry for `name[property=value,...]`, whether or not 1.21.1 has that state."""
    try:
        return entry_of(*parse_state(text))
    except BlockError as error:
        raise FormatError(str(error)) from error


def entry_parts(entry: Compound) -> tuple[str, dict[str, str]]:
    """The name without the game's namespace, and the properties as written, in order of name."""
    given = field(entry, "Properties", Compound, Compound())
    properties = {name: str(given[name].unpack()) for name in sorted(given)}
    return name_of(entry), properties


def entry_text(entry: Compound) -> str:
    name, properties = entry_parts(entry)
    if not properties:
        return _namespaced(name)
    listed = ",".join(map("=".join, properties.items()))
    return f"{_namespaced(name)}[{listed}]"


def name_of(entry: Compound) -> str:
    return str(field(entry, "Name", String)).removeprefix(NAMESPACE)


def renamed(entry: Compound) -> Compound:
    """An entry from another version, under the name that its block has in 1.21.1."""
    name = name_of(entry)
    return entry if modern_name(name) == name else Compound({**entry, "Name": String(modern_name(name))})


def upgraded_entry(entry: Compound, data_version: int) -> Compound:
    """An entry of that data version as 1.21.1 has it. One that needs no change is returned as it is."""
    written = entry_parts(entry)
    modern = upgraded(*written, data_version)
    return entry if modern == written else entry_of(*modern)


def nearest_state(entry: Compound) -> tuple[int, str]:
    """Return the id of the state nearest to an entry, and what is wrong with the entry, or "" if nothing is.

    A property that is missing or has a bad value takes its default. An unknown block becomes `UNKNOWN`.
    """
    written = name_of(entry)
    if written not in KINDS:
        return UNKNOWN, f"unknown block {written!r}"
    layout = KINDS[written].properties
    given = field(entry, "Properties", Compound, Compound())
    usable = {}
    faults = [f"has no property {name!r}" for name in given if name not in layout]
    for name, (values, _) in layout.items():
        if name not in given:
            faults.append(f"lacks the property {name!r}")
        elif not isinstance(given[name], String):
            faults.append(f"has a value for {name!r} that is not a string")
        elif (value := given[name].unpack()) in values:
            usable[name] = value
        else:
            faults.append(f"cannot have {name}={value!r}")
    return block(written, **usable).id, f"{written} {' and '.join(faults)}" if faults else ""


def with_defaults(entry: Compound) -> Compound:
    """An entry with the properties that it leaves out, as the game fills them in."""
    name = name_of(renamed(entry))
    if name not in KINDS or not KINDS[name].properties:
        return entry
    defaults = {key: String(value) for key, value in block(name).properties.items()}
    return Compound({**entry, "Properties": Compound({**defaults, **field(entry, "Properties", Compound, Compound())})})


def _read_entry(tag: Base) -> Compound:
    if isinstance(tag, String):
        tag = Compound({"id": tag})
    if not isinstance(tag, Compound):
        raise FormatError("a palette holds something other than block states")
    # NBT wraps a string in a compound, under the empty key, where a list holds both.
    later_name = tag.get("id", tag.get(""))
    if later_name is None:
        return tag
    if "Name" in tag:
        if tag["Name"] != later_name:  # which of them is pasted would depend on the game's version
            raise FormatError(f"a palette entry names both {tag['Name']} and {later_name}")
        return tag
    entry = Compound({"Name": later_name})
    if "properties" in tag:
        entry["Properties"] = tag["properties"]
    return with_defaults(entry)


def entry_of(name: str, properties: Mapping[str, str]) -> Compound:
    """The entry for a block of any version or mod."""
    entry = Compound({"Name": String(_namespaced(name))})
    if properties:
        entry["Properties"] = Compound({key: String(value) for key, value in properties.items()})
    return entry


def _namespaced(name: str) -> str:
    return name if ":" in name else NAMESPACE + name
