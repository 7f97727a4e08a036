"""`Fitting`, by which a program asks for one, and the choice of those that a building gets."""

from dataclasses import dataclass

from hearth.components.building.fittings.kinds import FITTINGS
from hearth.components.building.name_checks import check_names
from hearth.components.building.plan.spec import FittingSpec, VolumeSpec
from hearth.kernel import Param
from hearth.styles.naming import checked

#: The kind that turns off the fittings which rooms bring.
_NONE = "none"


@dataclass(frozen=True)
class Fitting:
    """Something on the outside that shows a building's trade, drawn to fit its wall. `on` names a volume.

    | kind | what it is | the room that brings it |
    |---|---|---|
    | shopfront | windows, wares and a striped awning | a shop or bakery behind the front door |
    | forge | an open hearth, its stack and an anvil | a smithy behind the front door |
    | tables | tables and kegs | a taproom behind the front door |
    | tankard | a great sign | a taproom |
    | rose-window | round stained glass | a chapel behind the front door |
    | cross, buttresses | on the ridge or spire; against the posts | a chapel |
    | battlements, beacon | on a flat roof | a lookout |
    | barn-doors | great doors, hay and a hoist | |
    | portico | columns and a pediment before the door | |

    A room of your own brings those in its `Purpose.fittings`.

    One that a room brings is left out if it has no space, and `Fitting("none")` turns all of those off. A shopfront or
    forge moves the front door to one side; tables, a rose window or a portico centre it. These five stand in for the
    style's porch.
    """

    kind: Param[str]
    on: Param[str | None] = None

    def __post_init__(self) -> None:
        check_names("Fitting(kind=...)", self.kind, "kind of fitting", (_NONE, *FITTINGS))


def fittings_of(stated: list[tuple[str, str, str | None]], volumes: list[VolumeSpec]) -> tuple[FittingSpec, ...]:
    """The fittings that a program states, each as its name, kind and volume, and then those that its rooms bring."""
    entered = next((volume for volume in volumes if volume.entrance), volumes[0])

    def spec(name: str, kind: str, on: str | None, is_stated: bool) -> FittingSpec:
        door = FITTINGS[kind].door if on in (None, entered.name) else None
        return FittingSpec(name=name, kind=kind, on=on, stated=is_stated, door=door, frontage=FITTINGS[kind].frontage)

    fittings = [
        spec(name, checked("kind of fitting", kind, FITTINGS), on, True) for name, kind, on in stated if kind != _NONE
    ]
    if len(fittings) < len(stated):
        return tuple(fittings)
    brought = []
    for volume in volumes:
        for number, room in enumerate((*volume.ground, *volume.upstairs)):
            kinds = [checked("kind of fitting", kind, FITTINGS) for kind in room.fittings]
            is_entered = volume is entered and number == 0
            brought += [(kind, volume.name) for kind in kinds if is_entered or not FITTINGS[kind].door]
    for kind, on in dict.fromkeys(brought):
        if not any(each.stated and each.kind == kind and each.on in (None, on) for each in fittings):
            fittings.append(spec(kind.replace("-", "_"), kind, on, False))
    return tuple(fittings)
