"""Asks a `StairForm` for its flights, checks that each can be built and walked, and works out the cells it needs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, pairwise
from numbers import Integral

import numpy as np

from hearth.blocks import BlockVolume, tables
from hearth.blocks.neighbours import unpaired, unsupported
from hearth.components.building.forms.named_form import errors_reported_as, title
from hearth.components.building.forms.stair_form import Flight, StairForm
from hearth.geometry import Box, Pos, Region, shifted
from hearth.kernel import short_repr
from hearth.physics.walking import confined_walk
from hearth.styles import Palette
from hearth.toolkit.stamps import state_of

#: In blocks: how far from its start any cell of a flight may be.
_FURTHEST = 40
_MOST_FLIGHTS = 64
#: In blocks: the least clear height over a cell, and over one from which the path steps up.
_STANDING = 2
_CLIMBING = 3
_MOST_HEADROOM = 6
#: Flights are checked in these materials. Any others give the same shapes.
_PALETTE = Palette()


class _WrongFlight(Exception):
    """What is wrong with a flight, as the words that follow 'gives a flight'."""


@dataclass(frozen=True, eq=False)
class CheckedFlight:
    """A `Flight` that a player can walk, with the name of its form."""

    form: str
    blocks: Mapping[Pos, str]
    trim: Mapping[Pos, str]
    path: tuple[Pos, ...]
    #: The cells that must be empty.
    headroom: tuple[Pos, ...]
    backing: tuple[Pos, ...]

    @property
    def arrival(self) -> Pos:
        """Where the player stands at the top."""
        return self.path[-1]

    @property
    def rise(self) -> int:
        return self.arrival[1]

    @cached_property
    def well(self) -> list[Pos]:
        """The cells that it takes from the upper floor."""
        return sorted({pos for pos in (*self.headroom, *self.blocks) if pos[1] == self.rise - 1})

    @cached_property
    def way(self) -> Region:
        """All that is walked on or through, with the floor at both ends."""
        return Region.of([*self.headroom, *self.blocks, *(shifted(pos, "down") for pos in self.path)])

    @cached_property
    def size(self) -> list[int]:
        """In blocks: the shorter and the longer side of the floor that it covers, with its start and arrival."""
        return sorted(Region.of([*self.path, *self.blocks, *self.trim]).bounds.size[::2])


@lru_cache(maxsize=256)
def flights_of(form: StairForm, rise: int) -> tuple[CheckedFlight, ...]:
    """A form's flights for a rise. Raises `ValueError`, naming the form and the cause, if any of them is wrong."""
    subject = f"{title(form)}, for a rise of {rise},"
    with errors_reported_as(subject):
        given = form.flights(rise)
        # The limit also ends a generator that never does.
        listed = list(islice(given, _MOST_FLIGHTS + 1)) if isinstance(given, Iterable) else None
    if listed is None or not all(isinstance(each, Flight) for each in listed):
        raise ValueError(f"{subject} must give a list of Flights, not {short_repr(listed or given)}")
    if len(listed) > _MOST_FLIGHTS:
        raise ValueError(f"{subject} gives more than {_MOST_FLIGHTS} flights")
    try:
        return tuple(_checked(form.name, flight, rise) for flight in listed)
    except _WrongFlight as wrong:
        raise ValueError(f"{subject} gives a flight {wrong}") from None


def fits_inside(form: StairForm, rise: int, width: int, length: int) -> bool:
    """Whether one of a form's flights fits on a floor of some size."""
    short, long = sorted((width, length))
    return any(flight.size[0] <= short and flight.size[1] <= long for flight in flights_of(form, rise))


def _checked(name: str, flight: Flight, rise: int) -> CheckedFlight:
    blocks = _words("blocks", flight.blocks)
    path = _cells("path", flight.path)
    if not path or path[0] != (0, 0, 0):
        raise _WrongFlight("whose path does not start at (0, 0, 0)")
    if path[-1][1] != rise:
        raise _WrongFlight(f"whose path ends at y = {path[-1][1]}, and not on the upper floor at y = {rise}")
    if below := [pos for pos in (*blocks, *path) if pos[1] < 0]:
        raise _WrongFlight(f"that cuts into the lower floor at {below[0]}")
    if not (isinstance(flight.headroom, int) and _STANDING <= flight.headroom <= _MOST_HEADROOM):
        raise _WrongFlight(f"whose headroom is {short_repr(flight.headroom)}, not {_STANDING} to {_MOST_HEADROOM}")
    headroom = _headroom(path, flight.headroom, blocks)
    trim = {
        pos: word
        for pos, word in _words("trim", flight.trim).items()
        if 0 <= pos[1] < rise - 1 and pos not in blocks and pos not in headroom
    }
    checked = CheckedFlight(name, blocks, trim, path, headroom, _cells("backing", flight.backing))
    _try_out(checked)
    return checked


