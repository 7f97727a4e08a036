"""Hedged fields: crops, hay and fruit. Each is a rectangle, or has any outline."""

from dataclasses import KW_ONLY, dataclass, field

from hearth.components.common.palette_lookup import palette_at
from hearth.components.farming.crop_rows import RIPE, sow_rows
from hearth.components.farming.parcel import Parcel
from hearth.components.farming.parcel_shape import ParcelShape
from hearth.components.plants.trees.tree import Tree
from hearth.geometry import Box, Frame, Pos, Region
from hearth.kernel import Build, Param, Site, one_of
from hearth.toolkit.gradients import patches
from hearth.toolkit.stamps import Stamp

_HEDGE = ("oak_leaves[persistent=true]", "azalea_leaves[persistent=true]")
#: In a gate's frame: one column of the gap in the hedge.
_GAP = Box(0, 0, -2, 0, 0, -1)
_SCARECROW = Stamp("fence / hay_block / carved_pumpkin")
_SCARECROW_CHANCE = 0.35
_STACK = Stamp(
    "- hay_block[axis=x]",
    "hay_block[axis=z] hay_block hay_block[axis=z] / - hay_block",
    "- hay_block[axis=x]",
    corner=(-1, 0, -1),
)
_TALL_FLOWERS = ("sunflower", "sunflower", "lilac", "peony")
_CROPS = (*RIPE, "flowers")


@dataclass(frozen=True)
class _Field(Parcel):
    """A parcel with a hedge round it."""

    width: Param[int] = 13
    depth: Param[int] = 17
    _: KW_ONLY
    #: Its columns at y = 0, in place of a rectangle.
    outline: Region | None = None
    #: The columns of the fields beside it, whose hedges it shares.
    hedged: Region = field(default_factory=Region)
    _least_inside = 6

    def columns(self, site: Site) -> tuple[Region, Region]:
        return (self.outline, self.hedged) if self.outline else super().columns(site)

    def fill(self, build: Build, shape: ParcelShape, chosen: str) -> None:
        hedge = shape.border - Region.of(*(_gap(gate, shape.inside) for gate in shape.gates))
        growth = patches(hedge.keys, build.site.random("hedge").seed)
        build.put(hedge, _HEDGE[0])
        build.put(hedge.where(growth < -0.1), _HEDGE[1])
        build.put(hedge.where(growth > 0.15).moved(dy=1), _HEDGE[0])


@dataclass(frozen=True)
class CropField(_Field):
    """Ripe, watered crops or rows of flowers.

    `crop` is wheat, carrots, potatoes, beetroots or flowers. The other parameters are as for a `Garden`.
    """

    type = "field.crops"
    crop: Param[str] = one_of(*RIPE, weights=(6, 1, 1, 1))

    def choose(self, site: Site, shape: ParcelShape) -> str:
        return site.choose("crop", self.crop, _CROPS.__contains__, f"there are {', '.join(_CROPS)}")

    def fill(self, build: Build, shape: ParcelShape, chosen: str) -> None:
        super().fill(build, shape, chosen)
        stream = build.site.random("rows")
        flower = stream.pick(_TALL_FLOWERS)
        patterns = {"wheat": ["wheat"], "flowers": [flower, flower, flower, flower, ""]}
        sown = sow_rows(build, shape.inside, shape.border, patterns.get(chosen, [chosen, chosen, ""]))
        if chosen in RIPE and stream.chance(_SCARECROW_CHANCE):
            x, _, z = stream.pick(list(sown))
            build.put((x, -1, z), "coarse_dirt")
            build.put(_SCARECROW.cells.moved(x, 0, z), _SCARECROW.states(palette_at(build.site)))


@dataclass(frozen=True)
class Hayfield(_Field):
    """Mown grass, with stacks."""

    type = "field.hay"

    def fill(self, build: Build, shape: ParcelShape, chosen: str) -> None:
        super().fill(build, shape, chosen)
        _STACK.adorn(build, palette_at(build.site), map(Frame, _spaced(shape, apart=7)))


@dataclass(frozen=True)
class Orchard(_Field):
    """Fruit trees in grass."""

    type = "field.orchard"

    def fill(self, build: Build, shape: ParcelShape, chosen: str) -> None:
        super().fill(build, shape, chosen)
        for number, at in enumerate(_spaced(shape, apart=6), 1):
            with build.optional():
                build.attach(f"tree_{number}", Tree("fruit"), f"{build.id}:soil", at)


def _gap(gate: Frame, inside: Region) -> Region:
    """Return the gap in the hedge at a gate. It is three wide, less any column that would remove a corner."""
    columns = [x for x in (-1, 1) if inside & gate.box(_GAP.moved(x, 0, -1))]
    return Region.of(*(gate.box(_GAP.moved(x, 0, 0)) for x in (0, *columns)))


def _spaced(shape: ParcelShape, apart: int) -> list[Pos]:
    """Return places that are `apart` and clear of the hedges, in rows as far as the outline allows."""
    outside = Region.of(shape.box.grown(1, 0, 0)) - shape.inside
    places: list[Pos] = []
    for x, y, z in shape.inside - outside.swept(Box(-2, 0, -2, 2, 0, 2)):
        if all(max(abs(x - a), abs(z - b)) >= apart for a, _, b in places):
            places.append((x, y, z))
    return places
