"""What turning and mirroring do to block properties."""

from collections.abc import Mapping

from hearth.blocks.registry import StateProperty
from hearth.geometry import SIDES, Frame

_OTHER_HAND = {"left": "right", "right": "left"}
_OTHER_AXIS = {"x": "z", "z": "x"}


def reoriented(properties: Mapping[str, str], layout: Mapping[str, StateProperty], frame: Frame) -> dict[str, str]:
    """A block's properties, converted from a frame to its parent's directions."""
    return {_name(name, frame): _value(name, value, layout[name].values, frame) for name, value in properties.items()}


def _name(name: str, frame: Frame) -> str:
    return frame.direction(name) if name in SIDES else name


def _value(name: str, value: str, allowed: tuple[str, ...], frame: Frame) -> str:
    if name == "axis":
        return _OTHER_AXIS.get(value, value) if frame.turns % 2 else value
    if name == "rotation":  # sixteenths of a turn, clockwise from south
        return str(((-int(value) if frame.mirrored else int(value)) + 4 * frame.turns) % 16)
    # Every other property with a direction spells it in words: east, ascending_east, north_east, up_east, inner_left.
    words = [_word(word, frame) for word in value.split("_")]
    spelled = "_".join(words)
    return spelled if spelled in allowed else "_".join(reversed(words))


def _word(word: str, frame: Frame) -> str:
    if word in SIDES:
        return frame.direction(word)
    return _OTHER_HAND.get(word, word) if frame.mirrored else word
