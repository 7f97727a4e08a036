"""`Purpose`: a kind of room, with the space that it needs, its furniture, and what its containers hold."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field

from hearth.blocks import block, tables
from hearth.components.furniture.built_in_pieces import FURNITURE
from hearth.components.furniture.piece import Furniture, check_stock
from hearth.ranges import check_number, check_whole
from hearth.styles.naming import checked

FLOORS = ("boards", "stone", "tiles", "earth")

#: In blocks: the inside of the largest volume.
_WIDEST_ROOM = 39
#: In blocks.
_MOST_EXTRA_HEIGHT = 64


@dataclass(frozen=True, eq=False, repr=False)
class Purpose:
    """A kind of room. Give one in place of a name for a room of your own. A piece is a name or a `Furniture`.

    - `area`, `min_width`: the floor that it wants, up to 1,521 cells, and its narrowest side, up to 39.
    - `extra_height`: how much higher its walls are on a top storey, up to 64.
    - `main`: its defining piece, the first of these that fits. If none does, the building is refused. A second room of
      the same purpose starts further down the list.
    - `pieces`: the others, most wanted first. Each is placed if there is space.
    - `needs`: blocks that a player must be able to use, with `*` for any text.
    - `fire`, `works_by_fire`: the piece at the foot of a chimney, and whether that replaces the main piece.
    - `public`: the way to other rooms may lead through it. `shut`: it has doors and not arches.
    - `beside`: the purposes that it prefers to adjoin.
    - `loft`: a ladder to it will do. Villagers climb none, so do not set this where they sleep or work.
    - `airy`: its wide bays are open arches. `rug`: it has a rug.
    - `floor`: boards, stone, tiles or earth, on the ground storey.
    - `stock`: the most of each item that its chests and barrels may hold.
    - `fittings`: the kinds of `Fitting` that it brings. One that moves the front door needs the room to be behind it.
    """

    name: str
    _: KW_ONLY
    area: int = 20
    min_width: int = 3
    extra_height: int = 0
    main: tuple[str | Furniture, ...] = ()
    pieces: tuple[str | Furniture, ...] = ()
    needs: tuple[str, ...] = ()
    fire: str | Furniture | None = None
    works_by_fire: bool = False
    public: bool = False
    shut: bool = False
    airy: bool = False
    beside: tuple[str, ...] = ()
    loft: bool = False
    floor: str = "boards"
    rug: bool = False
    stock: Mapping[str, int] = field(default_factory=dict)
    fittings: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in ("main", "pieces", "needs", "beside", "fittings"):
            value = getattr(self, name)
            object.__setattr__(self, name, (value,) if isinstance(value, str | Furniture) else tuple(value))
        for piece in (*self.main, *self.pieces, self.fire):
            if not isinstance(piece, Furniture):
                checked("furniture", piece, FURNITURE)
        checked("floor", self.floor, FLOORS)
        for pattern in self.needs:
            if not tables.named(pattern).any():
                block(pattern)  # raises, with the nearest name
        check_stock(self.stock)
        check_number("Purpose(area=...)", self.area, 1, _WIDEST_ROOM * _WIDEST_ROOM)
        check_whole("Purpose(min_width=...)", self.min_width, 1, _WIDEST_ROOM)
        check_whole("Purpose(extra_height=...)", self.extra_height, 0, _MOST_EXTRA_HEIGHT)

    def __repr__(self) -> str:
        return self.name


def piece_of(piece: str | Furniture) -> Furniture:
    """The piece itself, or the built-in one of that name."""
    return piece if isinstance(piece, Furniture) else FURNITURE[piece]
