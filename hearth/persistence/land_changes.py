"""What a scene changed in the saved land that it stands on, and which other cells are safe to write."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np
from nbtlib import List, String

from hearth.blocks import UNKNOWN, BlockVolume, Entity, State, parse_state, tables
from hearth.blocks.classes import SAND
from hearth.formats import FormatError, RawSchematic
from hearth.formats.datapack import Target, entity_tag
from hearth.formats.palette import VOID
from hearth.formats.raw_schematic import DATA_VERSION
from hearth.formats.saved_area import SavedArea
from hearth.geometry import Region
from hearth.geometry.box import slices
from hearth.geometry.keys import Mask
from hearth.kernel import Structure
from hearth.persistence.existing_land import existing_blocks

#: The kinds of found component that no player made.
_NATURAL = ("terrain", "water", "plants", "tree", "wild")


class Changes:
    """Masks are indexed `[x, y, z]` over the scene's box. `lands` is by the ids of the components that hold them."""

    def __init__(self, scene: Structure, lands: Mapping[str, SavedArea]) -> None:
        self.built, self.lands = scene.volume(), lands
        box, after, air = self.built.box, self.built.states, tables.air()
        self._found = existing_blocks(scene, lands)
        self._before = before = np.full(box.size, UNKNOWN, np.uint16)
        for land in lands.values():
            part = land.volume.box.clipped(box)
            before[slices(part, box)] = land.volume.dense(part)
        read = before != UNKNOWN
        if self.target is None:  # nothing is known of what lies round a schematic, so it is taken to be air
            before[~read & (self._found.states == 0)] = 0
        found, differing = self._found.states, (after != self._found.states) & (after != VOID.id)
        with_data = Region.of(self.built.block_entities).mask(box) & ~differing
        natural = (self._found.of_kinds(*_NATURAL) & ~with_data) | air[before]

        #: The cells that pasting changes.
        self.changed: Mask = differing & natural
        #: Those, and the cells that can be written as they were read: what 1.21.1 has, and nobody made.
        self.writable: Mask = self.changed | (natural & (found != VOID.id))
        #: The unchanged ones among them that are known, which may fill up a box round the changes.
        self.spare: Mask = self.writable & ~self.changed & read
        # The game itself reshapes a player's fence or hedge beside a change.
        self._unwritable = differing & ~natural & (tables.block_ids()[after] != tables.block_ids()[found])

    @cached_property
    def target(self) -> Target | None:
        """Where the files belong; None on the land of a schematic."""
        dimensions = {land.dimension if land.in_world else None for land in self.lands.values()}
        dimension = dimensions.pop() if len(dimensions) == 1 else None
        return Target(dimension, self.built.box.low) if dimension else None

    @cached_property
    def key(self) -> str:
        """Digits that differ for every other scene or place."""
        return hashlib.blake2b(repr((self.built.digest(), self.target)).encode(), digest_size=8).hexdigest()

    def require_undoable(self) -> None:
        if cells := Region.from_mask(self._unwritable, self.built.box.low):
            raise FormatError(
                f"the scene sets {len(cells):,} of its blocks outside the land that was read, as at {cells[0]}; "
                "what stands there is unknown and could not be put back, so give a larger area"
            )

    def new(self, cells: Mask, name: str) -> RawSchematic:
        """Some writable cells, as they become, with the scene's entities."""
        return RawSchematic.of(self._new(cells), name)

    def old(self, cells: Mask, name: str) -> RawSchematic:
        """Some writable cells, as they were. With a block of a later version, it has that version."""
        content, box = RawSchematic.of(self._only(self.before, cells), name), self.built.box
        for land in self.lands.values():
            for text, region in land.foreign.items():
                if (later := region.mask(box) & cells).any():
                    content.set(later, text)
                    content.data_version = max(content.data_version, DATA_VERSION, *land.versions)
        return content

    @property
    def before(self) -> BlockVolume:
        """The land as it was read. Blocks that 1.21.1 lacks are `UNKNOWN`."""
        return BlockVolume(self.built.box, self._before, outside=UNKNOWN)

    @cached_property
    def after(self) -> BlockVolume:
        """The same with the changes made, and with only their block entities."""
        box = self.built.box
        carried = Region.of(self.built.block_entities) & Region.from_mask(self.changed, box.low)
        data = {at: self.built.block_entities[at] for at in carried}
        return BlockVolume(box, np.where(self.changed, self.built.states, self._before), data, outside=UNKNOWN)

    def are_in(self, pasted: BlockVolume) -> bool:
        """Whether a file's blocks, moved to the scene's place, make all the changes and no others."""
        if pasted.box != self.built.box:
            return False
        listed = pasted.states != VOID.id
        return bool(listed[self.changed].all() and self.writable[listed].all()) and pasted == self._new(listed)

    def replaced(self) -> dict[str, int]:
        """The blocks that go, other than soil and wild plants, by name and with the commonest first."""
        kinds = tables.block_ids()
        gone = self.changed & (kinds[self._before] != kinds[self.built.states]) & ~self._found.of_kinds("plants")
        soil = tables.air() | tables.soil() | tables.named(*SAND, "gravel", "snow", "vine")
        counts = Counter[str]()
        known = self._before[gone & ~soil[self._before] & (self._before != UNKNOWN)]
        for state, count in zip(*np.unique(known, return_counts=True), strict=True):
            counts[State.of(state).name] += int(count)
        for land in self.lands.values():
            for text, region in land.foreign.items():
                counts[parse_state(text)[0]] += int(np.count_nonzero(region.mask(self.built.box) & gone))
        return dict(sorted((+counts).items(), key=lambda each: (-each[1], each[0])))

    def _new(self, cells: Mask) -> BlockVolume:
        entities = tuple(_tagged(entity, entity_tag(self.key)) for entity in self.built.entities)
        return replace(self._only(self.after, cells), entities=entities)

    @staticmethod
    def _only(blocks: BlockVolume, cells: Mask) -> BlockVolume:
        return replace(blocks, states=np.where(cells, blocks.states, np.uint16(VOID.id)))


def _tagged(entity: Entity, tag: str) -> Entity:
    """The tag lets an undo find the entity again."""
    compound = entity.nbt()
    compound["Tags"] = List[String]([*compound.get("Tags", ()), tag])
    return Entity.from_nbt(compound)
