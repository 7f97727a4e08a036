"""The kinds of fitting, and the rooms that bring them. To add one, write its function and put it in `FITTINGS`."""

from collections.abc import Callable
from typing import NamedTuple

from hearth.components.building.exterior.buttresses import buttresses
from hearth.components.building.exterior.wall_sketch import WallSketch
from hearth.components.building.features import NO_FITTINGS
from hearth.components.building.fittings.barn import barn_doors
from hearth.components.building.fittings.church import cross, rose_window
from hearth.components.building.fittings.forge import forge
from hearth.components.building.fittings.fort import battlements, beacon
from hearth.components.building.fittings.portico import portico
from hearth.components.building.fittings.shopfront import shopfront
from hearth.components.building.fittings.tavern import tables, tankard
from hearth.components.building.plan.spec import FittingSpec, VolumeSpec


class FittingKind(NamedTuple):
    """How one kind is drawn, and where."""

    #: Draws on a sketch, and returns whether it found space there.
    draw: Callable[[WallSketch], bool]
    #: The purposes of the rooms whose volume it suits best.
    rooms: tuple[str, ...] = ()
    #: Whether it goes on every wall of a volume, and not only the best.
    all_round: bool = False
    #: Where it wants the front door, `aside` or in the `middle`. It then also stands in for the style's porch.
    door: str | None = None
    #: In blocks: how long it likes the first volume to be, with that side to the street.
    frontage: int = 0


FITTINGS = {
    "shopfront": FittingKind(shopfront, ("shop", "bakery"), door="aside"),
    "forge": FittingKind(forge, ("smithy",), door="aside", frontage=13),
    "tables": FittingKind(tables, ("taproom",), door="middle", frontage=15),
    "tankard": FittingKind(tankard, ("taproom",)),
    "barn-doors": FittingKind(barn_doors, ("stable", "store"), frontage=17),
    "rose-window": FittingKind(rose_window, ("chapel",), door="middle"),
    "cross": FittingKind(cross, ("chapel", "belfry")),
    "buttresses": FittingKind(buttresses, ("chapel",), all_round=True),
    "battlements": FittingKind(battlements, ("lookout",)),
    "beacon": FittingKind(beacon, ("lookout",)),
    "portico": FittingKind(portico, door="middle"),
}

#: The fittings that a room brings if the front door opens into it, and those that it brings to any volume.
_OF_FIRST_ROOM = {
    "shop": ("shopfront",),
    "bakery": ("shopfront",),
    "smithy": ("forge",),
    "taproom": ("tankard", "tables"),
    "chapel": ("rose-window",),
}
_OF_ANY_ROOM = {"chapel": ("cross", "buttresses"), "belfry": ("cross",), "lookout": ("battlements", "beacon")}


def fittings_of(stated: list[tuple[str, str, str | None]], volumes: list[VolumeSpec]) -> tuple[FittingSpec, ...]:
    """The fittings that a program states, each as its name, kind and volume, and then those that its rooms bring."""
    entered = next((volume for volume in volumes if volume.entrance), volumes[0])

    def spec(name: str, kind: str, on: str | None, is_stated: bool) -> FittingSpec:
        door = FITTINGS[kind].door if on in (None, entered.name) else None
        return FittingSpec(name=name, kind=kind, on=on, stated=is_stated, door=door, frontage=FITTINGS[kind].frontage)

    fittings = [spec(name, kind, on, True) for name, kind, on in stated if kind != NO_FITTINGS]
    if len(fittings) < len(stated):
        return tuple(fittings)
    brought = [(kind, entered.name) for kind in _OF_FIRST_ROOM.get(entered.ground[0].name, ())]
    for volume in volumes:
        for room in (*volume.ground, *volume.upstairs):
            brought += [(kind, volume.name) for kind in _OF_ANY_ROOM.get(room.name, ())]
    for kind, on in dict.fromkeys(brought):
        if not any(each.stated and each.kind == kind and each.on in (None, on) for each in fittings):
            fittings.append(spec(kind.replace("-", "_"), kind, on, False))
    return tuple(fittings)
