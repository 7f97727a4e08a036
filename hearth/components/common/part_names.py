"""Naming a composite's own parts, so that none takes a name that the program gave to another."""

from collections.abc import Iterable
from contextlib import AbstractContextManager

from hearth.geometry import Frame, Pos
from hearth.kernel import Build, Part


class PartNamer:
    """Places parts under the names wished for. One that is taken gets a number."""

    def __init__(self, build: Build, given: Iterable[str]) -> None:
        self.build, self.site = build, build.site
        self._taken = set(given)

    def name(self, wish: str) -> str:
        name, number = wish, 1
        while name in self._taken:
            name = f"{wish}_{(number := number + 1)}"
        self._taken.add(name)
        return name

    def place(self, wish: str, part: Part, at: Frame | Pos = (0, 0, 0)) -> str:
        return self.build.place(self.name(wish), part, at)

    def attach(self, wish: str, part: Part, to: str, at: Pos | None = None) -> str:
        return self.build.attach(self.name(wish), part, to, at)

    def optional(self) -> AbstractContextManager[object]:
        return self.build.optional()
