"""Fenced gardens, and pens for animals."""

from dataclasses import dataclass, replace

from hearth.blocks import Entity, block
from hearth.components.age.ages import AGE, is_inhabited
from hearth.components.amenities.night_lights import NightLights
from hearth.components.common.palette_lookup import FLOWERS, palette_at
from hearth.components.farming.crop_rows import RIPE, sow_rows
from hearth.components.farming.parcel import Parcel
from hearth.components.farming.parcel_shape import ParcelShape
from hearth.environment import CLEAR
from hearth.geometry import Box, Frame, Region
from hearth.kernel import Build, Contract, Grant, Param, Site, between, one_of
from hearth.toolkit.gradients import patches
from hearth.toolkit.stamps import Stamp, state_of

_TROUGH = Stamp("hay_block tub / lantern")
#: The trough keeps a column clear all round, since animals would use it as a step over the fence.
_AROUND_TROUGH = Box(-1, 0, -1, 2, 0, 1)


def _fence(build: Build, shape: ParcelShape) -> None:
    palette = palette_at(build.site)
    build.put(shape.border, state_of("fence", palette))
    for gate in shape.gates:
        build.put(gate.pos((0, 0, -1)), block(f"{palette.joinery}_fence_gate", facing=gate.direction("north")))


@dataclass(frozen=True)
class Garden(Parcel):
    """Rows of vegetables and flowers inside a fence, with a lantern.

    It levels its own ground, at least 5 x 5, behind a gate at the origin. With `gives_way` it does without the columns
    that others have taken or that it cannot level, and drops any piece that is too small to use.
    """

    type = "field.garden"

    def negotiate(self, site: Site) -> Contract:
        contract = super().negotiate(site)
        # A lantern may need the place of a flower.
        return replace(contract, grants=[Grant(CLEAR, contract.plan.shape.inside)])

    def fill(self, build: Build, shape: ParcelShape, chosen: None) -> None:
        stream = build.site.random("rows")
        first, second = stream.shuffled(list(RIPE))[:2]
        sow_rows(build, shape.inside, shape.border, [first, first, "", stream.pick(FLOWERS), "", second, second])
        _fence(build, shape)
        build.place("lights", NightLights(shape.area | shape.area.moved(dy=1)))


@dataclass(frozen=True)
class Pen(Parcel):
    """Animals inside a fence, with hay, water and a lantern.

    `animal` is any entity; by default there are 3 or 4 sheep, cows or pigs. The other parameters are as for a `Garden`.
    """

    type = "field.pen"
    animal: Param[str] = one_of("sheep", "cow", "pig")
    count: Param[int] = between(3, 4)

    def choose(self, site: Site, shape: ParcelShape) -> tuple[str, int]:
        most = len(_pasture(shape))
        animal = site.choose("animal", self.animal)
        count = site.choose("count", self.count, lambda n: 0 <= n <= most, f"the pen has space for {most}")
        return animal, count

    def fill(self, build: Build, shape: ParcelShape, chosen: tuple[str, int]) -> None:
        animal, count = chosen
        if not is_inhabited(build.site.fact(AGE)):
            count = 0
        stream = build.site.random("herd")
        build.put(shape.inside.where(patches(shape.inside.keys, stream.seed) > 0).moved(dy=-1), "coarse_dirt")
        _fence(build, shape)
        if trough := _trough(shape):
            _TROUGH.adorn(build, palette_at(build.site), [trough])
        for x, _, z in stream.shuffled(list(_pasture(shape)))[:count]:
            data = {"PersistenceRequired": True}
            build.spawn(Entity(animal, (x + 0.5, 0, z + 0.5), yaw=stream.integer(0, 359), data=data))
        build.place("lights", NightLights(shape.area | shape.area.moved(dy=1)))


def _trough(shape: ParcelShape) -> Frame | None:
    """Return the place nearest the middle that keeps the trough clear of the fence, or None in too small a pen."""
    x, _, z = shape.inside.bounds.centre
    nearest = sorted(shape.inside, key=lambda at: abs(at[0] - x) + abs(at[2] - z))
    return next((Frame(at) for at in nearest if not Region.of(_AROUND_TROUGH.moved(*at)) - shape.inside), None)


def _pasture(shape: ParcelShape) -> Region:
    """Return the cells on which an animal may be spawned."""
    middle = _trough(shape) or Frame(shape.inside.bounds.centre)
    return shape.inside - middle.box(_AROUND_TROUGH)
