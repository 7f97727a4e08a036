"""Naming the parts that a composite adds by itself, without taking a name that the program gave to another part."""

from collections.abc import Iterable
from contextlib import AbstractContextManager

from hearth.geometry import Frame, Pos
from hearth.kernel import Build, Part


class PartNamer:
    """Places parts under their preferred names, and adds a number to a name that is taken."""

    def __init__(self, build: Build, given: Iterable[str]) -> None:
        self.build = build
        self.site = build.site
        self._taken = set(given)

    def name(self, preferred: str) -> str:
        """Take a name that is still free, and return it."""
        name, number = preferred, 1
        while name in self._taken:
            number += 1
            name = f"{preferred}_{number}"
        self._taken.add(name)
        return name

    def is_taken(self, name: str) -> bool:
        return name in self._taken

    def place(self, preferred: str, part: Part, at: Frame | Pos = (0, 0, 0)) -> str:
        return self.build.place(self.name(preferred), part, at)

    def attach(self, preferred: str, part: Part, to: str, at: Pos | None = None) -> str:
        return self.build.attach(self.name(preferred), part, to, at)

    def optional(self) -> AbstractContextManager[object]:
        return self.build.optional()
