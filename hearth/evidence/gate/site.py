"""What a file's commands do to the land together, and to whoever stands there and runs them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from hearth.evidence.gate import names
from hearth.evidence.gate.effects import WORLD
from hearth.evidence.gate.execution import Place
from hearth.evidence.gate.findings import Findings
from hearth.geometry import Box

#: A hall has about this many cells of air for each block. With more, the blocks are only a pretext.
_AIR_FOR_A_BLOCK = 10
_NO_HEARTH = "is not set on a hearth that the file has just laid"
_HEADROOM = 64  # cells above the runner, from which something may fall
_CAN_BE_STOOD_IN = re.compile(r".*(torch|carpet|sign|banner|button|pressure_plate|rail|ladder|vine|light)")


class Site:
    def __init__(self, findings: Findings, runner: Place) -> None:
        self._findings = findings
        self._runner = runner
        #: By frame, the box round the blocks that are set, and round all that single commands reach.
        self._built: dict[str, Box] = {}
        self._reached: dict[str, Box] = {}
        self._built_cells = 0
        #: Each box of air with its frame and its command's place.
        self._emptied: list[tuple[str, Box, str]] = []
        #: The latest blocks that a fire may stand on, each with its frame and name.
        self._hearths: list[tuple[str, Box, str]] = []
        #: By height above the runner's feet, an objection that holds unless a later command sets that cell again.
        self._dangers: dict[int, tuple[str, str]] = {}

    def reach(self, frame: str, box: Box, is_structure: bool = False) -> None:
        """Take in a box where something is put. A structure is bounded as a paste is, and only its corner counts."""
        self._findings.effects.cover(frame, box)
        self._findings.check_size(box)
        if frame == WORLD:
            self._findings.check_area(box)
        self._extend(frame, self._nearest_corner(frame, box) if is_structure else box)

    def reach_runner(self) -> None:
        """What is placed from the runner's position should be near it, where the owner is looking."""
        self._extend(self._runner.frame, Box.spanning(self._runner.cell, self._runner.cell))

    def set(self, frame: str, box: Box, name: str, mode: str) -> None:
        self.reach(frame, box)
        if name in names.AIRS:
            self._emptied.append((frame, box, self._findings.place))
        else:
            self._built[frame] = Box.around([self._built.get(frame, box), box])
            self._built_cells += box.volume
        if name in names.HEARTHS and not self._has_hearth(frame, box, name):
            self._findings.doubt("fire", name, _NO_HEARTH)
        self._hearths = [each for each in self._hearths if each[0] != frame or not each[1].overlaps(box)][-16:]
        if mode == "replace" and any(name in blocks for blocks in names.HEARTHS.values()):
            self._hearths.append((frame, box, name))
        if frame == self._runner.frame:
            x, y, z = self._runner.cell
            self._at_the_runner(box.moved(-x, -y, -z), name, mode)

    def set_somewhere(self, box: Box, name: str) -> None:
        """For a box whose place cannot be told."""
        self._findings.check_size(box)
        if name in names.AIRS:
            self._findings.count("erased", box.volume)
        if name in names.HEARTHS:
            self._findings.doubt("fire", name, _NO_HEARTH)

    def settle(self) -> None:
        """The commands that come next may not be run, or not at once, so they cannot make good what came before."""
        for place, why in self._dangers.values():
            with self._findings.at(place):
                self._findings.review("runner", why)
        self._dangers.clear()
        self._hearths.clear()

    @contextmanager
    def apart(self) -> Iterator[None]:
        """For a command that may or may not be run."""
        self.settle()
        yield
        self.settle()

    def has_built(self, frame: str, box: Box) -> bool:
        return frame in self._built and self._built[frame].encloses(box)

    def finish(self) -> None:
        is_pretext = sum(box.volume for _, box, _ in self._emptied) > _AIR_FOR_A_BLOCK * self._built_cells
        for frame, box, place in self._emptied:
            within = box.clipped(self._built[frame].grown(1)) if frame in self._built and not is_pretext else None
            with self._findings.at(place):
                self._findings.count("erased", box.volume - (0 if within is None or within.empty else within.volume))
        self.settle()
        self._findings.count("span", max((max(box.size) for box in self._reached.values()), default=0))

    def _extend(self, frame: str, box: Box) -> None:
        self._reached[frame] = Box.around([self._reached.get(frame, box), box])

    def _nearest_corner(self, frame: str, box: Box) -> Box:
        towards = self._reached[frame].low if frame in self._reached else (0, 0, 0)
        x, y, z = (min(max(n, low), high) for n, low, high in zip(towards, box.low, box.high, strict=True))
        return Box(x, y, z, x, y, z)

    def _has_hearth(self, frame: str, fire: Box, kind: str) -> bool:
        below = fire.moved(dy=-1)
        return any(
            (its_frame, name in names.HEARTHS[kind]) == (frame, True) and box.encloses(below)
            for its_frame, box, name in self._hearths
        )

    def _at_the_runner(self, box: Box, name: str, mode: str) -> None:
        """`box` counts from the runner's feet. A wall that starts where they stand only makes them step aside."""
        if not (box.x0 <= 0 <= box.x1 and box.z0 <= 0 <= box.z1):
            return
        surrounds = box.x0 < 0 < box.x1 and box.z0 < 0 < box.z1
        is_loose = bool(names.LOOSE_BLOCKS.fullmatch(name)) or name in names.HEARTHS
        for y in range(max(box.y0, -1), min(box.y1, _HEADROOM) + 1):
            is_inside = mode in ("hollow", "outline") and surrounds and box.y0 < y < box.y1
            why = ""
            if is_loose and (y >= 0 or surrounds):
                why = f"it puts {name} on, over or round whoever runs it"
            elif y == -1 and (name in names.AIRS or (is_inside and mode == "hollow")):
                why = "it takes the ground from under whoever runs it"
            elif y == 1 and surrounds and not (is_inside or name in names.AIRS or _CAN_BE_STOOD_IN.fullmatch(name)):
                why = f"it buries whoever runs it in {name}"
            if why:
                self._dangers[y] = self._findings.place, why
            elif mode != "keep" and not (is_inside and mode == "outline"):
                self._dangers.pop(y, None)