def _cells(field: str, given: object) -> tuple[Pos, ...]:
    if not isinstance(given, Iterable):
        raise _WrongFlight(f"whose {field} is {short_repr(given)}, not a list of cells")
    cells = []
    for cell in given:
        if not (isinstance(cell, tuple | list) and len(cell) == 3 and all(isinstance(n, Integral) for n in cell)):
            raise _WrongFlight(f"with {short_repr(cell)} in its {field}; a cell is three whole numbers, (x, y, z)")
        x, y, z = map(int, cell)
        if max(abs(x), abs(y), abs(z)) > _FURTHEST:
            raise _WrongFlight(f"that reaches {(x, y, z)}, more than {_FURTHEST} blocks from its start")
        cells.append((x, y, z))
    return tuple(cells)


def _words(field: str, given: object) -> dict[Pos, str]:
    if not isinstance(given, Mapping):
        raise _WrongFlight(f"with {short_repr(given)} as its {field}, not a dict such as {{(1, 0, 0): 'step>'}}")
    words = dict(zip(_cells(field, given), map(str, given.values()), strict=True))
    for pos, word in words.items():
        try:
            state_of(word, _PALETTE)
        except ValueError as error:
            raise _WrongFlight(f"with {word!r} at {pos}: {error}") from None
    return words


def _headroom(path: tuple[Pos, ...], asked: int, blocks: Mapping[Pos, str]) -> tuple[Pos, ...]:
    """The cells over the path that stay empty. A ladder, carpet or the like may be in them, and a solid block not."""
    cells = []
    for here, ahead in pairwise((*path, path[-1])):
        across = abs(ahead[0] - here[0]) + abs(ahead[2] - here[2])
        if across > 1 or abs(ahead[1] - here[1]) > 1:
            raise _WrongFlight(f"whose path leaps from {here} to {ahead}; each cell must be next to the one before")
        cells += [shifted(here, "up", height) for height in range(asked)]
        if across and ahead[1] != here[1]:
            lower = min(here, ahead, key=lambda pos: pos[1])
            cells += [shifted(lower, "up", height) for height in range(_CLIMBING)]
    for pos in cells:
        if pos in blocks and _is_in_the_way(blocks[pos]):
            raise _WrongFlight(f"with {blocks[pos]!r} at {pos}, in the headroom of its own path")
    return tuple(pos for pos in dict.fromkeys(cells) if pos not in blocks)


def _is_in_the_way(word: str) -> bool:
    state = state_of(word, _PALETTE).id
    return bool(tables.collides()[state] and not (tables.climbable() | tables.named("*_carpet", "*_trapdoor"))[state])


def _try_out(flight: CheckedFlight) -> None:
    """Build a flight between two bare floors, and walk it."""
    if shifted(flight.arrival, "down") in flight.well:
        raise _WrongFlight(f"whose path ends at {flight.arrival}, over its own hole; go on to the upper floor")
    box = Box.around([flight.way.bounds, Region.of(flight.backing).bounds]).grown(1)
    floors = Region.of(box.layers(-1), box.layers(flight.rise - 1)) - Region.of(flight.well)
    built = BlockVolume(box, np.zeros(box.size, np.uint16)).with_blocks(
        dict.fromkeys((*floors, *flight.backing), "stone")
        | {pos: state_of(word, _PALETTE).text for pos, word in flight.blocks.items()}
    )
    keys = Region.of(list(flight.blocks)).keys
    for at, why in (*unsupported(built.read, keys), *unpaired(built.read, keys)):
        raise _WrongFlight(f"whose block at {at} would not stay: {why}")
    for pos in flight.path:
        if tables.air()[built.state(pos).id] and tables.air()[built.state(shifted(pos, "down")).id]:
            raise _WrongFlight(f"with nothing to stand on under {pos}")
    reach = confined_walk(built, flight.way).reach((0, 0, 0))
    if not reach.has(flight.arrival):
        stuck = reach.nearest(flight.arrival) or (0, 0, 0)
        raise _WrongFlight(f"that cannot be walked without a jump: a player gets no further than {stuck}")
