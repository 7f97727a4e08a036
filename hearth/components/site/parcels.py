"""Fields, gardens and pens. Each is levelled by a footing, and has its gate at the origin, facing south."""

from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from hearth.blocks import Entity, block
from hearth.components.adapters.footings import CutAndFill
from hearth.components.blending import patches
from hearth.components.palettes import palette_at
from hearth.components.site.night_lights import NightLights
from hearth.components.stamps import Stamp, state_of
from hearth.environment import CLEAR, EXCAVATE
from hearth.environment.masks import distance_to
from hearth.geometry import Box, Frame, Region
from hearth.geometry.keys import unpack
from hearth.kernel import Build, Claim, Component, Contract, Param, Permit, Port, Site, between, one_of

_RIPE = {"wheat": 7, "carrots": 7, "potatoes": 7, "beetroots": 3}
#: Water keeps farmland moist for four blocks each way.
_WATERED = 9
_HEDGE = ("oak_leaves[persistent=true]", "azalea_leaves[persistent=true]")
_SCARECROW = Stamp("fence / hay_block / carved_pumpkin")
_TROUGH = Stamp("hay_block tub / lantern")
_FLOWERS = ("poppy", "cornflower", "allium", "oxeye_daisy", "red_tulip", "orange_tulip")


def parcel_box(width: int, depth: int) -> Box:
    return Box(-(width // 2), 0, -depth, (width - 1) // 2, 0, -1)


class Layout(NamedTuple):
    """Cells at y = 0."""

    inside: Region
    border: Region
    box: Box


@dataclass(frozen=True)
class _Parcel(Component):
    width: Param[int] = 9
    depth: Param[int] = 9
    #: How many cells are cut from each corner.
    rounding: ClassVar[int] = 0

    def negotiate(self, site: Site) -> Contract:
        width, depth = (
            site.choose(name, getattr(self, name), lambda n: n >= 5, "it is at least 5") for name in ("width", "depth")
        )
        box = parcel_box(width, depth)
        site.fit(box)
        x, z = np.indices((width, depth), np.int64)
        area = np.minimum(x, width - 1 - x) + np.minimum(z, depth - 1 - z) >= self.rounding
        inside = distance_to(~np.pad(area, 1), 2)[1:-1, 1:-1] > 1
        layout = Layout(
            Region.from_mask(inside[:, None], box.low), Region.from_mask((area & ~inside)[:, None], box.low), box
        )
        base = (layout.inside | layout.border).moved(dy=-2)
        site.preview("ground", CutAndFill(base))
        return Contract(
            ports=[Port.at("gate", "gate", (0, 0, 0))],
            claims=[Claim("reserve", box.layers(-1, 12))],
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


def _sow(build: Build, layout: Layout, crops: list[str]) -> Region:
    """Crops in rows, or where the name is empty a walk, with water under a slab in every square of nine.

    Gives the cells that have no water.
    """
    cells, inner = layout.inside, layout.inside.bounds
    x, _, z = unpack(cells.keys)

    def wells(low: int, high: int) -> list[int]:
        count = (high - low) // _WATERED + 1
        return [low + (2 * n + 1) * (high - low + 1) // (2 * count) for n in range(count)]

    water = np.isin(x, wells(inner.x0, inner.x1)) & np.isin(z, wells(inner.z0, inner.z1))
    for number, crop in enumerate(crops):
        row = cells.where(((x - inner.x0) % len(crops) == number) & ~water)
        build.put(row.moved(dy=-1), "farmland[moisture=7]" if crop in _RIPE else "coarse_dirt" if crop else "dirt_path")
        if crop:
            build.put(row, block(crop, age=_RIPE[crop]) if crop in _RIPE else block(crop))
    build.put(cells.where(water).moved(dy=-1), "oak_slab[type=top,waterlogged=true]")
    return cells.where(~water)


def _fence(build: Build, layout: Layout) -> None:
    palette = palette_at(build.site)
    build.put(layout.border, state_of("fence", palette))
    build.put((0, 0, -1), f"{palette.joinery}_fence_gate")


@dataclass(frozen=True)
class CropField(_Parcel):
    """Ripe, watered crops inside a hedge."""

    type = "field.crops"
    rounding = 1
    width: Param[int] = 13
    depth: Param[int] = 17
    crop: Param[str] = one_of(*_RIPE, weights=(6, 1, 1, 1))

    def settled(self, site: Site, layout: Layout) -> str:
        return site.choose("crop", self.crop, _RIPE.__contains__, f"there are {', '.join(_RIPE)}")

    def fill(self, build: Build, layout: Layout, chosen: str) -> None:
        sown = _sow(build, layout, [chosen] if chosen == "wheat" else [chosen, chosen, ""])
        hedge, stream = layout.border - Box(-1, 0, -1, 0, 0, -1), build.site.random("hedge")
        growth = patches(hedge.keys, stream.seed)
        build.put(hedge, _HEDGE[0])
        build.put(hedge.where(growth < -0.1), _HEDGE[1])
        build.put(hedge.where(growth > 0.15).moved(dy=1), _HEDGE[0])
        if stream.chance(0.35):
            x, _, z = stream.pick(list(sown))
            build.put((x, -1, z), "coarse_dirt")
            build.put(_SCARECROW.cells.moved(x, 0, z), _SCARECROW.states(palette_at(build.site)))


@dataclass(frozen=True)
class Garden(_Parcel):
    """Rows of vegetables and flowers inside a fence, with a lantern."""

    type = "field.garden"

    def fill(self, build: Build, layout: Layout, chosen: None) -> None:
        stream = build.site.random("rows")
        first, second = stream.shuffled(list(_RIPE))[:2]
        _sow(build, layout, [first, first, "", stream.pick(_FLOWERS), "", second, second])
        _fence(build, layout)
        build.place("lights", NightLights(layout.box.layers(0, 1)))


@dataclass(frozen=True)
class Pen(_Parcel):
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
