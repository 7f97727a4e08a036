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

#: The kinds of component in saved land that no player made.
_NATURAL = ("terrain", "water", "plants", "tree", "wild")


class Changes:
    """The difference between a scene and the saved land under it.

    Masks are indexed `[x, y, z]` over the scene's box. `lands` is keyed by the id of each land's component.
    """

    def __init__(self, scene: Structure, lands: Mapping[str, SavedArea]) -> None:
        self.built = scene.volume()
        self.lands = lands
        box = self.built.box
        after = self.built.states
        air = tables.air()
        self._existing = existing_blocks(scene, lands)
        self._before = before = np.full(box.size, UNKNOWN, np.uint16)
        for land in lands.values():
            part = land.volume.box.clipped(box)
            before[slices(part, box)] = land.volume.dense(part)
        read = before != UNKNOWN
        if self.target is None:  # nothing is known of what lies round a schematic, so it is taken to be air
            before[~read & (self._existing.states == 0)] = 0
        existing = self._existing.states
        differing = (after != existing) & (after != VOID.id)
        with_data = Region.of(self.built.block_entities).mask(box) & ~differing
        natural = (self._existing.of_kinds(*_NATURAL) & ~with_data) | air[before]

        #: The cells that pasting changes.
        self.changed: Mask = differing & natural
        #: The changed cells, and those that can safely be written back unchanged: natural blocks that 1.21.1 has.
        self.writable: Mask = self.changed | (natural & (existing != VOID.id))
        #: Writable cells that were read and are unchanged. They may be used to fill up a box round the changes.
        self.spare: Mask = self.writable & ~self.changed & read
        # A change of state alone is left out: the game itself reshapes a player's fence or hedge beside a change.
        self._unwritable = differing & ~natural & (tables.block_ids()[after] != tables.block_ids()[existing])

    @cached_property
    def target(self) -> Target | None:
        """The dimension and corner at which the files belong; None if the land is from a schematic."""
        dimensions = {land.dimension if land.in_world else None for land in self.lands.values()}
        dimension = dimensions.pop() if len(dimensions) == 1 else None
        return Target(dimension, self.built.box.low) if dimension else None

    @cached_property
    def key(self) -> str:
        """A hash of the scene's blocks and their place, which identifies this build in a world."""
        return hashlib.blake2b(repr((self.built.digest(), self.target)).encode(), digest_size=8).hexdigest()

    def require_undoable(self) -> None:
        """Raise `FormatError` if the scene changes cells whose earlier blocks are not known."""
        if cells := Region.from_mask(self._unwritable, self.built.box.low):
            raise FormatError(
                f"the scene sets {len(cells):,} of its blocks outside the land that was read, as at {cells[0]}; "
                "what stands there is unknown and could not be put back, so give a larger area"
            )

    def new(self, cells: Mask, name: str) -> RawSchematic:
        """Return some writable cells as they are after pasting, with the scene's entities."""
        return RawSchematic.of(self._new(cells), name)

    def old(self, cells: Mask, name: str) -> RawSchematic:
        """Return some writable cells as they were before.

        If any has a block newer than 1.21.1, so is the data version.
        """
        content = RawSchematic.of(self._only(self.before, cells), name)
        box = self.built.box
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
        """The land with the changes made. It has block entities only in the changed cells."""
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
        """Count the replaced blocks, other than soil and wild plants, by name and with the commonest first."""
        kinds = tables.block_ids()
        gone = self.changed & (kinds[self._before] != kinds[self.built.states]) & ~self._existing.of_kinds("plants")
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
        """Return the blocks with structure void everywhere but in `cells`."""
        return replace(blocks, states=np.where(cells, blocks.states, np.uint16(VOID.id)))


def _tagged(entity: Entity, tag: str) -> Entity:
    """Return the entity with a tag added, by which an undo can find it again."""
    compound = entity.nbt()
    compound["Tags"] = List[String]([*compound.get("Tags", ()), tag])
    return Entity.from_nbt(compound)
