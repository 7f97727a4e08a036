"""The planner's input: what a program asks of a building, with every `one_of`, `maybe` and the like drawn."""

from typing import NamedTuple

from hearth.components.building.features import Balcony, Fixture
from hearth.components.building.forms.footprint import Footprint
from hearth.components.building.forms.roof_form import RoofForm
from hearth.components.building.forms.scales import GRAND, Scale
from hearth.components.building.forms.stair_form import StairForm
from hearth.components.building.forms.volume_traits import VolumeTraits
from hearth.components.building.forms.wall_finish import WallFinish
from hearth.components.building.plan.kept_parts import Kept
from hearth.components.common.lot_facts import Slope
from hearth.components.furniture.purpose import Purpose
from hearth.geometry import Box
from hearth.styles import Style


class VolumeSpec(NamedTuple):
    """One volume's fields, as `Volume` describes them. None leaves a choice to the style."""

    name: str
    #: Mixed into all its draws, so that they do not depend on those of other volumes.
    seed: int
    traits: VolumeTraits
    ground: tuple[Purpose, ...]
    upstairs: tuple[Purpose, ...]
    attic: tuple[Purpose, ...]
    cellar: tuple[Purpose, ...]
    storeys: int
    width: int | None
    length: int | None
    roof: RoofForm | None
    walls: WallFinish | None
    jetty: bool | None
    skirts: bool | None
    gable_to_street: bool | None
    of: str | None
    #: A compass direction in the building's frame.
    side: str | None
    shape: Footprint | None
    taper: int | None
    #: In degrees, clockwise from above.
    heading: int
    entrance: bool
    #: Whether it has the rooms of a small house.
    small: bool = False
    #: Whether a landing is added where the way up, or to another room, would lead through a private one.
    landings: bool = True

    @property
    def is_main(self) -> bool:
        """Whether it is the first volume, and a range under a ridge."""
        return self.traits.full_ridge and self.of is None

    @property
    def is_wing(self) -> bool:
        """Whether it is a range under a ridge that joins another volume."""
        return self.traits.full_ridge and self.of is not None


class UpperDoorSpec(NamedTuple):
    """An `UpperDoor`, whose side is a compass direction in the building's frame."""

    side: str
    storey: int | None
    on: str | None


class FittingSpec(NamedTuple):
    """A `Fitting` that the program `stated`, or one that a room brings."""

    name: str
    kind: str
    on: str | None
    stated: bool
    #: Where it wants the front door: `aside`, in the `middle`, or None for anywhere.
    door: str | None
    #: In blocks: how long it likes the first volume to be.
    frontage: int


class BuildingSpec(NamedTuple):
    """A whole building. Features are pairs of the name that the program gave and the feature."""

    style: Style
    volumes: tuple[VolumeSpec, ...]
    #: One of `COVERS`, if the program has a `Porch`.
    cover: str | None
    #: The names that the program gave its porch and its courtyard, if it has them.
    porch: str | None
    courtyard: str | None
    stairs: StairForm | None
    #: By name, the purpose that each chimney serves. None is any.
    chimneys: tuple[tuple[str, str | None], ...]
    balconies: tuple[tuple[str, Balcony], ...]
    fixtures: tuple[tuple[str, Fixture], ...]
    fittings: tuple[FittingSpec, ...]
    #: Pairs of purposes that must share a door.
    adjacent: tuple[tuple[str, str], ...]
    upper_doors: tuple[tuple[str, UpperDoorSpec], ...]
    #: The sides, west or east, on which it shares a wall with a neighbour.
    party: tuple[str, ...]
    #: How deep its lot is, from the street, if that is limited.
    depth: int | None
    #: The box that all of it must lie in, if there is one.
    within: Box | None
    #: False if the scene bans them.
    ladders: bool = True
    #: Its scale, and whether the program gave it, so that a box may not lower it.
    scale: Scale = GRAND
    scale_is_stated: bool = False
    #: In blocks. They are None if the program leaves them open, until `at_scale` sets them.
    room_height: int | None = None
    plinth: int | None = None
    #: Whether the program names a front door, which may need three blocks of wall.
    door_is_stated: bool = False
    #: Whether the program names a window three wide, so that narrow sills stay closed.
    wide_windows: bool = False
    #: What stays as it was, in a plan that follows an edit.
    kept: Kept | None = None
    #: How many draws of its parts have already failed to fit its box.
    failed_draws: int = 0
    #: Whether its attics must be as low as they can be.
    low_attics: bool = False
    #: Whether the top level of a small volume gets a ladder even where a stair would fit.
    ladders_first: bool = False
    #: The land round it, if it is to have lower storeys; and the volumes that get one, once the planner has chosen.
    slope: Slope | None = None
    lower_storeys: tuple[str, ...] = ()
    #: The columns that it took without them, for which its plot has been sized.
    columns: Box | None = None

    @property
    def is_small(self) -> bool:
        """Whether it is modest or humble."""
        return self.scale.small

    @property
    def may_shrink(self) -> bool:
        """Whether a smaller scale is still to be tried, if it does not fit its box at this one."""
        return self.within is not None and not self.scale_is_stated and not self.scale.plain

    @property
    def storey(self) -> int:
        """In blocks, from floor to floor."""
        return self.room_height + 1 if self.room_height else self.style.storey

    @property
    def ground_floor(self) -> int:
        """The y of the ground floor's blocks."""
        return (self.style.plinth if self.plinth is None else self.plinth) - 1

    @property
    def liked_frontage(self) -> int:
        """How long its fittings like the first volume to be, along the street. 0 if they do not care."""
        return max((fitting.frontage for fitting in self.fittings), default=0)

    @property
    def door_place(self) -> str | None:
        """Where its fittings want the front door, if they care."""
        return next((fitting.door for fitting in self.fittings if fitting.door), None)

    @property
    def feature_names(self) -> list[str]:
        """The names that the program gave to features, which no other part may take."""
        named = (name for name, _ in (*self.chimneys, *self.balconies, *self.fixtures, *self.upper_doors))
        stated = (fitting.name for fitting in self.fittings if fitting.stated)
        return [*named, *stated, *filter(None, (self.porch, self.courtyard))]
