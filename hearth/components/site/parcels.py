"""Gardens and pens, and what they share with fields: level ground, and a gate at the origin that faces south."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from hearth.blocks import Entity, block
from hearth.components.adapters.footings import CutAndFill
from hearth.components.blending import patches
from hearth.components.palettes import palette_at
from hearth.components.site.night_lights import NightLights
from hearth.components.stamps import Stamp, state_of
from hearth.environment import CLEAR, EXCAVATE
from hearth.environment.masks import beside, window_sums
from hearth.geometry import Box, Frame, Region
from hearth.geometry.keys import unpack
from hearth.kernel import Build, Claim, Component, Contract, Param, Permit, Port, Site, between, one_of

RIPE = {"wheat": 7, "carrots": 7, "potatoes": 7, "beetroots": 3}
#: Water keeps farmland moist for four blocks each way.
_WATERED = Box(-4, 0, -4, 4, 0, 4)
_TROUGH = Stamp("hay_block tub / lantern")
FLOWERS = ("poppy", "cornflower", "allium", "oxeye_daisy", "red_tulip", "orange_tulip")


def parcel_box(width: int, depth: int) -> Box:
    return Box(-(width // 2), 0, -depth, (width - 1) // 2, 0, -1)


class Layout(NamedTuple):
    """Cells at y = 0."""

    inside: Region
    border: Region
    box: Box


@dataclass(frozen=True)
class Parcel(Component):
    width: Param[int] = 9
    depth: Param[int] = 9

    def bounds(self, site: Site) -> tuple[Region, Region]:
        """Its columns, and those around it that already have a hedge."""
        width, depth = (
            site.choose(name, getattr(self, name), lambda n: n >= 5, "it is at least 5") for name in ("width", "depth")
        )
        site.fit(box := parcel_box(width, depth))
        return Region.of(box), Region()

    def negotiate(self, site: Site) -> Contract:
        area, hedged = self.bounds(site)
        box = area.bounds.grown(1, 0, 0)
        open_ground = Region.of(box) - area - hedged
        border = area & open_ground.swept(Box(-1, 0, -1, 1, 0, 1))
        layout, base = Layout(area - border, border, area.bounds), area.moved(dy=-2)
        site.preview("ground", CutAndFill(base))
        return Contract(
            ports=[Port.at("gate", "gate", (0, 0, 0)), Port("soil", "ground", layout.inside, backing=(0, -1, 0))],
            claims=[Claim("reserve", area.swept(Box(0, -1, 0, 0, 12, 0)))],
            permits=[Permit(EXCAVATE), Permit(CLEAR)],
            plan=(layout, base, self.settled(site, layout)),
        )

    def settled(self, site: Site, layout: Layout) -> Any:
        return None

    def realise(self, build: Build, plan: tuple[Layout, Region, Any]) -> None:
        layout, base, chosen = plan
        build.place("ground", CutAndFill(base))
        build.put(layout.inside.moved(dy=-1), "grass_block")
        build.put(layout.border.moved(dy=-1), "moss_block")
        self.fill(build, layout, chosen)

    def fill(self, build: Build, layout: Layout, chosen: Any) -> None:
        raise NotImplementedError


def sow(build: Build, layout: Layout, crops: list[str]) -> Region:
    """Crops in rows, or where the name is empty a walk, with water under slabs. Gives the cells that have none."""
    inner, wells = layout.inside.bounds, _wells(layout)
    cells = layout.inside - wells
    x, _, z = unpack(cells.keys)
    across = x - inner.x0 if inner.size[0] <= inner.size[2] else z - inner.z0
    moist = wells.swept(_WATERED).holds(cells.keys)
    for number, crop in enumerate(crops):
        row = cells.where((across % len(crops) == number) & moist)
        build.put(row.moved(dy=-1), "farmland[moisture=7]" if crop in RIPE else "coarse_dirt" if crop else "dirt_path")
        if crop:
            build.put(row, block(crop, age=RIPE[crop]) if crop in RIPE else block(crop))
    build.put(wells.moved(dy=-1), "oak_slab[type=top,waterlogged=true]")
    return cells


def _wells(layout: Layout) -> Region:
    """As few as keep the inside moist, each walled in by the parcel's own ground."""
    box = layout.box.grown(_WATERED.x1, 0, 0)
    area, dry = (cells.mask(box)[:, 0] for cells in (layout.inside | layout.border, layout.inside))
    sites, wells = dry & beside(area).all(axis=0), []
    while (watered := np.pad(window_sums(dry, *_WATERED.size[::2]), _WATERED.x1) * sites).any():
        x, z = divmod(int(watered.argmax()), box.size[2])
        wells.append((x + box.x0, 0, z + box.z0))
        dry[x + _WATERED.x0 : x + _WATERED.x1 + 1, z + _WATERED.z0 : z + _WATERED.z1 + 1] = False
    return Region.of(wells)


def _fence(build: Build, layout: Layout) -> None:
    palette = palette_at(build.site)
    build.put(layout.border, state_of("fence", palette))
    build.put((0, 0, -1), f"{palette.joinery}_fence_gate")


@dataclass(frozen=True)
class Garden(Parcel):
    """Rows of vegetables and flowers inside a fence, with a lantern."""

    type = "field.garden"

    def fill(self, build: Build, layout: Layout, chosen: None) -> None:
        stream = build.site.random("rows")
        first, second = stream.shuffled(list(RIPE))[:2]
        sow(build, layout, [first, first, "", stream.pick(FLOWERS), "", second, second])
        _fence(build, layout)
        build.place("lights", NightLights(layout.box.layers(0, 1)))


@dataclass(frozen=True)
class Pen(Parcel):
    """Animals inside a fence, with hay, water and a lantern."""

    type = "field.pen"
    animal: Param[str] = one_of("sheep", "cow", "pig")
    count: Param[int] = between(3, 4)

    def settled(self, site: Site, layout: Layout) -> tuple[str, int]:
        room = len(_pasture(layout))
        return site.choose("animal", self.animal), site.choose(
            "count", self.count, lambda n: 0 <= n <= room, f"the pen has room for {room}"
        )

    def fill(self, build: Build, layout: Layout, chosen: tuple[str, int]) -> None:
        (animal, count), stream, inner = chosen, build.site.random("herd"), layout.inside.bounds
        build.put(layout.inside.where(patches(layout.inside.keys, stream.seed) > 0).moved(dy=-1), "coarse_dirt")
        _fence(build, layout)
        # Anything next to the fence would be a step over it.
        x, _, z = inner.centre
        _TROUGH.adorn(build, palette_at(build.site), [Frame((x, 0, z))])
        for east, _, south in stream.shuffled(list(_pasture(layout)))[:count]:
            data = {"PersistenceRequired": True}
            build.spawn(Entity(animal, (east + 0.5, 0, south + 0.5), yaw=stream.integer(0, 359), data=data))
        build.place("lights", NightLights(layout.box.layers(0, 1)))


def _pasture(layout: Layout) -> Region:
    x, _, z = layout.inside.bounds.centre
    return layout.inside - Box(x - 1, 0, z - 1, x + 2, 0, z + 1)
