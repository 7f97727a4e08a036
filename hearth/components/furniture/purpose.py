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
    """A kind of room. Give one in place of a name for a room of your own. A piece is a name or a `Furniture`."""

    name: str
    _: KW_ONLY
    #: The floor that it wants, in cells, and the least that it can be across.
    area: int = 20
    min_width: int = 3
    #: How much higher it likes its walls, where nothing stands above it.
    extra_height: int = 0
    #: Its defining piece, such as a bed: the first of these that fits.
    main: tuple[str | Furniture, ...] = ()
    #: The other pieces, most wanted first.
    pieces: tuple[str | Furniture, ...] = ()
    #: Patterns of blocks that a player must be able to use.
    needs: tuple[str, ...] = ()
    #: The piece at the foot of a chimney, and whether that takes the place of the main piece.
    fire: str | Furniture | None = None
    works_by_fire: bool = False
    #: Whether the way to other rooms may lead through it.
    public: bool = False
    #: Whether it has doors, and not arches, although it is public.
    shut: bool = False
    #: Whether its windows are open arches.
    airy: bool = False
    #: The purposes that it likes to open on to.
    beside: tuple[str, ...] = ()
    #: Whether a ladder will do. Villagers climb none, so not where they sleep or work.
    loft: bool = False
    #: One of `FLOORS`. Above the ground, every floor is of boards.
    floor: str = "boards"
    rug: bool = False
    stock: Mapping[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name in ("main", "pieces", "needs", "beside"):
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
