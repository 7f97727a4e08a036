"""Small arrangements of blocks, written as text and coloured by a palette.

A stamp is a list of rows, the first against the wall and each next one a step to the south. A row lists its cells
from west to east; a slash starts the next layer up. A dash is nothing, and a dot is floor that must stay free.
A cell is a block or a word from `WORDS`, in which `{role}` stands for a palette's material. It faces south unless it
ends in `<`, `>` or `^`, for west, east and north.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from hearth.blocks import State, StateIds, block, transformed
from hearth.blocks.families import shaped
from hearth.geometry import Box, Frame, Pos, Region
from hearth.geometry.keys import COORDINATE_LIMIT, offset
from hearth.kernel import Build, Stream
from hearth.ranges import check_whole
from hearth.styles import Palette
from hearth.styles.naming import unknown
from hearth.styles.palette import ROLES

#: The block that each word stands for.
WORDS = {
    "chair": "{seating}_stairs",
    "table": "{furniture}_stairs[half=top]",
    "desk": "{furniture}_stairs[half=top]",
    "top": "{furniture}_slab[type=top]",
    "slab": "{furniture}_slab",
    "leg": "{furniture}_fence",
    "shelf": "{joinery}_trapdoor[half=top]",
    "lid": "{joinery}_trapdoor",
    "panel": "{joinery}_trapdoor[open=true]",
    "shutter": "{shutter}_trapdoor[open=true]",
    "bracket": "{joinery}_stairs[half=top]",
    "step": "{joinery}_stairs",
    "fence": "{joinery}_fence",
    "board": "{joinery}_slab[type=top]",
    "post": "{frame}",
    "beam": "{frame}[axis=x]",
    "joist": "{frame}[axis=z]",
    "ashlar": "{dressing}",
    "coping": "{dressing_stairs}",
    "basin": "{dressing_stairs}[waterlogged=true]",
    "corbel": "{dressing_stairs}[half=top]",
    "arch": "{infill_stairs}[half=top]",
    "keystone": "{dressing_slab}[type=top]",
    "cap": "{dressing_slab}",
    "pier": "{dressing_wall}",
    "tile": "{roof_stairs}",
    "tileslab": "{roof_slab}",
    "verge": "{trim_stairs}",
    "soffit": "{trim_stairs}[half=top]",
    "trim": "{trim}",
    "trimslab": "{trim_slab}",
    "pane": "{glass}",
    "head": "{cloth}_bed[part=head]",
    "foot": "{cloth}_bed[part=foot]",
    "cloth": "{cloth}_carpet",
    "banner": "{cloth}_wall_banner",
    "lamp": "lantern[hanging=true]",
    "rod": "lightning_rod[facing=up]",
    "candles": "candle[candles=3,lit=true]",
    "tub": "water_cauldron[level=3]",
    "books": "bookshelf",
    "bush": "{foliage}[persistent=true]",
}

#: Words for which furniture picks a random option in each column. Anywhere else, they mean their first option.
DRAWN_WORDS = {
    "posy": tuple(f"potted_{plant}" for plant in ("poppy", "allium", "cornflower", "dandelion", "oxeye_daisy", "fern")),
    "fare": ("flower_pot", "cake[bites=2]", "sea_pickle[pickles=3,waterlogged=false]", "potted_red_mushroom", "posy"),
    "drawers": ("barrel", "beehive^", "books", "loom^"),
}

_FACINGS = {"<": "west", ">": "east", "^": "north"}


@dataclass(frozen=True, init=False)
class Stamp:
    """A small arrangement of blocks, written as text, that takes its materials from a palette.

    Each argument, and each line of one, is a row from west to east; the next row is a step to the south. `/` starts
    the next layer up, `-` is nothing, `.` is floor that must stay free, and any other word is as for `state_of`.
    `corner` is the west end of the first row's lowest layer.

    The short names are:

    - furnishings: chair, table, desk, top, slab, leg, books, head, foot, cloth, banner, tub, candles
    - drawn for each column of a `Furniture`: posy (a potted plant), fare (something on a table), drawers
    - timber: post, beam, joist, fence, board, step, bracket, shelf, lid, panel, shutter
    - masonry: ashlar, coping, basin, corbel, keystone, cap, pier, arch
    - roofing and the rest: tile, tileslab, trim, trimslab, verge, soffit, pane, lamp, rod, bush
    """

    rows: tuple[str, ...]
    corner: Pos

    def __init__(self, *rows: str, corner: Pos = (0, 0, 0)) -> None:
        for coordinate in corner:
            check_whole("each coordinate of a stamp's corner", coordinate, -COORDINATE_LIMIT, COORDINATE_LIMIT)
        lines = (line.strip() for row in rows for line in row.strip().splitlines() or [""])
        object.__setattr__(self, "rows", tuple(lines))
        object.__setattr__(self, "corner", tuple(corner))

    def _words(self) -> Iterator[tuple[Pos, str]]:
        west, low, north = self.corner
        for z, row in enumerate(self.rows, north):
            for y, layer in enumerate(row.split("/"), low):
                yield from (((x, y, z), word) for x, word in enumerate(layer.split(), west) if word != "-")

    @cached_property
    def words(self) -> dict[Pos, str]:
        """The word for each cell that gets a block, in the order of `cells`."""
        return dict(sorted((pos, word) for pos, word in self._words() if word != "."))

    @cached_property
    def cells(self) -> Region:
        """The cells that get a block."""
        return Region.of(list(self.words))

    @cached_property
    def feet(self) -> Region:
        """The cells that it stands on."""
        return Region.of([(x, -1, z) for x, y, z in self.words if y == 0])

    @cached_property
    def aisle(self) -> list[Pos]:
        """The floor that must stay free."""
        return [pos for pos, word in self._words() if word == "."]

    @cached_property
    def bounds(self) -> Box:
        """The box round its blocks and the floor that must stay free."""
        return Box.around([self.cells.bounds, Region.of(self.aisle).bounds])

    def states(self, palette: Palette, cloth: str = "") -> StateIds:
        """The state of each of `cells`. `cloth` is a dye colour; by default, the palette's first."""
        return _states(self, palette, cloth or palette.cloth[0])

    def put(self, build: Build, palette: Palette, cloth: str = "") -> None:
        """Write all its blocks with `build.put`."""
        build.put(self.cells, self.states(palette, cloth))

    def adorn(
        self,
        build: Build,
        palette: Palette,
        frames: Iterable[Frame] | None = None,
        cloth: str = "",
        avoid: Region | None = None,
    ) -> None:
        """Write the blocks that fit with `build.adorn`: once at the origin, or at each frame and not in `avoid`."""
        states = self.states(palette, cloth)
        if frames is None:
            build.adorn(self.cells, states)
            return
        placed: dict[int, int] = {}
        turned: dict[Frame, tuple[list[int], list[int]]] = {}
        for frame in frames:
            turn = frame._replace(origin=(0, 0, 0))
            if turn not in turned:
                turned[turn] = turn.keys(self.cells.keys).tolist(), transformed(states, turn).tolist()
            shift = offset(*frame.origin)
            keys, ids = turned[turn]
            placed.update(zip((key + shift for key in keys), ids, strict=True))
        cells = Region(np.array(sorted(placed), np.int64))
        cells = cells if avoid is None else cells - avoid
        build.adorn(cells, np.array([placed[key] for key in cells.keys.tolist()], np.uint16))


