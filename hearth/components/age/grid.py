"""`AgeingGrid`: the blocks of one building, street or field as arrays to work on, with the kinds of their parts."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from hearth.blocks import UNKNOWN, StateIds, block, tables
from hearth.components.age.claims import Claims
from hearth.components.age.columns import Ints, at_heights, beneath, filled_outward, top_of
from hearth.components.age.noise import Noise
from hearth.components.common.masks import swollen
from hearth.components.common.palette_lookup import STYLE, stated_style
from hearth.geometry import Box
from hearth.geometry.keys import Mask
from hearth.kernel import Site

#: In blocks: how far props, rubble and creepers may lie from what was built.
MARGIN = 3
#: In steps: how far the weather comes in under eaves, and through an open arch.
_WEATHER_REACH = 3
_DRY_GROUND = ("sand", "red_sand", "*sandstone", "*terracotta")


class AgeingGrid:
    """The cells round a component, the subject. Positions count from the low corner of `box`.

    Change `states`, with `add` for cells that were empty. `changes_in` then gives what to write.
    """

    def __init__(self, site: Site, subject: str, parts: Mapping[str, tuple[str, Box]], variant: int) -> None:
        box = Box.around(bounds for _, bounds in parts.values()).grown(MARGIN, up=2, down=2)
        self.box = box
        sample = site.read(box)
        self.before: StateIds = np.where(sample.states == UNKNOWN, 0, sample.states).astype(np.uint16)
        self.states = self.before.copy()
        #: The ids of the owners, and the index among them of each cell's; -1 for air and what may not be altered.
        self.ids, self.owner = sample.alterable()
        #: The index among the owners of who gets each cell's block; -1 leaves that to the nearest part.
        self.new_owner = self.owner.copy()
        self._kinds = [_kinds_of(each, parts) for each in self.ids]
        self._types = [parts[each][0] if each in parts else "" for each in self.ids]
        #: The subject's blocks.
        self.own = self._owned_by([bool(kinds) for kinds in self._kinds])
        #: The cells indoors that a sagging roof has filled.
        self.sagged: Mask = np.zeros(box.size, np.bool_)
        self.x, self.y, self.z = np.indices(box.size, np.int64, sparse=True)
        #: The direction, in the subject's frame, that is north in the scene.
        self.north = site.frame.inverse().direction("north")
        self._site = site
        self.claims = Claims(site, subject, box, self.ids)
        self.noise = Noise(site, box, variant)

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
        return self.ids.index(component_id) if component_id in self.ids else -1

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
        return np.asarray((self.states == 0) & ~self.claims.of_others & ~self.claims.kept_clear)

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
        self.new_owner[cells] = -1

    def clear(self, cells: Mask) -> None:
        """Take away the subject's blocks in some cells, except those that hold water back."""
        self.states[cells & self.own & ~self._damming] = 0

    @cached_property
    def _damming(self) -> Mask:
        return swollen(tables.wet()[self.before])


def _kinds_of(component_id: str, parts: Mapping[str, tuple[str, Box]]) -> list[str]:
    """The kinds of a part and of its ancestors as far as the subject; none for what is no part of it."""
    kinds = []
    while component_id in parts:
        kinds.append(parts[component_id][0].partition(".")[0])
        component_id = component_id.rpartition("/")[0]
    return kinds
