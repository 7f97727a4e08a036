"""The programs that come with Hearth: short clients of the public API."""

from collections.abc import Callable
from typing import NamedTuple

from hearth.programs.settlement import build as settlement_scene
from hearth.programs.settlement import dwelling, inn
from hearth.scene import Scene


class Program(NamedTuple):
    #: `building` or `settlement`.
    kind: str
    build: Callable[..., Scene]


PROGRAMS = {"settlement": Program("settlement", settlement_scene)}

__all__ = ["PROGRAMS", "Program", "dwelling", "inn", "settlement_scene"]
