"""Finding harm to the player who runs the commands, called the runner.

These give REVIEW, whether commands or structures cause them: no firm ground; a lone block in the runner's head; no way
out and under 9 cells of floor; a loose block on or over them; a pufferfish beside them; 24 mobs in their cell. A wall
that starts where they stand is harmless, since the game moves them aside.
"""

from dataclasses import replace

from hearth.evidence.gate.commands.set_cells import Cell, Fill, SetCells
from hearth.evidence.gate.contents import names
from hearth.evidence.gate.findings import Findings
from hearth.geometry import SIDES, Box, Pos, shifted

#: The cells that are followed, counted from the runner's feet.
SURROUNDINGS = Box(-3, -1, -3, 3, 2, 3)
_FEET = (0, 0, 0)
_HEAD = (0, 1, 0)
_GROUND = (0, -1, 0)
_HEADROOM = 64  # cells above the runner, from which something may fall
_MIN_FLOOR = 9  # cells of floor
_CRUSHING_CROWD = 24  # mobs in one cell, by the game's default


class PlayerHarm:
    """Tracks the blocks and mobs round the runner. All positions count from the runner's feet."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._set_cells = SetCells()
        self._is_changed = False
        #: What stood in the way when the commands were last judged. Later commands that clear it may not be run.
        self._obstacles: dict[Pos, Cell] = {}
        #: By height, a loose block that is over the runner unless a later command sets that cell again.
        self._loose: dict[int, Fill] = {}
        self._crowd = 0

    def set(self, fill: Fill) -> None:
        self._follow_loose_blocks(fill)
        if not fill.box.overlaps(SURROUNDINGS):
            return
        self._is_changed = True
        # A conditional command is judged at once, so it is enough to suppose that it runs.
        self._set_cells.apply(replace(fill, is_conditional=False), SURROUNDINGS)

    def summon(self, name: str, pos: Pos) -> None:
        if name == "pufferfish" and Box(*_FEET, *_HEAD).grown(1).has(pos):
            self._findings.review("runner", "it puts a pufferfish where it stings whoever runs it")
        if pos in (_FEET, _HEAD) and name in names.PEACEFUL_MOBS | names.COMMON_MONSTERS:
            self._crowd += 1
            if self._crowd == _CRUSHING_CROWD:
                self._findings.review("runner", f"it crushes whoever runs it among {_CRUSHING_CROWD} mobs or more")

    def judge(self) -> None:
        """Object to any harm from the blocks that are set so far."""
        for fill in self._loose.values():
            self._object(fill.place, f"it puts {fill.block.name} on, over or round whoever runs it")
        self._loose.clear()
        if not self._is_changed:
            return
        self._is_changed = False
        cells = self._set_cells.cells
        if (ground := cells.get(_GROUND)) and not ground.block.is_firm:
            self._object(ground.place, "it takes the ground from under whoever runs it")
        self._obstacles |= {pos: cell for pos, cell in cells.items() if cell.block.is_obstacle}
        head = self._obstacles.get(_HEAD)
        # The game moves a player out of a wall that starts where they stand. A lone block is aimed at them.
        if head and not any(shifted(_HEAD, side) in self._obstacles for side in SIDES):
            self._object(head.place, f"it sets {head.block.name} in the head of whoever runs it")
        elif wall := self._enclosing_wall():
            self._object(wall.place, f"it buries whoever runs it in {wall.block.name}, or walls them in")

    def _object(self, place: str, why: str) -> None:
        with self._findings.at(place):
            self._findings.review("runner", why)

    def _obstacle_at(self, feet: Pos) -> Cell | None:
        """Return the block that keeps a player out of a column.

        A low one can be stepped on, if there is space above it.
        """
        x, _, z = feet
        low, middle, high = (self._obstacles.get((x, y, z)) for y in range(3))
        return middle or (high and low)

    def _enclosing_wall(self) -> Cell | None:
        """Return one of the enclosing blocks, if the runner has neither a way out nor enough floor."""
        reached = [_FEET]
        wall = None
        for feet in reached:
            for step in (shifted(feet, side) for side in SIDES):
                if obstacle := self._obstacle_at(step):
                    wall = obstacle
                elif step not in reached:
                    reached.append(step)
            if len(reached) >= _MIN_FLOOR:
                return None
        return wall

    def _follow_loose_blocks(self, fill: Fill) -> None:
        box = fill.box
        if not (box.x0 <= 0 <= box.x1 and box.z0 <= 0 <= box.z1):
            return
        surrounds = box.x0 < 0 < box.x1 and box.z0 < 0 < box.z1
        is_loose = fill.block.is_loose or fill.block.name in names.FIRE_BASES
        for y in range(max(box.y0, -1), min(box.y1, _HEADROOM) + 1):
            is_skipped = fill.mode == "outline" and surrounds and box.y0 < y < box.y1
            if is_loose and (y >= 0 or surrounds):
                self._loose[y] = fill
            elif not (fill.mode == "keep" or fill.only or is_skipped):
                self._loose.pop(y, None)
