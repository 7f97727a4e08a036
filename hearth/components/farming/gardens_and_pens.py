"""Gardens and pens, and what they share with fields: level ground, and a gate at the origin that faces south."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, ClassVar

from hearth.blocks import Entity, block
from hearth.components.amenities.night_lights import NightLights
from hearth.components.common.palette_lookup import FLOWERS, palette_at
from hearth.components.farming.crop_rows import RIPE, sow_rows
from hearth.components.farming.parcel_shape import BED, TOP, ParcelShape, remaining_layout, whole_layout
from hearth.components.foundations.built_in import CutAndFill
from hearth.environment import CLEAR, EXCAVATE
from hearth.geometry import Box, Frame, Region
from hearth.kernel import Build, Claim, Component, Contract, Grant, Param, Permit, Port, Site, between, one_of
from hearth.toolkit.gradients import patches
from hearth.toolkit.stamps import Stamp, state_of

_TROUGH = Stamp("hay_block tub / lantern")
#: Anything next to the fence would be a step over it.
_ABOUT_THE_TROUGH = Box(-1, 0, -1, 2, 0, 1)


def parcel_box(width: int, depth: int) -> Box:
    return Box(-(width // 2), 0, -depth, (width - 1) // 2, 0, -1)


@dataclass(frozen=True)
class Parcel(Component):
    width: Param[int] = 9
    depth: Param[int] = 9
    _: KW_ONLY
    #: Whether it does without the columns that others have taken, where it would otherwise be refused.
    gives_way: bool = False
    #: The fewest columns within its border that are worth keeping.
    _least_inside: ClassVar[int] = 12

    def bounds(self, site: Site) -> tuple[Region, Region]:
        """Its columns, and those around it that already have a hedge."""
        width, depth = (
            site.choose(name, getattr(self, name), lambda n: n >= 5, "it is at least 5") for name in ("width", "depth")
        )
        site.fit(box := parcel_box(width, depth))
        return Region.of(box), Region()

    def negotiate(self, site: Site) -> Contract:
        area, hedged = self.bounds(site)
        layout = (
            remaining_layout(site, area, hedged, self._least_inside) if self.gives_way else whole_layout(area, hedged)
        )
        base, gate = layout.area.moved(dy=BED), layout.gates[0]
        site.preview("ground", CutAndFill(base))
        return Contract(
            ports=[
                Port.at("gate", "gate", gate.origin, gate.facing),
                Port("soil", "ground", layout.inside, backing=(0, -1, 0)),
            ],
            claims=[Claim("reserve", layout.area.swept(Box(0, -1, 0, 0, TOP, 0)))],
            permits=[Permit(EXCAVATE), Permit(CLEAR)],
            plan=(layout, base, self.settled(site, layout)),
        )

    def settled(self, site: Site, layout: ParcelShape) -> Any:
        return None

    def realise(self, build: Build, plan: tuple[ParcelShape, Region, Any]) -> None:
        layout, base, chosen = plan
        build.place("ground", CutAndFill(base))
        build.put(layout.inside.moved(dy=-1), "grass_block")
        build.put(layout.border.moved(dy=-1), "moss_block")
        self.fill(build, layout, chosen)

    def fill(self, build: Build, layout: ParcelShape, chosen: Any) -> None:
        raise NotImplementedError


def _fence(build: Build, layout: ParcelShape) -> None:
    palette = palette_at(build.site)
    build.put(layout.border, state_of("fence", palette))
    for gate in layout.gates:
        build.put(gate.pos((0, 0, -1)), block(f"{palette.joinery}_fence_gate", facing=gate.direction("north")))


@dataclass(frozen=True)
class Garden(Parcel):
    """Rows of vegetables and flowers inside a fence, with a lantern."""

    type = "field.garden"

    def negotiate(self, site: Site) -> Contract:
        contract = super().negotiate(site)
        # A lantern may need the place of a flower.
        return replace(contract, grants=[Grant(CLEAR, contract.plan[0].inside)])

    def fill(self, build: Build, layout: ParcelShape, chosen: None) -> None:
        stream = build.site.random("rows")
        first, second = stream.shuffled(list(RIPE))[:2]
        sow_rows(build, layout.inside, layout.border, [first, first, "", stream.pick(FLOWERS), "", second, second])
        _fence(build, layout)
        build.place("lights", NightLights(layout.area | layout.area.moved(dy=1)))


@dataclass(frozen=True)
class Pen(Parcel):
    """Animals inside a fence, with hay, water and a lantern."""

    type = "field.pen"
    animal: Param[str] = one_of("sheep", "cow", "pig")
    count: Param[int] = between(3, 4)

    def settled(self, site: Site, layout: ParcelShape) -> tuple[str, int]:
        room = len(_pasture(layout))
        return site.choose("animal", self.animal), site.choose(
            "count", self.count, lambda n: 0 <= n <= room, f"the pen has room for {room}"
        )

    def fill(self, build: Build, layout: ParcelShape, chosen: tuple[str, int]) -> None:
        (animal, count), stream = chosen, build.site.random("herd")
        build.put(layout.inside.where(patches(layout.inside.keys, stream.seed) > 0).moved(dy=-1), "coarse_dirt")
        _fence(build, layout)
        if trough := _trough(layout):
            _TROUGH.adorn(build, palette_at(build.site), [trough])
        for east, _, south in stream.shuffled(list(_pasture(layout)))[:count]:
            data = {"PersistenceRequired": True}
            build.spawn(Entity(animal, (east + 0.5, 0, south + 0.5), yaw=stream.integer(0, 359), data=data))
        build.place("lights", NightLights(layout.area | layout.area.moved(dy=1)))


def _trough(layout: ParcelShape) -> Frame | None:
    """As near the middle as keeps it clear of the fence; None in a pen that is too small for that."""
    x, _, z = layout.inside.bounds.centre
    nearest = sorted(layout.inside, key=lambda at: abs(at[0] - x) + abs(at[2] - z))
    return next((Frame(at) for at in nearest if not Region.of(_ABOUT_THE_TROUGH.moved(*at)) - layout.inside), None)


def _pasture(layout: ParcelShape) -> Region:
    middle = _trough(layout) or Frame(layout.inside.bounds.centre)
    return layout.inside - middle.box(_ABOUT_THE_TROUGH)
