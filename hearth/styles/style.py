"""`Style`: weights and chances for the choices that a building's program leaves open."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, fields
from types import MappingProxyType
from typing import Any

from hearth.styles.palette import Palette

Weights = Mapping[Any, float]

#: The largest weight in a table.
_HEAVIEST = 1e15
_WHOLE_NUMBERS = {"storey": range(5, 7), "stagger": range(4), "plinth": range(2, 5), "stretch": range(9)}


class StyleError(ValueError):
    """A style that cannot be used, and why."""


def _weights(**options: float) -> Any:
    return field(default_factory=lambda: options)


@dataclass(frozen=True, eq=False, repr=False)
class Style:
    """docs/reference/formats.md lists the keys of a style."""

    name: str = "custom"
    _: KW_ONLY
    palettes: tuple[Palette, ...] = (Palette(),)
    roofs: Weights = _weights(gable=1)
    tower_roofs: Weights = _weights(spire=1)
    shed_roofs: Weights = _weights(shed=1)
    ground_walls: Weights = _weights(stone=1)
    upper_walls: Weights = _weights(framed=1)
    tower_walls: Weights = _weights(stone=1)
    windows: Weights = _weights(casement=1)
    doors: Weights = _weights(framed=1)
    #: What shelters the front door.
    covers: Weights = _weights(canopy=1)
    #: The one-off feature that each building gets, if there is space.
    features: Weights = _weights(none=1)
    #: What stands at the foot of a wall, if the program names nothing.
    yards: Weights = _weights(none=1)
    #: Pieces of furniture that it has in place of others, by name.
    furniture: Mapping[str, str] = field(default_factory=dict)
    ridge: str = "plain"
    #: From floor to floor.
    storey: int = 5
    #: How far a body's eaves stand above those of a wing with as many storeys.
    stagger: int = 0
    #: The height of the ground floor above the ground.
    plinth: int = 2
    #: How much longer than wide the main body is at least.
    stretch: int = 0
    #: The rest are chances from 0 to 1.
    gable_to_street: float = 0.25
    jetty: float = 0.0
    setback: float = 0.0
    #: A pent roof round each upper storey.
    skirts: float = 0.0
    #: A tower's top storey steps out.
    crown: float = 0.0
    octagon: float = 0.0
    #: An oriel in the middle of each long upper wall.
    oriels: float = 0.0
    dormers: float = 0.0
    chimneys: float = 1.0
    flower_boxes: float = 0.0
    awnings: float = 0.0
    greenery: float = 0.5

    def __post_init__(self) -> None:
        if not self.palettes:
            raise StyleError("a style needs at least one palette")
        for name, kind in ((each.name, each.type) for each in fields(self)):
            value = getattr(self, name)
            if kind is Weights and not (isinstance(value, Mapping) and value and all(map(_positive, value.values()))):
                wanted = f"a table of options with weights above 0 and up to {_HEAVIEST:.0e}"
                raise StyleError(f"{name} takes {wanted}, not {value!r}")
            if isinstance(value, Mapping):
                object.__setattr__(self, name, MappingProxyType(dict(value)))
            if kind is float and not (isinstance(value, int | float) and 0 <= value <= 1):
                raise StyleError(f"{name} is a chance from 0 to 1, not {value!r}")
        if not (isinstance(self.furniture, Mapping) and all(isinstance(each, str) for each in self.furniture.values())):
            raise StyleError(f"furniture takes a table of names, not {self.furniture!r}")
        for name, allowed in _WHOLE_NUMBERS.items():
            if type(value := getattr(self, name)) is not int or value not in allowed:
                raise StyleError(f"{name} is a whole number from {allowed[0]} to {allowed[-1]}, not {value!r}")

    def __repr__(self) -> str:
        return f"Style({self.name!r})"


def _positive(weight: object) -> bool:
    return isinstance(weight, int | float) and 0 < weight <= _HEAVIEST
