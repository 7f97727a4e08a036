"""What a building is asked to have. These are wishes for the planner, not components: None leaves it to the style."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from hearth.components.building.forms.roof_forms import RoofForm
from hearth.geometry import Space
from hearth.kernel import Param, Part
from hearth.ranges import check_whole

Rooms = Param[Sequence[Any] | str | None]

#: In blocks from where a fixture is fixed.
_FIXTURE_REACH = 64


@dataclass(frozen=True)
class Volume:
    """A block of rooms under one roof. A building starts from its first volume, and joins the others to it."""

    kind: ClassVar[str] = "body"
    #: Purposes of rooms. The building is entered through the first on the ground.
    ground: Rooms = ("hall",)
    _: KW_ONLY
    upstairs: Rooms = None
    attic: Rooms = None
    cellar: Rooms = None
    #: Full storeys, 1 to 4, or 6 in a tower. By default, as many as the rooms upstairs need.
    storeys: Param[int | None] = None
    #: Across the ridge and along it, walls included. Both are odd.
    width: Param[int | None] = None
    length: Param[int | None] = None
    roof: Param[str | RoofForm | None] = None
    walls: Param[str | None] = None
    jetty: Param[bool | None] = None
    #: Whether each upper storey has a pent roof round its foot.
    skirts: Param[bool | None] = None
    #: For the first volume: whether its ridge runs to the street, and not along it.
    gable_to_street: Param[bool | None] = None
    #: The name of the volume that it joins, and at which side: front, back, left or right, as seen from the street.
    of: Param[str | None] = None
    side: Param[str | None] = None
    #: Whether the front door is here, rather than in the first volume.
    entrance: Param[bool] = False

    def __post_init__(self) -> None:
        for name in ("ground", "upstairs", "attic", "cellar"):
            if isinstance(rooms := getattr(self, name), list):
                object.__setattr__(self, name, tuple(rooms))


@dataclass(frozen=True)
class Wing(Volume):
    """A volume whose ridge runs away from the one that it joins."""

    kind = "wing"
    ground: Rooms = ("store",)


@dataclass(frozen=True)
class LeanTo(Volume):
    """One low storey along a wall. `length` is how far it projects."""

    kind = "lean-to"
    ground: Rooms = ("store",)


@dataclass(frozen=True)
class Link(Volume):
    """A narrow passage. A volume `of` it stands at its far end."""

    kind = "link"
    ground: Rooms = ("passage",)


@dataclass(frozen=True)
class Tower(Volume):
    """As long as it is wide, with one room on each storey. The rooms upstairs take the top ones."""

    kind = "tower"
    ground: Rooms = ("landing",)
    _: KW_ONLY
    #: `square` or `octagon`.
    shape: Param[str | None] = None


@dataclass(frozen=True)
class Porch:
    """What shelters the front door: a gabled `porch`, a `veranda` along the front, a `canopy` or a `balcony`."""

    form: Param[str] = "porch"


@dataclass(frozen=True)
class Chimney:
    """A stack that rises from a hearth, in a room of some purpose or in any that has use for one."""

    serves: Param[str | None] = None


@dataclass(frozen=True)
class Balcony:
    """A railed deck with a door from an upper room, on one volume or on any. It may have `stairs` to the ground."""

    on: Param[str | None] = None
    stairs: Param[bool] = False


@dataclass(frozen=True)
class UpperDoor:
    """A door from an upper room, for a bridge. The building gets a `landing` port of the same name, which must be used.

    `storey` counts from 0 on the ground; by default it is the top one.
    """

    side: Param[str] = "front"
    storey: Param[int | None] = None
    on: Param[str | None] = None


@dataclass(frozen=True)
class Courtyard:
    """A paved court before the front door, closed by the wings that flank it and by a wall with a gate."""


@dataclass(frozen=True, eq=False)
class Fixture:
    """Any component that needs a `facade` port, fixed `high` on a wall, beside the front `door` or at a wall's `foot`.

    Its origin is the cell just outside the wall. `space` holds the cells, in its frame, that it needs free.
    """

    part: Part
    space: Space
    on: Param[str | None] = None
    where: str = "high"

    def __post_init__(self) -> None:
        for coordinate in self.space.bounds:
            check_whole("each coordinate of a fixture's space", coordinate, -_FIXTURE_REACH, _FIXTURE_REACH)

    def _identity(self) -> tuple[object, ...]:
        return id(self.part), self.space, self.on, self.where

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fixture) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())


#: All that a building can be asked to have.
Wish = Volume | Porch | Chimney | Balcony | UpperDoor | Courtyard | Fixture
