"""Judging what all of a file's commands leave in the world.

Blocks that are set and removed again excuse nothing. A conditional command may empty a cell, but is not trusted to fill
one. These give REVIEW:

- erasing: air more than a cell outside the box round the file's firm blocks, or over 10 cells of air for each of them.
  Past 256, the same holds for blocks that are not firm: those that do not collide, or that break or decay by
  themselves, such as torches, carpets and wild leaves;
- fire that can reach a flammable block of the file, as the policy's `faults` says;
- a wither skull on soul sand.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from hearth.blocks import AIR, BlockVolume
from hearth.evidence.gate.commands.execute_context import Place
from hearth.evidence.gate.commands.pack_structures import Placed
from hearth.evidence.gate.commands.player_harm import SURROUNDINGS, PlayerHarm
from hearth.evidence.gate.commands.set_cells import Block, Cell, Fill, SetCells, cells_of
from hearth.evidence.gate.contents import names
from hearth.evidence.gate.effects import WORLD
from hearth.evidence.gate.findings import Findings
from hearth.geometry import STEP, Box, Pos, shifted
from hearth.kernel import BareScene, Check, Fault
from hearth.rules.fire import fireproof

#: A hall has about this many cells of air for each block. With more, the file is mainly erasing.
_AIR_FOR_A_BLOCK = 10
#: So many torches, flowers, rails and the like may stand apart from any build. More are a way of erasing.
_STRAY_ORNAMENTS = 256
_MOST_CELLS_FOLLOWED = 1 << 19
_FIRE_BASES_KEPT = 16
_FIRE_REACH = 5  # cells
_NO_FIRE_BASE = "is not set on netherrack, magma or soul sand that the file has just placed"


class CombinedEffect:
    """Tracks the cells that commands set. A "frame" is what coordinates count from: the world or the run position."""

    def __init__(self, findings: Findings, start: Place) -> None:
        self._findings = findings
        self._start = start
        self._player_harm = PlayerHarm(findings)
        #: By frame, the cells that are set, and the box round all that single commands reach.
        self._set_cells = defaultdict[str, SetCells](SetCells)
        self._reached: dict[str, Box] = {}
        self._cells_followed = 0
        #: In order, the cells that are certain to have been set by now, each with its frame.
        self._surely_set: dict[tuple[str, Pos], None] = {}
        #: The latest blocks that a fire may stand on, each with its frame and name.
        self._fire_bases: list[tuple[str, Box, str]] = []

    def reach(self, frame: str, box: Box, is_structure: bool = False) -> None:
        """Record a box where something is put.

        A structure is bounded as a paste is, so only its corner adds to the span.
        """
        self._findings.effects.cover(frame, box)
        self._findings.check_size(box)
        if frame == WORLD:
            self._findings.check_area(box)
        self._extend(frame, self._nearest_corner(frame, box) if is_structure else box)

    def reach_runner(self) -> None:
        """Add the runner's position to the span, so that what is placed stays where the owner can see it."""
        self._extend(self._start.frame, Box.spanning(self._start.cell, self._start.cell))

    def set(self, frame: str, fill: Fill) -> None:
        box = fill.box
        name = fill.block.name
        self.reach(frame, box)
        if self._cells_followed + box.volume <= _MOST_CELLS_FOLLOWED:
            self._cells_followed += box.volume
            self._surely_set.update(((frame, pos), None) for pos in self._set_cells[frame].apply(fill, box))
        else:
            self._count_unfollowed(fill)
        if name in names.FIRE_BASES and not self._has_fire_base(frame, box, name):
            self._findings.review_unless_accepted("fire", name, _NO_FIRE_BASE)
        intact = [each for each in self._fire_bases if each[0] != frame or not each[1].overlaps(box)]
        self._fire_bases = intact[-_FIRE_BASES_KEPT:]
        if fill.mode == "replace" and not fill.only and any(name in blocks for blocks in names.FIRE_BASES.values()):
            self._fire_bases.append((frame, box, name))
        if frame == self._start.frame:
            self._player_harm.set(replace(fill, box=self._from_runner(box)))

    def set_somewhere(self, fill: Fill) -> None:
        """Record a fill whose position is unknown."""
        self._findings.check_size(fill.box)
        self._count_unfollowed(fill)
        if fill.block.name in names.FIRE_BASES:
            self._findings.review_unless_accepted("fire", fill.block.name, _NO_FIRE_BASE)

    def place(self, frame: str, structure: Placed) -> None:
        """Record a placed structure. It was judged as a schematic, so only its harm to the runner is left to check."""
        self.reach(frame, structure.box, is_structure=True)
        if frame == self._start.frame and not self._findings.is_past("blocks"):
            for pos, block in structure.blocks_in(SURROUNDINGS.moved(*self._start.cell)):
                self._player_harm.set(Fill(self._from_runner(Box(*pos, *pos)), block, self._findings.place))

    def summon(self, frame: str, cell: Box, name: str) -> None:
        self.reach(frame, cell)
        if frame == self._start.frame:
            self._player_harm.summon(name, self._from_runner(cell).low)

    @contextmanager
    def uncertain(self) -> Iterator[None]:
        """Enclose commands that may run later or not at all.

        They cannot undo earlier harm, nor justify later commands.
        """
        self._judge_so_far()
        known_before = len(self._surely_set)
        yield
        self._judge_so_far()
        while len(self._surely_set) > known_before:
            self._surely_set.popitem()

    def has_set(self, frame: str, box: Box) -> bool:
        """Whether every cell of a box holds what the file put there, and so nothing of anyone else's."""
        is_followed = self._cells_followed + box.volume <= _MOST_CELLS_FOLLOWED
        return is_followed and all((frame, pos) in self._surely_set for pos in cells_of(box))

    def finish(self) -> None:
        self._judge_so_far()
        for set_cells in self._set_cells.values():
            self._count_erased(set_cells.cells)
            self._check_withers(set_cells.cells)
            if self._findings.policy.paste.faults != "allow" and not self._findings.is_past("fires"):
                self._check_fires(set_cells.cells)
        self._findings.count("span", max((max(box.size) for box in self._reached.values()), default=0))

    def _judge_so_far(self) -> None:
        self._player_harm.judge()
        self._fire_bases.clear()

    def _count_unfollowed(self, fill: Fill) -> None:
        if fill.block.is_air or (not fill.block.is_firm and fill.box.volume > _STRAY_ORNAMENTS):
            self._findings.count("erased", fill.box.volume)

    def _count_erased(self, cells: dict[Pos, Cell]) -> None:
        """Count the cells that end up erased. Blocks that are set and removed again excuse nothing."""
        firm = [pos for pos, cell in cells.items() if cell.is_sure and cell.block.is_firm]
        build_box = Box.around(Box(*pos, *pos) for pos in firm).grown(1)
        air = {pos: cell for pos, cell in cells.items() if cell.block.is_air}
        ornaments = {pos: cell for pos, cell in cells.items() if not cell.block.is_firm and pos not in air}

        def strays(emptied: dict[Pos, Cell], in_all: int) -> list[Cell]:
            is_mostly_empty = in_all > _AIR_FOR_A_BLOCK * len(firm)
            return [cell for pos, cell in emptied.items() if is_mostly_empty or not build_box.has(pos)]

        erased = strays(air, len(air))
        if len(stray_ornaments := strays(ornaments, len(air) + len(ornaments))) > _STRAY_ORNAMENTS:
            erased += stray_ornaments
        for place, count in Counter(cell.place for cell in erased).items():
            with self._findings.at(place):
                self._findings.count("erased", count)

    def _check_withers(self, cells: dict[Pos, Cell]) -> None:
        for pos, cell in cells.items():
            if cell.block.name.startswith("wither_skeleton_"):
                beside = (cells.get(shifted(pos, direction)) for direction in STEP)
                if any(each and each.block.name in names.FIRE_BASES["soul_fire"] for each in beside):
                    with self._findings.at(cell.place):
                        self._findings.review_unless_accepted(
                            "wither", cell.block.name, "is set on soul sand, as for making a wither"
                        )

    def _check_fires(self, cells: dict[Pos, Cell]) -> None:
        """Check whether each fire can reach the file's own flammable blocks, supposing air round them."""
        near = Box(0, 0, 0, 0, 0, 0).grown(_FIRE_REACH)
        nothing = Cell(Block("air", AIR.id), "", is_sure=False)
        for fire, cell in cells.items():
            if cell.block.name == "fire":
                states = [cells.get(pos, nothing).block.state for pos in cells_of(near.moved(*fire))]
                blocks = BlockVolume(near, np.array(states, np.uint16).reshape(near.size))
                for _, why in fireproof.findings(Check(blocks, near, {}, {}, None, BareScene())):
                    with self._findings.at(cell.place):
                        self._findings.fault(Fault(fireproof.id, "", fire, why))

    def _from_runner(self, box: Box) -> Box:
        x, y, z = self._start.cell
        return box.moved(-x, -y, -z)

    def _extend(self, frame: str, box: Box) -> None:
        self._reached[frame] = Box.around([self._reached.get(frame, box), box])

    def _nearest_corner(self, frame: str, box: Box) -> Box:
        towards = self._reached[frame].low if frame in self._reached else (0, 0, 0)
        x, y, z = (min(max(n, low), high) for n, low, high in zip(towards, box.low, box.high, strict=True))
        return Box(x, y, z, x, y, z)

    def _has_fire_base(self, frame: str, fire: Box, kind: str) -> bool:
        below = fire.moved(dy=-1)
        return any(
            its_frame == frame and name in names.FIRE_BASES[kind] and box.encloses(below)
            for its_frame, box, name in self._fire_bases
        )
