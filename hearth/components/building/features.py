"""The features that a program can give a building: porch, chimney, balcony, courtyard and others."""

import inspect
from dataclasses import dataclass
from pathlib import Path

from hearth.components.building.name_checks import check_names
from hearth.components.building.volumes import SIDE_NAMES
from hearth.geometry import Space
from hearth.kernel import Param, Part
from hearth.ranges import check_whole
from hearth.styles.naming import checked

#: What may shelter the front door.
COVERS: tuple[str, ...] = ("porch", "veranda", "canopy", "balcony", "shade")
#: Where on a wall a fixture may go.
FIXTURE_PLACES = ("high", "door", "foot")

#: In blocks: how far a fixture may reach from where it is fixed.
_FIXTURE_REACH = 64


@dataclass(frozen=True)
class Porch:
    """What shelters the front door: a gabled `porch`, a `veranda` along the front, a `canopy` or a `balcony`.

    A `shade` is a canopy of cloth.
    """

    form: Param[str] = "porch"

    def __post_init__(self) -> None:
        check_names("Porch(form=...)", self.form, "form of porch", COVERS)


@dataclass(frozen=True)
class Chimney:
    """A stack that rises from a hearth in a ground-floor room: one whose purpose it `serves`, or else any."""

    serves: Param[str | None] = None

    def __post_init__(self) -> None:
        # `serves` may name a program's own `Purpose`, so only the `Building` can check it. Keep the line for its error.
        caller = inspect.currentframe()
        while caller and caller.f_locals.get("self") is self:
            caller = caller.f_back
        line = f" on line {caller.f_lineno} of {Path(caller.f_code.co_filename).name}" if caller else ""
        vars(self)["_line"] = line

    @property
    def source(self) -> str:
        """Where `serves` is written, for an error message."""
        return f"Chimney(serves=...){vars(self)['_line']}"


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

    def __post_init__(self) -> None:
        check_names("UpperDoor(side=...)", self.side, "side", SIDE_NAMES)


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
        checked("place on a wall", self.where, FIXTURE_PLACES)
        for coordinate in self.space.bounds:
            check_whole("each coordinate of a fixture's space", coordinate, -_FIXTURE_REACH, _FIXTURE_REACH)

    def _identity(self) -> tuple[object, ...]:
        return id(self.part), self.space, self.on, self.where

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fixture) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())
