"""Planning a deck with posts and rails, for bridges, jetties, boardwalks and door steps."""

from collections.abc import Sequence

import numpy as np

from hearth.blocks import State
from hearth.components.common.report_facts import MEASURES, TALLEST
from hearth.components.foundations.earthworks import measures
from hearth.environment import CLEAR, EXCAVATE, Ground
from hearth.environment.routing import HEADROOM
from hearth.geometry import Box, Pos, Region
from hearth.kernel import Build, Claim, Contract, Permit, Port, Requirement
from hearth.styles import Palette
from hearth.toolkit.stamps import state_of

_THREE_WIDE = range(-1, 2)


class Decking:
    """Collects the blocks of a timber or stone deck and the headroom over it, and makes a contract of them."""

    def __init__(self, ground: Ground, palette: Palette, timber: bool) -> None:
        self.palette = palette
        self.timber = timber
        self._ground = ground
        self._support = ground.bearing(ground.height)
        self.blocks: dict[Pos, State] = {}
        self._headroom: list[Box] = []
        self._cutting: list[Box] = []
        self._feet: list[Pos] = []
        #: In blocks: the height of the tallest post.
        self.tallest = 0

    def word(self, timber: str, stone: str = "") -> State:
        """The block for one of two stamp words, according to the deck's material. A timber deck needs only one."""
        return state_of(timber if self.timber else stone, self.palette)

    def floor(self, at: Pos, what: State) -> None:
        """Add a block that is walked on, with headroom."""
        x, y, z = at
        self.blocks[at] = what
        self._headroom.append(Box(x, y + 1, z, x, y + HEADROOM, z))
        # Ground left over a cutting would hang in the air.
        self._cutting.append(Box(x, y + 1, z, x, int(self._ground.height[self._ground.index(x, z)]), z))

    def tread(self, z: int, y: int, what: State, across: range = _THREE_WIDE) -> None:
        """Add a row of floor."""
        for x in across:
            self.floor((x, y, z), what)

    def kerb(self, x: int, y: int, z: int, lamp: bool = False) -> None:
        """Add an edge block with a rail on it."""
        self.blocks[x, y, z] = self.word("joist", "ashlar")
        self.blocks[x, y + 1, z] = self.word("fence", "pier")
        if lamp:
            self.blocks[x, y + 2, z] = state_of("lantern", self.palette)

    def can_post(self, x: int, top: int, z: int) -> bool:
        """Whether there is firm ground within the survey below a cell, and nothing in the way."""
        ground = self._ground
        i, k = ground.index(x, z)
        support = int(self._support[i, k])
        between = ground.obstacles[i, support + 1 - ground.box.y0 : max(0, top + 1 - ground.box.y0), k]
        return support >= ground.box.y0 and not between.any()

    def post(self, x: int, top: int, z: int) -> bool:
        """Add a post from the y `top` down to firm ground. Returns False if the survey holds none."""
        ground = self._ground
        support = int(self._support[ground.index(x, z)])
        if support < ground.box.y0:
            return False
        self.blocks.update({(x, y, z): self.word("post", "{base}") for y in range(support + 1, top + 1)})
        if support < top:
            self._feet.append((x, support, z))
        self.tallest = max(self.tallest, top - support)
        return True

    @property
    def headroom(self) -> Region:
        return Region.of(*self._headroom)

    @property
    def _emptied(self) -> Region:
        return Region.of(*self._headroom, *self._cutting)

    @property
    def cells(self) -> Region:
        return Region.of(list(self.blocks), *self._headroom, *self._cutting, self._feet)

    def contract(self, *invariants: Requirement, ports: Sequence[Port] = ()) -> Contract:
        """The contract of a component that lays this deck, with the deck as its plan."""
        laid = Region.of(list(self.blocks))
        return Contract(
            self.cells.bounds,
            ports=ports,
            claims=[Claim("clear", self.headroom - laid), Claim("support", Region.of(self._feet) - laid)],
            permits=[Permit(EXCAVATE, self.cells), Permit(CLEAR)],
            invariants=invariants,
            facts=TALLEST.stating(self.tallest) | MEASURES.stating(measures(self._ground, laid, self._emptied)),
            plan=self,
        )

    def lay(self, build: Build) -> None:
        build.put(self._emptied, "air")
        cells = sorted(self.blocks)
        build.put(cells, np.array([self.blocks[cell].id for cell in cells], np.uint16))
