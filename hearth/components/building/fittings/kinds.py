"""The kinds of fitting. To add one, write its function and put it in `FITTINGS`."""

from collections.abc import Callable
from typing import NamedTuple

from hearth.components.building.exterior.buttresses import buttresses
from hearth.components.building.exterior.wall_sketch import WallSketch
from hearth.components.building.fittings.barn import barn_doors
from hearth.components.building.fittings.church import cross, rose_window
from hearth.components.building.fittings.forge import forge
from hearth.components.building.fittings.fort import battlements, beacon
from hearth.components.building.fittings.portico import portico
from hearth.components.building.fittings.shopfront import shopfront
from hearth.components.building.fittings.tavern import tables, tankard


class FittingKind(NamedTuple):
    """How one kind is drawn, and where."""

    #: Draws on a sketch, and returns whether it found space there.
    draw: Callable[[WallSketch], bool]
    #: The furniture, best first, that marks a volume as suiting it, where no room brings it.
    furniture: tuple[str, ...] = ()
    #: Whether it goes on every wall of a volume, and not only the best.
    all_round: bool = False
    #: Where it wants the front door, `aside` or in the `middle`. It then also stands in for the style's porch, and
    #: only the room behind that door brings it.
    door: str | None = None
    #: In blocks: how long it likes the first volume to be, with that side to the street.
    frontage: int = 0


FITTINGS = {
    "shopfront": FittingKind(shopfront, door="aside"),
    "forge": FittingKind(forge, door="aside", frontage=13),
    "tables": FittingKind(tables, door="middle", frontage=15),
    "tankard": FittingKind(tankard),
    "barn-doors": FittingKind(barn_doors, furniture=("stall", "hay"), frontage=17),
    "rose-window": FittingKind(rose_window, door="middle"),
    "cross": FittingKind(cross),
    "buttresses": FittingKind(buttresses, all_round=True),
    "battlements": FittingKind(battlements),
    "beacon": FittingKind(beacon),
    "portico": FittingKind(portico, door="middle"),
}
