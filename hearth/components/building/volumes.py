"""The volumes that a program can give a building: `Volume`, `Wing`, `LeanTo`, `Link` and `Tower`.

They are input to the planner, and not components. A field that is None is chosen by the style and the seed.
"""

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from hearth.components.building.forms.built_in_finishes import OUTER_FINISHES
from hearth.components.building.forms.built_in_footprints import FOOTPRINTS
from hearth.components.building.forms.built_in_roofs import ROOFS
from hearth.components.building.forms.footprint import Footprint
from hearth.components.building.forms.named_form import check_forms
from hearth.components.building.forms.roof_form import RoofForm
from hearth.components.building.forms.wall_finish import WallFinish
from hearth.components.building.name_checks import check_names
from hearth.components.furniture.built_in_rooms import PURPOSES
from hearth.kernel import Param, possible_values
from hearth.ranges import check_whole

Rooms = Param[Sequence[Any] | str | None]

#: The fields of a volume that list rooms.
ROOM_FIELDS = ("ground", "upstairs", "attic", "cellar")
#: For each side as seen from the street, its compass direction in the building's frame.
SIDE_NAMES = {"front": "south", "back": "north", "left": "west", "right": "east"}
#: In degrees: how far a volume can be turned, either way.
HEADING = 45
#: In blocks, walls included: what a width or a length can be.
SIZES = range(5, 42)
_MOST_STOREYS = 6


@dataclass(frozen=True)
class Volume:
    """A block of rooms under one roof. A building starts from its first volume, and joins the others to it.

    - `ground`, `upstairs`, `attic`, `cellar`: the purposes of rooms, at most 6 on a level. The front door opens into
      the first on the ground. A `landing` is added where the way up would lead through a private room. A ladder leads
      only to an attic or tower top that is a store, landing, belfry or lookout, or that has no space for a stair.
    - `storeys`: 1 to 4, or up to 6 in a tower. By default, as many as the rooms need.
    - `width`, `length`: across and along the ridge, with the walls. Each is from 5 to 41.
    - `shape`: rectangle, square, octagon, round, L or T, or a `Footprint`.
    - `taper`: how many blocks each wall steps in between the ground and the top storey, up to 6.
    - `heading`: 45 turns it clockwise as seen from above, and -45 the other way. The volumes that join it turn with it,
      so on the first it turns the whole house. A later one then stands at a corner. The front door still faces the
      street. Windows in a slanting or curved wall are blocks of glass, whatever the building's `window`.
    - `roof`: one of the names that `hearth catalog` lists, or a `RoofForm`.
    - `walls`: stone, framed, logs, boards, stucco, panel, adobe, woven or a `WallFinish`.
    - `jetty`: whether the upper storeys step out; in a tower, the top one.
    - `skirts`: whether each upper storey has a narrow roof round its foot.
    - `gable_to_street`: for the first volume, whether its ridge runs to the street and not along it.
    - `of`, `side`: the name of the volume that it joins, and where: front, back, left or right, as seen from the
      street.
    - `entrance`: whether the front door is here and not in the first volume.

    For a new kind of volume, subclass this or one of its subclasses, and set any of these class attributes:

    - `kind`: its name in types and messages. `most_storeys`: up to 6.
    - `usual_widths`, `usual_lengths`: tuples of the sizes to draw from. With none, they are those of a main body if it
      comes first, and of a wing otherwise.
    - `upright`: it is as long as it is wide, has one room on each storey, and keeps its own roof, like a tower.
    - `leaning`: it lies low along the wall of the volume that it joins.
    - `passage`: it only leads somewhere, so a volume that joins it stands at its far end.
    """

    kind: ClassVar[str] = "body"
    most_storeys: ClassVar[int] = 4
    usual_widths: ClassVar[Sequence[int]] = ()
    usual_lengths: ClassVar[Sequence[int]] = ()
    upright: ClassVar[bool] = False
    leaning: ClassVar[bool] = False
    passage: ClassVar[bool] = False

    ground: Rooms = ("hall",)
    _: KW_ONLY
    upstairs: Rooms = None
    attic: Rooms = None
    cellar: Rooms = None
    storeys: Param[int | None] = None
    width: Param[int | None] = None
    length: Param[int | None] = None
    shape: Param[str | Footprint | None] = None
    taper: Param[int | None] = None
    heading: Param[int] = 0
    roof: Param[str | RoofForm | None] = None
    walls: Param[str | WallFinish | None] = None
    jetty: Param[bool | None] = None
    skirts: Param[bool | None] = None
    gable_to_street: Param[bool | None] = None
    of: Param[str | None] = None
    side: Param[str | None] = None
    entrance: Param[bool] = False

    def __init_subclass__(cls) -> None:
        if not (isinstance(cls.kind, str) and re.fullmatch(r"[\w-]+", cls.kind)):
            raise ValueError(f"the kind of {cls.__name__} is one word, such as 'grain-silo', not {cls.kind!r}")
        if cls.upright + cls.leaning + cls.passage > 1:
            raise ValueError(f"{cls.__name__} can be only one of upright, leaning and passage")
        check_whole(f"{cls.__name__}.most_storeys", cls.most_storeys, 1, _MOST_STOREYS)
        if not (isinstance(cls.usual_widths, Sequence) and isinstance(cls.usual_lengths, Sequence)):
            raise ValueError(f"the usual sizes of {cls.__name__} are tuples of numbers, such as (9, 11)")
        for size in (*cls.usual_widths, *cls.usual_lengths):
            check_whole(f"a usual size of {cls.__name__}", size, SIZES[0], SIZES[-1])

    def __post_init__(self) -> None:
        kind = type(self).__name__
        for field in ROOM_FIELDS:
            rooms = getattr(self, field)
            check_names(f"{kind}({field}=...)", rooms, "room", PURPOSES)
            if isinstance(rooms, list):
                object.__setattr__(self, field, tuple(rooms))
        check_forms(f"{kind}(shape=...)", self.shape, Footprint, FOOTPRINTS)
        check_names(f"{kind}(roof=...)", self.roof, "roof", ROOFS)
        check_forms(f"{kind}(walls=...)", self.walls, WallFinish, OUTER_FINISHES)
        check_names(f"{kind}(side=...)", self.side, "side", SIDE_NAMES)
        for roof in possible_values(self.roof):
            if isinstance(roof, RoofForm) and roof.wings:
                check_names(f"RoofForm({roof.name!r}, wings=...)", roof.wings, "roof", ROOFS)


@dataclass(frozen=True)
class Wing(Volume):
    """A volume whose ridge runs away from the one that it joins."""

    kind = "wing"
    ground: Rooms = ("store",)


@dataclass(frozen=True)
class LeanTo(Volume):
    """One low storey along a wall. `length` is how far it projects."""

    kind = "lean-to"
    most_storeys = 1
    usual_lengths = (5, 6, 7)
    leaning = True
    ground: Rooms = ("store",)


@dataclass(frozen=True)
class Link(Volume):
    """A narrow passage. A volume `of` it stands at its far end."""

    kind = "link"
    most_storeys = 1
    usual_widths = (5,)
    usual_lengths = (5, 7)
    passage = True
    ground: Rooms = ("passage",)


@dataclass(frozen=True)
class Tower(Volume):
    """As long as it is wide, with one room on each storey. The rooms upstairs take the top ones.

    Its parameters are those of `Volume`.
    """

    kind = "tower"
    most_storeys = 6
    upright = True
    ground: Rooms = ("landing",)
