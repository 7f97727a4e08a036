"""Carries a block's properties over to another block."""

from hearth.blocks import tables
from hearth.blocks.registry import KINDS
from hearth.blocks.state import State, Value, block
from hearth.geometry import SIDES

#: The arms of fences and panes have other values than those of walls.
_ARMS = {"true": "low", "low": "true", "tall": "true", "false": "none", "none": "false"}
_LIGHTS = ("*candle", "*campfire", "*copper_bulb")


def converted(state: State, name: str, front: str) -> list[State]:
    """The states of another block that can take the place of one, best first. With no facing, it faces `front`."""
    layout = KINDS[name].properties
    if KINDS[name].layout == KINDS[state.name].layout:
        return [block(name, **state.properties)]
    wanted: dict[str, Value] = {
        "facing": front,
        "face": "floor",
        "persistent": "true",
        "candles": "4",
        "waterlogged": "true" if tables.wet()[state.id] else "false",
    }
    if tables.named(*_LIGHTS)[KINDS[name].default]:
        wanted["lit"] = "true"
    if name == "water_cauldron":
        wanted["level"] = "3"
    if name == "end_rod":
        wanted["facing"] = "down" if state.properties.get("hanging") == "true" else "up"
    properties = {key: value for key, value in wanted.items() if key in layout and value in layout[key].values}
    for key, value in state.properties.items():
        if key in layout and key != "level" and (kept := _kept(state, key, value, layout[key].values)):
            properties[key] = kept
    best = block(name, **properties)
    # Where the first block does not say how the second is fixed, any way will do.
    if name.endswith("wall_torch") and "facing" not in state:
        return [best, *(best.but(facing=side) for side in SIDES if side != front)]
    if "hanging" in best and "hanging" not in state:
        return [best, best.but(hanging=True)]
    return [best]


def _kept(state: State, key: str, value: str, values: tuple[str, ...]) -> str | None:
    """The value among `values` that stands for a property's, if any does."""
    if key == "age":  # a ripe crop stays ripe
        oldest = len(KINDS[state.name].properties[key].values) - 1
        return values[int(value) * (len(values) - 1) // oldest]
    if value not in values and key in SIDES:
        value = _ARMS.get(value, value)
    return value if value in values else None
