"""`Style`: weights and chances for the choices that a building's program leaves open."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, fields
from types import MappingProxyType
from typing import Any

from hearth.styles.climates import CLIMATES, TEMPERATE
from hearth.styles.naming import unknown
from hearth.styles.palette import Palette

Weights = Mapping[Any, float]

#: The largest weight in a table.
_HEAVIEST = 1e15
_WHOLE_NUMBERS = {"storey": range(5, 7), "stagger": range(4), "plinth": range(1, 5), "stretch": range(9)}
_LISTS = ("climates", "name_starts", "name_ends")


class StyleError(ValueError):
    """A style that cannot be used, and why."""


def _weights(**options: float) -> Any:
    return field(default_factory=lambda: options)


@dataclass(frozen=True, eq=False, repr=False)
class Style:
    """Preferences among the forms of buildings, with palettes. It never overrides what a program states.

    These tables give each option a weight above 0. In Python they may also hold your own windows, doors,
    `RoofForm`s, `StairForm`s and `WallFinish`es.

    - `roofs`, `tower_roofs`, `shed_roofs`: the roofs that `hearth catalog` lists, for bodies and wings, towers, and
      lean-tos.
    - `ground_walls`, `upper_walls`, `tower_walls`: stone, framed, logs, boards, stucco, panel, adobe, woven.
    - `stairs`, `tower_stairs`: straight, turning, spiral, compact, ladder. Where none fits, a stair is compact.
    - `windows`: casement, shuttered, wide, lattice, arched, oriel; without glass, slit, grille, louvre, screened-bay.
    - `doors`: plank, framed, glazed, arched, screen.
    - `covers`, over the front door: porch, veranda, canopy, balcony, shade.
    - `features`, one for each building: balcony, outside-stair, oriel, cupola, banners, hoist, bell, none.
    - `parapets`, round flat roofs: low, battlements, pinnacles, horns.
    - `rooftops`, on them: wind-tower, shade, beehive-dome, jars, pergola. They are drawn in turn while there is space;
      a pergola stands alone.
    - `yards`: the kinds that `yard` takes, or none. It is used if the program names no yard.

    These are single values:

    - `ridge`: plain, finials, horns or crest.
    - `planting`, along the walls: shrubs, pots or vines.
    - `storey`: 5 or 6 blocks from floor to floor.
    - `plinth`: the ground floor's height, 1 to 4.
    - `stretch`: how much longer than wide a body is at least, 0 to 8.
    - `stagger`: how far a body's eaves stand above those of an equal wing, 0 to 3.
    - `furniture`: pieces in place of others, as in `{"dining_table": "tea_table"}`. It never replaces a room's main
      piece, nor any in a purpose of your own.

    These are lists:

    - `climates`: those that it suits, of cold, temperate, warm, monsoon, arid and wet. The first chooses its trees.
    - `name_starts`, `name_ends`: the halves from which a settlement's name is made.

    These are chances from 0 to 1:

    - `gable_to_street`: a gable at the front.
    - `jetty`, `crown`: the upper storeys, or a tower's top one, step out.
    - `skirts`, `setback`: a narrow roof round each upper storey; those storeys step in behind it.
    - `round`, `octagon`: a tower is round; or, failing that, octagonal. `taper`: it narrows as it rises.
    - `oriels`: an oriel in the middle of a long upper wall.
    - `chimneys`: chimneys that the program did not ask for.
    - `greenery`: how much is planted along the walls.
    - `stilts`: a ground floor that is 3 or more high stands on posts. `galleries`: it then has a railed walk round it.
    - `terraces`: under a flat roof, the top storey stops short of one end.
    - `roof_stairs`: a flight up the outside of a low flat roof.
    - `buttresses`, `beam_ends`, `dormers`, `flower_boxes`, `awnings`.

    To start from a bundled style, use `dataclasses.replace(STYLES["nordic"], ...)`.
    """

    name: str = "custom"
    _: KW_ONLY
    palettes: tuple[Palette, ...] = (Palette(),)
    roofs: Weights = _weights(gable=1)
    tower_roofs: Weights = _weights(spire=1)
    shed_roofs: Weights = _weights(shed=1)
    ground_walls: Weights = _weights(stone=1)
    upper_walls: Weights = _weights(framed=1)
    tower_walls: Weights = _weights(stone=1)
    stairs: Weights = _weights(straight=5, turning=4, spiral=0.6)
    tower_stairs: Weights = _weights(straight=1, turning=3, spiral=3)
    windows: Weights = _weights(casement=1)
    doors: Weights = _weights(framed=1)
    covers: Weights = _weights(canopy=1)
    features: Weights = _weights(none=1)
    parapets: Weights = _weights(low=1)
    rooftops: Weights = _weights(pergola=1)
    yards: Weights = _weights(none=1)
    furniture: Mapping[str, str] = field(default_factory=dict)
    climates: tuple[str, ...] = (TEMPERATE,)
    name_starts: tuple[str, ...] = ("Ash", "Elder", "Oak", "Thorn", "Wil", "Barrow", "Hazel", "Mill")
    name_ends: tuple[str, ...] = ("ford", "wick", "bury", "combe", "stead", "mere", "den")
    ridge: str = "plain"
    planting: str = "shrubs"
    storey: int = 5
    stagger: int = 0
    plinth: int = 2
    stretch: int = 0
    gable_to_street: float = 0.25
    jetty: float = 0.0
    setback: float = 0.0
    skirts: float = 0.0
    crown: float = 0.0
    round: float = 0.0
    octagon: float = 0.0
    taper: float = 0.0
    terraces: float = 0.0
    stilts: float = 0.0
    galleries: float = 0.0
    roof_stairs: float = 0.0
    buttresses: float = 0.0
    beam_ends: float = 0.0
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
        for name in _LISTS:
            object.__setattr__(self, name, _words(name, getattr(self, name)))
        for climate in self.climates:
            if climate not in CLIMATES:
                raise StyleError(f"climates has {unknown('climate', climate, CLIMATES)}")
        for name, allowed in _WHOLE_NUMBERS.items():
            if type(value := getattr(self, name)) is not int or value not in allowed:
                raise StyleError(f"{name} is a whole number from {allowed[0]} to {allowed[-1]}, not {value!r}")

    def __repr__(self) -> str:
        return f"Style({self.name!r})"


def _words(name: str, value: object) -> tuple[str, ...]:
    """A list of words as a tuple. One word alone counts as a list."""
    words = [value] if isinstance(value, str) else value
    if not (isinstance(words, list | tuple) and words and all(isinstance(word, str) for word in words)):
        raise StyleError(f"{name} takes a list of words, not {value!r}")
    return tuple(words)


def _positive(weight: object) -> bool:
    return isinstance(weight, int | float) and 0 < weight <= _HEAVIEST
