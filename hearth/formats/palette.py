"""Block states as the compounds that palettes hold: a Name and, if there are any, Properties."""

from nbtlib import Compound, String

from hearth.blocks import UNKNOWN, State, block
from hearth.blocks.registry import KINDS, NAMESPACE
from hearth.formats.nbt import field


def palette_entry(state: State) -> Compound:
    entry = Compound({"Name": String(NAMESPACE + state.name)})
    if state.properties:
        entry["Properties"] = Compound({name: String(value) for name, value in state.properties.items()})
    return entry


def nearest_state(entry: Compound) -> tuple[int, str]:
    """The id of the nearest state, and what keeps the entry from being exactly that state, if anything.

    A property that is missing or has a bad value takes its default. An unknown block becomes `UNKNOWN`.
    """
    written = field(entry, "Name", String).removeprefix(NAMESPACE)
    if written not in KINDS:
        return UNKNOWN, f"unknown block {written!r}"
    layout, given = KINDS[written].properties, field(entry, "Properties", Compound, Compound())
    usable, faults = {}, [f"has no property {name!r}" for name in given if name not in layout]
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
