"""Turns a file into blocks that can stand on a plot: cleaned, trimmed, turned to face south, with a way to the door."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from hearth.blocks import UNKNOWN, BlockVolume, StateIds, tables, transformed
from hearth.blocks.swaps import swapped
from hearth.components.prefab.bearings import Bearings, blocks_of, find_bearings
from hearth.components.prefab.cleaning import cleaned, entrance_jigsaws
from hearth.components.prefab.own_faults import own_faults, places_for_villagers
from hearth.components.prefab.settling import entities_that_stay, on_ground, settled, unstable_cells
from hearth.components.prefab.steps_and_gates import with_steps_or_gate
from hearth.components.prefab.trimming import trimmed
from hearth.components.prefab.way_in import WayIn, way_in
from hearth.formats.upgrading.schematic_file import SchematicFile, notice
from hearth.geometry import Frame, Pos, Region
from hearth.geometry.keys import Mask, pack
from hearth.kernel import KnownFault
from hearth.phrases import counted

# The limits on the box round a file's blocks, its ground included.
_WIDEST = 128  # columns
_MOST_CELLS = 128 * 128 * 128
#: In columns: the space in front of the build for steps that it lacks.
_SPACE_FOR_STEPS = 8


@dataclass(frozen=True)
class Prepared:
    """A prefab in its own frame: its front faces south, its middle is at the origin, and the ground is at y = -1."""

    volume: BlockVolume
    #: For each column that it stands on, the cell beneath its lowest block.
    base: Region
    #: The cells of the base that hold up a block which would otherwise break or fall.
    needed_ground: Region
    way: WayIn
    faults: tuple[KnownFault, ...]
    villagers: Region
    #: The front door, the side that is the front, and the lowest layer above the ground, as the file has them.
    door: Pos | None
    front: str
    ground: int
    notices: tuple[str, ...]

    def moved(self, dx: int, dz: int) -> "Prepared":
        """The same, so many columns to the east and to the south."""
        step = Frame((dx, 0, dz))
        way = self.way
        return replace(
            self,
            volume=self.volume.moved(dx, 0, dz),
            base=step.region(self.base),
            needed_ground=step.region(self.needed_ground),
            way=way._replace(
                threshold=step.pos(way.threshold), path=step.region(way.path), walk=[step.pos(at) for at in way.walk]
            ),
            faults=tuple(replace(fault, cells=step.region(fault.cells)) for fault in self.faults),
            villagers=step.region(self.villagers),
        )


def prepared(
    file: SchematicFile,
    *,
    door: Pos | None,
    ground: int | None,
    front: str | None,
    swaps: tuple[str, ...],
    keep: Collection[str],
) -> Prepared:
    """Raises `ValueError` if the file or an argument does not allow it."""
    _check_size(file)
    left_out = Counter[str]()
    clean = cleaned(file.volume, keep, left_out)
    bearings = find_bearings(clean, file.name, entrance_jigsaws(file.volume), door=door, ground=ground, front=front)
    given = _with_omitted_cells_unknown(file.volume)
    states, plot = trimmed(bearings, omitted=given.dense(bearings.box) == UNKNOWN, left_out=left_out)
    if not states[:, bearings.level :].any():
        raise ValueError(f"{file.name} holds nothing but ground; if it is a build, give its lowest layer as ground=")
    lowest = bearings.box.y0 + int(states.any(axis=(0, 2)).argmax())
    if ground is None and lowest > bearings.ground:  # the file's lowest layer held only markers
        return prepared(file, door=door, ground=lowest, front=front, swaps=swaps, keep=keep)
    if not plot.any():
        raise ValueError(f"ground={bearings.ground} would leave {file.name} in the air: it starts at y = {lowest}")
    to_own = _frame_of(states, bearings).inverse()
    volume, plot = _turned(BlockVolume(bearings.box, states, clean.block_entities, clean.entities), plot, to_own)
    unstable = to_own.region(unstable_cells(given))
    volume = settled(volume, unstable, left_out)

    notices = list(file.notices)
    doorstep = bearings.doorstep and to_own.pos(bearings.doorstep)
    if doorstep:
        volume, changed = with_steps_or_gate(volume, doorstep)
        if changed:
            notices.append(f"Changed {counted(changed, 'block')}, so that a player can walk to the door.")
    volume = settled(swapped(volume, swaps), unstable, left_out)
    volume = replace(volume, entities=entities_that_stay(volume, plot, left_out))
    way = way_in(volume, plot, doorstep)
    paved = volume.with_blocks(dict.fromkeys(way.path, "dirt_path"))
    base = _base(paved, way.plot)
    return Prepared(
        volume=volume,
        base=base,
        needed_ground=(unstable_cells(volume) - unstable_cells(on_ground(volume))).moved(dy=-1) & base,
        way=way,
        faults=tuple(own_faults(paved, way, doorstep)),
        villagers=places_for_villagers(paved, way),
        door=bearings.door,
        front=bearings.front,
        ground=bearings.ground,
        notices=(*notices, *notice("Left out", left_out)),
    )


def _check_size(file: SchematicFile) -> None:
    box = blocks_of(file.volume, file.name)
    width, height, depth = box.size
    if max(width, depth) > _WIDEST or box.volume > _MOST_CELLS:
        raise ValueError(
            f"{file.name} is too large for a prefab: its blocks span {width} x {height} x {depth}, "
            f"and the limit is {_WIDEST} wide and {_MOST_CELLS:,} cells"
        )


def _with_omitted_cells_unknown(volume: BlockVolume) -> BlockVolume:
    """Mark the cells that the file leaves to the land. A file that lists no air has left out its air instead."""
    omitted = tables.named("structure_void")[volume.states]
    in_their_place = UNKNOWN if tables.air()[volume.states].any() else 0
    return replace(volume, states=np.where(omitted, in_their_place, volume.states), outside=UNKNOWN)


def _frame_of(states: StateIds, bearings: Bearings) -> Frame:
    """The prefab's own frame, in the file's coordinates."""
    turn = Frame.at((0, 0, 0), bearings.front)
    blocks = Region.from_mask(states != 0, bearings.box.low).bounds
    x, _, z = turn.pos(turn.inverse().box(blocks).centre)  # so that it rounds the same way in any facing
    return Frame.at((x, bearings.ground, z), bearings.front)


def _turned(volume: BlockVolume, plot: Mask, to_own: Frame) -> tuple[BlockVolume, Mask]:
    """The blocks and the plot in the prefab's frame, with space for steps in front."""
    from_own = to_own.inverse()
    in_front = ((0, 0), (0, 0), (0, _SPACE_FOR_STEPS))
    box = to_own.box(volume.box)
    turned = BlockVolume(
        box._replace(z1=box.z1 + _SPACE_FOR_STEPS),
        np.pad(transformed(from_own.inward(volume.states), to_own), in_front),
        {to_own.pos(pos): data for pos, data in volume.block_entities.items() if data.fits(volume.state(pos))},
        tuple(entity.transformed(to_own) for entity in volume.entities),
    )
    return turned, np.pad(from_own.inward(plot[:, None]), in_front)[:, 0]


def _base(volume: BlockVolume, plot: Mask) -> Region:
    box = volume.box
    laid = volume.states != 0
    laid[:, -box.y0] = True  # where nothing is laid lower, the base is the ground's top
    x, z = np.nonzero(plot)
    lowest = laid.argmax(axis=1)[x, z] + box.y0
    return Region(np.sort(pack(x + box.x0, lowest - 1, z + box.z0)))
