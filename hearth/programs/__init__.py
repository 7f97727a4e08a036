"""The programs that come with Hearth: short clients of the public API."""

import sys
from collections.abc import Callable
from typing import NamedTuple

from hearth.components import Building, Showcase
from hearth.programs.chapel import chapel
from hearth.programs.countryside import countryside
from hearth.programs.dwelling import dwelling
from hearth.programs.farmstead import farmstead
from hearth.programs.inn import inn
from hearth.programs.manor import manor
from hearth.programs.settlement import build as settlement_scene
from hearth.programs.shop import shop
from hearth.programs.smithy import smithy
from hearth.programs.town import build as town_scene
from hearth.programs.vale import vale
from hearth.programs.watchtower import watchtower
from hearth.programs.windmill import windmill
from hearth.scene import Scene


class BundledProgram(NamedTuple):
    """A bundled program: its `build(seed, ...)` gives a scene."""

    #: `building` or `settlement`.
    kind: str
    build: Callable[..., Scene]


def _alone(name: str, building: Building) -> BundledProgram:
    def build(seed: int = 0, style: str | None = None, palette: str | None = None) -> Scene:
        scene = Scene(seed)
        scene.place(name, Showcase(building.but(style=style, palette=palette)))
        return scene

    build.__doc__ = sys.modules[f"{__name__}.{name}"].__doc__
    return BundledProgram("building", build)


_BUILDINGS = {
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
