"""The programs that come with Hearth: buildings, land and settlements, written with public names only."""

import re
import sys
from collections.abc import Callable
from typing import NamedTuple

from hearth import Scene
from hearth.components import Building, Prefab, Showcase
from hearth.programs.buildings.chapel import chapel
from hearth.programs.buildings.cottage import cottage
from hearth.programs.buildings.dwelling import dwelling
from hearth.programs.buildings.farmstead import farmstead
from hearth.programs.buildings.inn import inn
from hearth.programs.buildings.manor import manor
from hearth.programs.buildings.shop import shop
from hearth.programs.buildings.smithy import smithy
from hearth.programs.buildings.watchtower import watchtower
from hearth.programs.buildings.windmill import windmill
from hearth.programs.land.countryside import countryside
from hearth.programs.land.vale import vale

# isort: split
# These come last, because they import the buildings and the land from this package.
from hearth.programs.settlements.settlement import build as settlement_scene
from hearth.programs.settlements.town import build as town_scene


class BundledProgram(NamedTuple):
    """A bundled program: its `build(seed, ...)` gives a scene."""

    #: `building` or `settlement`.
    kind: str
    build: Callable[..., Scene]


def _alone(name: str, building: Building) -> BundledProgram:
    """A program that shows one building on a lawn."""

    def build(seed: int = 0, style: str | None = None, palette: str | None = None, age: str | None = None) -> Scene:
        scene = Scene(seed)
        scene.place(name, Showcase(building.but(style=style, palette=palette, age=age)))
        return scene

    build.__doc__ = sys.modules[f"{__name__}.buildings.{name}"].__doc__
    return BundledProgram("building", build)


def showing_schematic(path: str) -> Callable[..., Scene]:
    """A program that shows a schematic as a `Prefab` on a lawn."""

    def build(
        seed: int = 0,
        door: str | None = None,
        ground: int | None = None,
        front: str | None = None,
        keep: str = "",
        swaps: str = "",
        age: str | None = None,
    ) -> Scene:
        at = None
        if door is not None:
            if not (match := re.fullmatch(r"\s*(\d+)[ ,]+(\d+)[ ,]+(\d+)\s*", door)):
                raise ValueError(f"--door takes X,Y,Z, counted from the file's lowest corner, not {door!r}")
            at = int(match[1]), int(match[2]), int(match[3])
        prefab = Prefab(
            path, door=at, ground=ground, front=front, keep=keep.replace(",", " ").split(), swaps=swaps, age=age
        )
        scene = Scene(seed)
        scene.place("prefab", Showcase(prefab))
        return scene

    return build


_BUILDINGS = {
    "cottage": cottage,
    "dwelling": dwelling,
    "farmstead": farmstead,
    "inn": inn,
    "smithy": smithy,
    "shop": shop,
    "chapel": chapel,
    "watchtower": watchtower,
    "windmill": windmill,
    "manor": manor,
}

#: For the command line and the playground; programs do not rely on it.
PROGRAMS = {
    "settlement": BundledProgram("settlement", settlement_scene),
    "town": BundledProgram("settlement", town_scene),
} | {name: _alone(name, each) for name, each in _BUILDINGS.items()}

__all__ = [
    "chapel",
    "cottage",
    "countryside",
    "dwelling",
    "farmstead",
    "inn",
    "manor",
    "settlement_scene",
    "shop",
    "smithy",
    "town_scene",
    "vale",
    "watchtower",
    "windmill",
]
