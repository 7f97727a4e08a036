"""A schematic's blocks upgraded to states of 1.21.1, for checking, inspecting and drawing."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from hearth.blocks import BlockEntity, BlockVolume, Entity
from hearth.formats.palette import nearest_state
from hearth.formats.raw_schematic import Problem, RawSchematic


@dataclass(frozen=True)
class Schematic:
    """A file's content as blocks of 1.21.1. `data_version` is the file's own, or 0 if it names none."""

    #: All regions in one, with the low corner at (0, 0, 0).
    volume: BlockVolume
    name: str
    data_version: int
    #: Each palette entry that is not a complete 1.21.1 state, at its first cell, and each block entity left out.
    problems: list[Problem]
    #: The content before it was upgraded.
    source: RawSchematic | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, content: RawSchematic) -> Schematic:
        ids, faults = zip(*map(nearest_state, content.modern_palette()), strict=True)
        entities = tuple(map(Entity.from_nbt, content.entities))
        volume = BlockVolume(content.box, np.array(ids, np.uint16)[content.cells], entities=entities)
        problems = content.problems + _located(faults, content)
        for pos, compound in content.block_entities.items():
            data = BlockEntity.from_nbt(compound)
            if data.fits(volume.state(pos)):
                volume.block_entities[pos] = data
            elif compound:  # an empty one only makes a structure empty the container that it replaces
                problems.append((pos, "a block entity does not suit its block and was left out"))
        return cls(volume, content.name, content.data_version, sorted(problems), content)


def _located(faults: tuple[str, ...], content: RawSchematic) -> list[Problem]:
    """Pair each palette entry's fault with the first cell that uses it. It searches by slices, to save memory."""
    problems: list[Problem] = []
    sought = np.array(list(map(bool, faults)), np.bool_)
    for x, plane in enumerate(content.cells):
        if not sought.any():
            break
        faulty = np.flatnonzero(sought[plane])
        entries, firsts = np.unique(plane.ravel()[faulty], return_index=True)
        sought[entries] = False
        for entry, cell in zip(entries.tolist(), faulty[firsts].tolist(), strict=True):
            y, z = divmod(cell, plane.shape[1])
            problems.append(((x, y, z), faults[entry]))
    unused = np.flatnonzero(sought).tolist()
    return problems + [((0, 0, 0), f"{faults[entry]}, in a palette entry that no cell uses") for entry in unused]
