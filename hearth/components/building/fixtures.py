"""Signs, bells, hoists and ornaments for a building's walls. Each function returns a `Fixture`."""

from dataclasses import dataclass
from textwrap import wrap

from hearth.blocks import block, sign
from hearth.components.building.features import Fixture
from hearth.components.common.palette_lookup import palette_at
from hearth.geometry import Box, Region
from hearth.kernel import Build, Component, Contract, Offer, Param, Site
from hearth.toolkit.stamps import Stamp, state_of

_SIGN_SPACE = Box(0, -1, 0, 0, 0, 1)
#: In letters: about what one line of a hanging sign holds.
_SIGN_WIDTH = 10
_HOIST = Stamp("- / - / bracket^ / joist", "- / - / - / joist", "hay_block / chain / chain / joist", corner=(0, -3, 0))
#: The cells under a hoist's load, which must be free too.
_DROP = Box(0, -5, 2, 0, -4, 2)
_BELL = Stamp("bracket^ / joist", "bell[attachment=ceiling] / joist", corner=(0, -1, 0))


@dataclass(frozen=True)
class _Hung(Component):
    """A fixture made of stamps, each written over those before it."""

    name: str
    stamps: tuple[Stamp, ...]

    @property
    def type(self) -> str:  # type: ignore[override]
        return f"fixture.{self.name}"

    def offer(self) -> Offer:
        return Offer(needs="facade")

    def negotiate(self, site: Site) -> Contract:
        return Contract(Box.around(stamp.bounds for stamp in self.stamps))

    def realise(self, build: Build, plan: None) -> None:
        for stamp in self.stamps:
            stamp.put(build, palette_at(build.site))


@dataclass(frozen=True)
class _Sign(Component):
    """A hanging sign on an arm of fence."""

    type = "fixture.sign"
    text: Param[str]

    def offer(self) -> Offer:
        return Offer(needs="facade")

    def negotiate(self, site: Site) -> Contract:
        text = site.choose("text", self.text)
        if len(sign_lines(text, _SIGN_WIDTH)) > 4:
            raise ValueError(f"a hanging sign holds 4 lines of about {_SIGN_WIDTH} letters, and {text!r} is longer")
        return Contract(_SIGN_SPACE, plan=text)

    def realise(self, build: Build, plan: str) -> None:
        palette = palette_at(build.site)
        lines = sign_lines(plan, _SIGN_WIDTH)
        build.put(Box(0, 0, 0, 0, 0, 1), state_of("fence", palette))
        build.put(
            (0, -1, 1), block(f"{palette.floor}_hanging_sign", rotation=4, attached=True), sign(*lines, back=lines)
        )


def sign_lines(text: str, width: int) -> tuple[str, ...]:
    """Text broken at spaces into a sign's lines. One or two lines start on the second, near the middle."""
    lines = [line for part in text.splitlines() for line in wrap(part, width, break_long_words=False)]
    return ("", *lines) if len(lines) < 3 else tuple(lines)


def hanging_sign(text: Param[str]) -> Fixture:
    """A sign on an arm beside the front door, with up to four short lines."""
    return Fixture(_Sign(text), _SIGN_SPACE, where="door")


def ornament(name: str, *stamps: Stamp, on: str | None = None, where: str = "high") -> Fixture:
    """A fixture of your own, drawn as stamps, one over the other, whose origin is the cell just outside the wall.

    `on` names a volume. `where` is `high` on a wall, beside the front `door`, or at a wall's `foot`.
    """
    if not (isinstance(name, str) and stamps and all(isinstance(stamp, Stamp) for stamp in stamps)):
        raise TypeError("ornament takes a name and then stamps, as in ornament('lamp', Stamp('lamp / fence'))")
    cells = Region.of(*(stamp.cells for stamp in stamps))
    return Fixture(_Hung(name, stamps), cells.bounds if where == "foot" else cells, on, where)


def hoist(on: str | None = None) -> Fixture:
    """A beam with a load on a chain, high on a gable."""
    return Fixture(_Hung("hoist", (_HOIST,)), Region.of(_HOIST.cells, _DROP), on)


def bell(on: str | None = None, where: str = "high") -> Fixture:
    """A bell on a bracket."""
    return ornament("bell", _BELL, on=on, where=where)


#: The fixtures that a style may list among its features.
FIXTURES: dict[str, Fixture] = {"hoist": hoist(), "bell": bell(where="door")}