@lru_cache(maxsize=4096)
def _states(stamp: Stamp, palette: Palette, cloth: str) -> StateIds:
    return np.array([state_of(word, palette, cloth).id for word in stamp.words.values()], np.uint16)


def drawn(word: str, stream: Stream) -> str:
    """A random option of a word in `DRAWN_WORDS`; any other word as it is."""
    options = DRAWN_WORDS.get(word.rstrip("<>^"))
    return drawn(stream.pick(options), stream) if options else word


@lru_cache(maxsize=4096)
def state_of(word: str, palette: Palette, cloth: str = "") -> State:
    """The block that a word of a stamp stands for in a palette.

    A word is a block (`anvil`), a block with a role of the palette in it (`{joinery}_button`, `{roof_slab}`), or a
    short name such as `post`, `pier` or `lamp`. It faces south unless it ends in `<`, `>` or `^`, for west, east and
    north. `cloth` is a dye colour; by default, the palette's first.
    """
    name = word.rstrip("<>^")
    if name in DRAWN_WORDS:
        return state_of(DRAWN_WORDS[name][0], palette, cloth)
    text = WORDS.get(name, name)
    template, bracket, properties = text.partition("[")
    state = block(template.format_map(_Roles(palette, cloth or palette.cloth[0])))
    # A palette's frame may be planks or bricks, which have no axis.
    if "axis=" not in text or "axis" in state:
        state = block(state.name + bracket + properties)
    if "facing" in state and "facing=" not in text:
        return state.but(facing=_FACINGS.get(word[-1], "south"))
    return state


@dataclass(frozen=True)
class _Roles:
    """Fills in each `{role}` or `{role_form}` of a word, for `str.format_map`."""

    palette: Palette
    cloth: str

    def __getitem__(self, key: str) -> str:
        if key == "seating":
            return self._seating()
        role, _, form = key.partition("_")
        if role not in ROLES:
            raise ValueError(f"a stamp names {unknown('role', role, ROLES)}")
        material = self.cloth if role == "cloth" else getattr(self.palette, role)
        names = (material,) if isinstance(material, str) else material
        return shaped((*names, *self._substitutes(role)), form).name if form else names[0]

    def _substitutes(self, role: str) -> tuple[str, ...]:
        """The blocks whose stairs, slab or wall are used when the role's own block has none."""
        if role == "dressing":
            return self.palette.base[::-1]
        return (self.palette.dressing if role == "infill" else self.palette.trim,)

    def _seating(self) -> str:
        """A wood for chairs that is not that of the floor or the tables, so that they can be told apart."""
        taken = (self.palette.floor, self.palette.furniture)
        return next(wood for wood in (self.palette.joinery, "oak", "spruce", "birch") if wood not in taken)
