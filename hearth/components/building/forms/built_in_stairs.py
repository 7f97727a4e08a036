"""The built-in kinds of stair. To add one, put a `StairForm` in `STAIRS`."""

from collections.abc import Collection, Iterator

from hearth import Pos
from hearth.components import Flight, StairForm

#: In blocks: the clear height over every step of a stair that has space to spare.
_AMPLE_HEADROOM = 3
#: Clockwise from east: the step in x and z, and the mark that turns a stamp's word that way.
_HEADINGS = ((1, 0, ">"), (0, 1, ""), (-1, 0, "<"), (0, -1, "^"))


def _bracket(turns: int) -> str:
    """The upside-down stair under a tread that climbs so many quarter turns from east."""
    return "bracket" + _HEADINGS[(turns + 2) % 4][2]


def _with_landings(rise: int, landings: Collection[int], landing: str = "{joinery}_planks") -> Flight:
    """A flight that starts east, and turns right on a landing after some of its treads, which count from 1."""
    blocks: dict[Pos, str] = {}
    trim: dict[Pos, str] = {}
    path = [(0, 0, 0)]
    x = z = turns = 0
    for y in range(rise):
        dx, dz, mark = _HEADINGS[turns % 4]
        x, z = x + dx, z + dz
        blocks[x, y, z] = "step" + mark
        trim[x, y - 1, z] = _bracket(turns)
        path.append((x, y + 1, z))
        if y + 1 in landings:
            x, z = x + dx, z + dz
            blocks[x, y, z] = landing
            trim |= {(x, below, z): landing for below in range(y)}
            path.append((x, y + 1, z))
            turns += 1
    dx, dz, _ = _HEADINGS[turns % 4]
    return Flight(blocks, [*path, (x + dx, rise, z + dz)], headroom=_AMPLE_HEADROOM, trim=trim)


class StraightStair(StairForm):
    """One run, with no landing."""

    def flights(self, rise: int) -> Iterator[Flight]:
        yield _with_landings(rise, ())


class TurningStair(StairForm):
    """Two runs, with a quarter turn on a landing."""

    def flights(self, rise: int) -> Iterator[Flight]:
        for tread in range(1, min(rise, 4)):
            yield _with_landings(rise, (tread,))


class SpiralStair(StairForm):
    """Treads and landings by turns, round a post. It takes 3 x 3 cells."""

    def flights(self, rise: int) -> Iterator[Flight]:
        winding = _with_landings(rise, range(1, rise), landing="board")
        post = {(1, y, 1): "post" for y in range(rise + 1)}
        yield Flight({**winding.blocks, **post}, winding.path, headroom=_AMPLE_HEADROOM)


class CompactStair(StairForm):
    """Every tread turns, so that it takes 2 x 2 cells, the one where it starts included. It has the least headroom."""

    def flights(self, rise: int) -> Iterator[Flight]:
        blocks: dict[Pos, str] = {}
        trim: dict[Pos, str] = {}
        path = [(0, 0, 0)]
        x = z = 0
        for y in range(rise):
            dx, dz, mark = _HEADINGS[y % 4]
            x, z = x + dx, z + dz
            blocks[x, y, z] = "step" + mark
            trim[x, y - 1, z] = _bracket(y)
            path.append((x, y + 1, z))
        for turns in (rise - 1, rise - 2):  # the top tread is left straight ahead, or to the left
            dx, dz, _ = _HEADINGS[turns % 4]
            yield Flight(blocks, [*path, (x + dx, rise, z + dz)], trim=trim)


class LadderStair(StairForm):
    """A ladder against a wall. Villagers cannot climb it."""

    def flights(self, rise: int) -> Iterator[Flight]:
        rungs = {(1, y, 0): "ladder<" for y in range(rise)}
        path = [(0, 0, 0), *rungs, (1, rise, 0), (0, rise, 0)]
        yield Flight(rungs, path, backing=[(2, y, 0) for y in range(rise)])


STAIRS: dict[str, StairForm] = {
    form.name: form
    for form in (
        StraightStair("straight"),
        TurningStair("turning"),
        SpiralStair("spiral"),
        CompactStair("compact"),
        LadderStair("ladder"),
    )
}
