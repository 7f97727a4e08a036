"""Wells, stalls, bells, signs and trees for a square. Each needs level, firm ground under y = 0, and faces south."""

from dataclasses import dataclass, replace
from typing import ClassVar

from hearth.blocks import block, sign
from hearth.components.building.fixtures import sign_lines
from hearth.components.common.palette_lookup import STYLE, palette_at, stated_style
from hearth.components.common.shared_stamps import STALLS, WELL
from hearth.components.plants.trees.species_by_climate import flora_of
from hearth.components.plants.trees.tree import Tree
from hearth.geometry import Box
from hearth.kernel import Build, Claim, Component, Contract, Param, Port, Site, one_of
from hearth.toolkit.stamps import Stamp, state_of

#: In letters, roughly: the game's letters differ in width.
_SIGN_WIDTH = 14
_SIGN_LINES = 4
_WELLS = (
    WELL,
    Stamp(
        "basin^ basin^ basin^",
        "basin< ashlar basin> / - pier / - tub / - pier / - lantern",
        "basin basin basin",
        corner=(-1, 0, -1),
    ),
    Stamp(
        "coping coping coping",
        "post tub post / fence chain fence / beam beam beam / lantern trimslab lantern",
        "coping^ coping^ coping^",
        corner=(-1, 0, -1),
    ),
)


class _StampedAmenity(Component):
    """Writes one stamp on level ground."""

    stamp: ClassVar[Stamp]

    def stamp_for(self, site: Site) -> Stamp:
        return self.stamp

    def negotiate(self, site: Site) -> Contract:
        stamp = self.stamp_for(site)
        return Contract(stamp.bounds, claims=[Claim("support", stamp.feet)])

    def realise(self, build: Build, plan: None) -> None:
        palette = palette_at(build.site)
        self.stamp_for(build.site).put(build, palette, build.site.random("cloth").pick(palette.cloth))


@dataclass(frozen=True)
class Well(_StampedAmenity):
    """A well or a fountain, three blocks square."""

    type = "amenity.well"

    def stamp_for(self, site: Site) -> Stamp:
        return site.random("form").pick(_WELLS)


@dataclass(frozen=True)
class Stall(_StampedAmenity):
    """A market stall under a striped awning, five wide and three deep."""

    type = "amenity.stall"

    def stamp_for(self, site: Site) -> Stamp:
        return Stamp(*site.random("wares").pick(STALLS).rows, corner=(-2, 0, -1))


@dataclass(frozen=True)
class VillageBell(_StampedAmenity):
    """The bell at which villagers meet, in a frame three wide."""

    type = "amenity.bell"
    stamp = Stamp(
        "pier - pier / fence - fence / fence bell[attachment=ceiling] fence / tile> {roof} tile< / - tileslab",
        corner=(-1, 0, 0),
    )


@dataclass(frozen=True)
class Signpost(Component):
    """A sign on a post, with the same text on both sides."""

    type = "amenity.sign"
    text: Param[str]

    def negotiate(self, site: Site) -> Contract:
        text = site.choose("text", self.text)
        lines = sign_lines(text, _SIGN_WIDTH)
        if len(lines) > _SIGN_LINES:
            raise ValueError(f"a sign holds {_SIGN_LINES} lines of about {_SIGN_WIDTH} letters, and {text!r} is longer")
        return Contract(Box(0, 0, 0, 0, 1, 0), claims=[Claim("support", Box(0, -1, 0, 0, -1, 0))], plan=lines)

    def realise(self, build: Build, plan: tuple[str, ...]) -> None:
        palette = palette_at(build.site)
        build.put((0, 0, 0), state_of("fence", palette))
        build.put((0, 1, 0), block(f"{palette.joinery}_sign"), sign(*plan, back=plan))


def square_tree(style: str | None) -> Tree:
    """A tree of one of the species that a style plants on its squares."""
    stated = stated_style(style)
    return Tree(one_of(*flora_of(stated.climates[0] if stated else None).square))


@dataclass(frozen=True)
class ShadeTree(_StampedAmenity):
    """A tree in a raised bed, with benches round it. It is five blocks square."""

    type = "amenity.tree"
    stamp = Stamp(
        "pier step step step ashlar / lantern",
        *["step> moss_block moss_block moss_block step<"] * 3,
        "ashlar step^ step^ step^ pier / - - - - lantern",
        corner=(-2, 0, -2),
    )

    def negotiate(self, site: Site) -> Contract:
        bed = Port.at("bed", "ground", (0, 1, 0), backing=(0, -1, 0))
        return replace(super().negotiate(site), envelope=None, ports=[bed])

    def realise(self, build: Build, plan: None) -> None:
        super().realise(build, plan)
        with build.optional():
            build.attach("tree", square_tree(build.site.fact(STYLE)), f"{build.id}:bed")
