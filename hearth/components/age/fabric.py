"""`Fabric`: the blocks of one building, street or field as arrays to work on, with the kinds of their parts."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hearth.blocks import UNKNOWN, BlockVolume, StateIds, block, neighbour_updates, tables, unpaired, unsupported
from hearth.components.age.grids import Ints, at_heights, beneath, filled_outward, top_of
from hearth.components.common.masks import swollen
from hearth.components.common.palette_lookup import STYLE, stated_style
from hearth.environment.hashing import Values, smooth, white
from hearth.geometry import Box, Region
from hearth.geometry.keys import Mask, offset, unpack
from hearth.kernel import Site, Stream
from hearth.physics import block_light, floating
from hearth.rules.lighting import spawning_places

#: In blocks: how far props, rubble and creepers may lie from what was built.
_MARGIN = 3
#: How often loose blocks are looked for again, since each that goes may loosen another.
_MOST_TIDYINGS = 40
#: In steps: how far the weather comes in under eaves, and through an open arch.
_WEATHER_REACH = 3
#: In blocks above the ground: higher than this, nothing outdoors is kept lit.
_HIGHEST_YARD = 4
_DRY_GROUND = ("sand", "red_sand", "*sandstone", "*terracotta")


class Fabric:
    """The cells round a component, the subject. Positions count from the low corner of `box`.

    Change `states`, with `add` for cells that were empty. `changes` then gives what to write.
    """

    def __init__(self, site: Site, subject: str, parts: Mapping[str, tuple[str, Box]], variant: int) -> None:
        box = Box.around(bounds for _, bounds in parts.values()).grown(_MARGIN, up=2, down=2)
        self.box = box
        sample = site.read(box)
        self.before: StateIds = np.where(sample.states == UNKNOWN, 0, sample.states).astype(np.uint16)
        self.states = self.before.copy()
        self._ids, self.owner = sample.alterable()
        #: The index among the owners of who gets each cell's block; -1 leaves that to the nearest part.
        self.heir = self.owner.copy()
        self._kinds = [_kinds_of(each, parts) for each in self._ids]
        self._types = [parts[each][0] if each in parts else "" for each in self._ids]
        #: The subject's blocks.
        self.own = self._owned_by([bool(kinds) for kinds in self._kinds])
        self.x, self.y, self.z = np.indices(box.size, np.int64, sparse=True)
        #: The direction, in the subject's frame, that is north in the scene.
        self.north = site.frame.inverse().direction("north")
        self._site = site
        self._variant = variant
        self._read_claims(site, subject)

    def _read_claims(self, site: Site, subject: str) -> None:
        room = site.room
        #: The cells that others keep clear or reserve.
        self.claimed: Mask = ~self._mask(room) if room else np.zeros(self.box.size, np.bool_)
        #: Those that the subject itself keeps clear, in which only its own blocks may stand.
        self.kept_clear = np.zeros(self.box.size, np.bool_)
        #: The cells that bear each claimant, by its id.
        self._bearing: list[tuple[str, Region]] = []
        #: The spaces that parts have reserved, as a prefab does, each with that part's index.
        self._reserves: list[tuple[int, Mask]] = []
        for claimant, claim in site.claims(self.box):
            if claim.kind == "support":
                self._bearing.append((claimant, Region.of(claim.space) & self.box))
            elif claim.kind == "clear" and claimant == subject:
                self.kept_clear |= self._mask(claim.space)
            elif claim.kind == "reserve" and _is_within(claimant, subject) and claimant in self._ids:
                self._reserves.append((self.index_of(claimant), self._mask(claim.space)))
            elif claim.kind == "clear" or (claim.kind == "reserve" and not _is_within(subject, claimant)):
                self.claimed |= self._mask(claim.space)

    def _mask(self, space: Box | Region) -> Mask:
        return Region.of(space.clipped(self.box) if isinstance(space, Box) else space & self.box).mask(self.box)

    def _owned_by(self, chosen: list[bool]) -> Mask:
        return np.asarray(np.array([*chosen, False], np.bool_)[self.owner])

    def of(self, *kinds: str) -> Mask:
        """The subject's cells that were built by parts of some kinds, or by their parts."""
        return self._owned_by([any(kind in own for kind in kinds) for own in self._kinds])

    def parts(self, *kinds: str) -> list[Mask]:
        """For each part of the subject that is of one of some kinds, the cells that it built itself."""
        return [self.owner == n for n, name in enumerate(self._types) if name.partition(".")[0] in kinds]

    def index_of(self, component_id: str) -> int:
        """A component's index among the owners; -1 if it has no blocks."""
        return self._ids.index(component_id) if component_id in self._ids else -1

    def holding(self, *names: str) -> Mask:
        """The cells that now hold blocks whose names match some patterns."""
        return tables.named(*names)[self.states]

    @property
    def solid(self) -> Mask:
        """The cells that now hold something to stand on or build against, which leaves are not."""
        return (tables.collides() & ~tables.leaves())[self.states]

    @property
    def full(self) -> Mask:
        """The cells that now hold a whole cube, other than of leaves."""
        return (tables.full_cube() & ~tables.leaves())[self.states]

    @property
    def free(self) -> Mask:
        """The cells in which a block may be added."""
        return np.asarray((self.states == 0) & ~self.claimed & ~self.kept_clear)

    @cached_property
    def ground(self) -> Ints:
        """The y of the ground in each column, and under a building that of the ground beside it."""
        earth = (tables.soil() | tables.named("farmland", "dirt_path") | tables.wet())[self.before]
        laid = (
            self.of("footing", "path", "forecourt")
            & ~self.of("light")
            & ~tables.named("*_fence", "*_wall")[self.before]
        )
        built = self.own & ~laid & ~(earth & ~self.of("roof", "planter", "amenity"))
        solid = (tables.collides() & ~tables.leaves() & ~tables.logs() | tables.wet())[self.before]
        others = (self.owner >= 0) & ~self.own & ~tables.soil()[self.before]
        heights = top_of(solid & ~built & ~others)
        known = (heights >= 0) & ~(at_heights(built, heights + 1) & at_heights(built, heights + 2))
        lowest = int(self.own.any(axis=(0, 2)).argmax())
        without_land = np.full(heights.shape, max(lowest - 1, -1 - self.box.y0), np.int64)
        return filled_outward(np.where(known, heights, without_land), known, steps=12)

    @property
    def height(self) -> Ints:
        """Each cell's height above the ground, which is 1 for what stands on it."""
        return np.asarray(self.y - self.ground[:, None])

    @cached_property
    def outdoors(self) -> Mask:
        """The cells that the weather could reach before any change."""
        passable = ~tables.collides()[self.before]
        reached = passable & ~beneath(~passable)
        for _ in range(_WEATHER_REACH):
            reached = swollen(reached) & passable
        return reached

    @cached_property
    def dry(self) -> bool:
        """Whether it stands in a desert, where no moss or ivy grows."""
        style = stated_style(self._site.fact(STYLE))
        sandy = tables.named(*_DRY_GROUND)[at_heights(self.before, self.ground)]
        return bool(2 * sandy.sum() > sandy.size or (style and "arid" in style.climates))

    def stream(self, purpose: str) -> Stream:
        return self._site.random(f"{purpose} {self._variant}")

    def blotches(self, purpose: str, across: float, high: float | None = None) -> Values:
        """Smooth noise from -1 to 1 for each cell, or without a height for each column, as `[x, 1, z]`."""
        y = self.y / high if high else np.zeros((1, 1, 1))
        axes = np.broadcast_arrays(self.x / across, y, self.z / across)
        return smooth(self.stream(purpose).seed, (), *axes)

    def speckle(self, purpose: str, columns: bool = False) -> Values:
        """An independent number from 0 to 1 for each cell, or for each column as `[x, 1, z]`."""
        return white(self.stream(purpose).seed, self.x, 0 * self.y[:, :1] if columns else self.y, self.z)

    def swap(self, cells: Mask, table: StateIds) -> None:
        """Change the subject's blocks in some cells through a table of states."""
        cells = cells & self.own
        self.states[cells] = table[self.states[cells]]

    def set(self, cells: Mask, name: str) -> None:
        """Replace the subject's blocks in some cells."""
        self.states[cells & self.own & (self.states != 0)] = block(name).id

    def add(self, cells: Mask, what: str | StateIds) -> None:
        """Put a block, or each cell's own from an array, in those of some cells that are free."""
        cells = cells & self.free
        self.states[cells] = block(what).id if isinstance(what, str) else what[cells]
        self.heir[cells] = -1

    def clear(self, cells: Mask) -> None:
        """Take away the subject's blocks in some cells, except those that hold water back."""
        self.states[cells & self.own & ~self._damming] = 0

    @cached_property
    def _damming(self) -> Mask:
        return swollen(tables.wet()[self.before])

    def tidy(self) -> None:
        """Take away what the game would break or drop, and what has lost the blocks that it rests on."""
        volume = BlockVolume(self.box, self.states)
        self.states = volume.states
        inner = self._mask(self.box.grown(-1))
        for _ in range(_MOST_TIDYINGS):
            near = Region.from_mask(swollen(self.states != self.before) & inner, self.box.low)
            keys, states = neighbour_updates(volume.read, near.keys)
            inside = self.box.grown(-1).holds(keys)
            reshaped = volume.states.copy()
            reshaped[unpack(keys[inside] - offset(*self.box.low))] = states[inside]
            read = BlockVolume(self.box, reshaped).read
            flawed = self._mask(Region.of(at for at, _ in (*unsupported(read, near.keys), *unpaired(read, near.keys))))
            loose = (flawed | self._unborne()) & (self.states != 0)
            removable = loose & ((self.owner >= 0) | (self.before == 0))
            # What stands on the subject and is not ours to take keeps what it stands on.
            restored = swollen(loose & ~removable) & (self.states != self.before)
            if not (removable.any() or restored.any()):
                return
            self.states[removable] = 0
            self.states[restored] = self.before[restored]
            self.heir[restored] = self.owner[restored]

    def _unborne(self) -> Mask:
        """The blocks of the components that claim a support which is gone."""
        gone = Region.from_mask((self.states == 0) & (self.before != 0), self.box.low)
        fallen = [claimant for claimant, cells in self._bearing if gone and cells & gone]
        inside = [any(_is_within(each, claimant) for claimant in fallen) for each in self._ids]
        return np.array([*inside, False], np.bool_)[self.heir]

    def _floating(self) -> Mask:
        """The blocks that are joined neither to the lowest layer of blocks nor to what goes on past the box."""
        lowest = int((self.before != 0).any(axis=(0, 2)).argmax())
        box = self.box.layers(self.box.y0 + lowest, self.box.y1).grown(1, 0, 0)
        walled = np.pad(self.states[:, lowest:], ((1, 1), (0, 0), (1, 1)), constant_values=block("stone").id)
        return self._mask(Region.of(*floating(BlockVolume(box, walled))))

    @contextmanager
    def unless_it_casts_shade(self) -> Iterator[None]:
        """Take back the changes of the `with` block if they leave a lit place dark, where monsters would spawn."""
        states, heir = self.states.copy(), self.heir.copy()
        yield
        if tables.emission()[states].any() and not np.array_equal(states, self.states):
            darkened = (self._light(states) > 0) & (self._light(self.states) == 0)
            if (darkened & spawning_places(self.states) & (self.height <= _HIGHEST_YARD)).any():
                self.states, self.heir = states, heir

    def _light(self, states: StateIds) -> NDArray[np.uint8]:
        return block_light(BlockVolume(self.box, states), self.box)

    def changes(self) -> tuple[Region, StateIds, dict[str, Region]]:
        """The cells that differ, their states, and the cells that each part gets."""
        self.tidy()
        while (self.states[self.own] == 0).any() and (loose := self._floating() & self.own).any():
            self.states[loose] = 0
            self.tidy()
        changed = self.states != self.before
        standing = self.own & (self.states != 0) & (self.heir >= 0)
        structure = standing & self.of("wall", "roof", "floor", "plinth", "chimney")
        hosts = structure if structure.any() else standing
        first = self.heir[hosts][0] if hosts.any() else self.owner[self.own][0]
        nearest = filled_outward(np.where(hosts, self.heir, first), hosts, steps=_MARGIN + 1)
        for index, reserved in self._reserves:
            nearest[reserved] = index
        heirs = np.where(self.heir >= 0, self.heir, nearest)[changed]
        cells = Region.from_mask(changed, self.box.low)
        states = self.states[changed]
        numbers = np.unique(heirs[states != 0]).tolist()
        return cells, states, {self._ids[n]: cells.where((heirs == n) & (states != 0)) for n in numbers}


def _is_within(component_id: str, ancestor: str) -> bool:
    return f"{component_id}/".startswith(f"{ancestor}/")


def _kinds_of(component_id: str, parts: Mapping[str, tuple[str, Box]]) -> list[str]:
    """The kinds of a part and of its ancestors as far as the subject; none for what is no part of it."""
    kinds = []
    while component_id in parts:
        kinds.append(parts[component_id][0].partition(".")[0])
        component_id = component_id.rpartition("/")[0]
    return kinds
