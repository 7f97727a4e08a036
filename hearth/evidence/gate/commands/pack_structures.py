"""The structures of a data pack, which count each time that they are placed."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import numpy as np

from hearth.evidence.gate.commands.set_cells import Block, block_of
from hearth.evidence.gate.contents.names import current_name
from hearth.evidence.gate.findings import ALL_BLOCKS, Findings
from hearth.evidence.gate.paste import check_parts, check_whole
from hearth.formats import FormatError, decode
from hearth.formats.limits import MAX_CELLS
from hearth.formats.palette import entry_parts
from hearth.geometry import Box, Pos

#: A pack passes over the same cells several times.
_MAX_CELLS = 8 * MAX_CELLS


class Template:
    """One structure file of a pack."""

    def __init__(self, file: str, data: bytes, findings: Findings, is_tile: bool) -> None:
        """A tile is a piece of a larger build, so the checks on a whole build are not applied to it."""
        self.file = file
        content = decode(data, PurePath("structure.nbt"))
        self.box = content.box
        self.palette = content.palette
        self.data_version = content.data_version
        #: The cells that it sets, by axis, and their places in its palette. Its box may be huge and nearly empty.
        self.listed = np.nonzero(~content.voids()[content.cells])
        self.states = content.cells[self.listed]
        self.placements = 0
        self._findings = findings
        self._own = Findings(findings.policy)
        check_parts(self._own, data, content)
        if not is_tile:
            check_whole(self._own, content)
        for objection in self._own.objections():
            findings.add(objection.within(file))
        self.blocks = self._own.effects.blocks.total()

    def place(self) -> None:
        self.placements += 1
        self._findings.repeat(self._own)
        self._findings.count(ALL_BLOCKS, self.blocks)


@dataclass(frozen=True)
class Placed:
    """A structure as `place template` puts it. The game mirrors it and then turns it, about its lowest corner."""

    template: Template
    corner: Pos
    rotation: str
    mirror: str

    @property
    def box(self) -> Box:
        return Box.spanning(self.corner, self._moved(*self.template.box.high))

    def blocks_in(self, box: Box) -> Iterator[tuple[Pos, Block]]:
        if not box.overlaps(self.box):
            return
        cells = np.array(self._moved(*self.template.listed)).T
        chosen = ((cells >= box.low) & (cells <= box.high)).all(axis=1)
        for (x, y, z), state in zip(cells[chosen].tolist(), self.template.states[chosen].tolist(), strict=True):
            name, properties = entry_parts(self.template.palette[state])
            yield (x, y, z), block_of(current_name(name), *properties.items())

    def _moved(self, x: Any, y: Any, z: Any) -> tuple[Any, Any, Any]:
        """Mirror, turn and move one cell, or arrays of cells."""
        x = -x if self.mirror == "front_back" else x
        z = -z if self.mirror == "left_right" else z
        x, z = {"none": (x, z), "clockwise_90": (-z, x), "180": (-x, -z), "counterclockwise_90": (z, -x)}[self.rotation]
        return x + self.corner[0], y + self.corner[1], z + self.corner[2]


def read_templates(files: dict[str, bytes], findings: Findings, are_tiles: bool) -> dict[str, Template]:
    templates = {}
    cells = 0
    for file, data in files.items():
        templates[file] = Template(file, data, findings, are_tiles)
        if (cells := cells + templates[file].box.volume) > _MAX_CELLS:
            raise FormatError(f"its structures are past the limit of {_MAX_CELLS:,} cells")
    return templates
