"""Small open buildings that fill the gaps along a street."""

from dataclasses import dataclass
from functools import cache

from hearth.components.amenities.night_lights import NightLights
from hearth.components.building.forms.built_in_roofs import ROOFS
from hearth.components.common.palette_lookup import STYLE, palette_at, stated_style
from hearth.components.farming.parcel import Parcel
from hearth.components.farming.parcel_shape import ParcelShape
from hearth.geometry import Frame
from hearth.kernel import Build, Param, Site, one_of
from hearth.toolkit.stamps import Stamp

_LOG = "oak_log[axis=z]"
#: What a shelter can hold. Each is three wide, and drawn from the back to the front.
_CONTENTS = {
    "hay": Stamp(
        "hay_block hay_block hay_block / hay_block hay_block hay_block / hay_block",
        "hay_block hay_block[axis=x] / hay_block",
        "hay_block[axis=z] - pumpkin",
    ),
    "wood": Stamp(f"{_LOG} {_LOG} {_LOG} / {_LOG} {_LOG} {_LOG} / {_LOG}", f"{_LOG} {_LOG} {_LOG} / {_LOG} {_LOG}"),
    "cart": Stamp("-", "shutter< top shutter> / - hay_block", "shutter< top shutter> / - melon", "- fence"),
    "shrine": Stamp("ashlar ashlar ashlar / candles chiseled_stone_bricks candles / - potted_poppy", "cap cap cap"),
}


@cache
def _shelter(depth: int, steep: bool) -> Stamp:
    """Return a shelter that is five wide under a gable roof, with a wall at the back and an open front."""

    def section(*, low: str, high: str, tie: str, tile: str, ridge: str, gable: str) -> str:
        """Draw one cross-section: the wall's lowest and upper courses, the tie beam, the roof, and the gable in it."""
        walls = f"- {low} / - {high} / - {high}"
        if steep:
            return (
                f"{walls} / {tile}> {tie} {tile}< / - {tile}> {gable} {gable} {gable} {tile}<"
                f" / - - {tile}> {gable.replace('-', 'board')} {tile}< / - - - {ridge}"
            )
        slab = "{trim_slab}" if tile == "verge" else "{roof_slab}"
        top = f"{slab}[type=top]"
        full = f"{slab}[type=double]"
        return f"{walls} / {top} {tie} {top} / - {slab} {full} {gable.replace('-', top)} {full} {slab} / - - - trimslab"

    beam = "beam " * 5
    wall = "post {infill} fence {infill} post"
    corner_stones = "{base} - - - {base}"
    verge = section(low="-", high="-", tie="- - - - -", tile="verge", ridge="trim", gable="-")
    back = section(low="{base} " * 5, high=wall, tie=beam, tile="tile", ridge="trim", gable="{infill}")
    bay = section(low=corner_stones, high="-", tie="joist - - - joist", tile="tile", ridge="trimslab", gable="-")
    front = section(low=corner_stones, high="post - - - post", tie=beam, tile="tile", ridge="trim", gable="{infill}")
    return Stamp(verge, back, *[bay] * (depth - 4), front, verge, corner=(-3, 0, -depth))


@cache
def _flat_shelter(depth: int) -> Stamp:
    """Return a shelter like `_shelter`, under a flat roof whose beams stick out at the sides."""
    wall = "- " + "{infill} " * 5
    piers = "- {infill} - - - {infill}"
    parapet = "- ashlar cap cap cap ashlar"
    back = f"{wall} / {wall} / {wall} / {wall} / {parapet}"
    bay = "- {infill} - - - {infill} / - / - / fence beam beam beam beam beam fence / - cap - - - cap"
    front = f"{piers} / {piers} / - {{infill}} arch< - arch> {{infill}} / {wall} / {parapet}"
    return Stamp("-", back, *[bay] * (depth - 4), front, corner=(-3, 0, -depth))


@dataclass(frozen=True)
class Outbuilding(Parcel):
    """A shelter for `hay`, `wood`, a `cart` or a `shrine`. It is seven wide, with a roof like its style's."""

    type = "shelter.gabled"
    width: Param[int] = 7
    depth: Param[int] = 7
    holds: Param[str] = one_of(*_CONTENTS)

    def choose(self, site: Site, shape: ParcelShape) -> str:
        if shape.box.size[0] != 7 or shape.box.size[2] < 7:
            raise site.refusal("contract.parameter", "is 7 wide and at least 7 deep")
        return site.choose("holds", self.holds, _CONTENTS.__contains__, f"there are {', '.join(_CONTENTS)}")

    def fill(self, build: Build, shape: ParcelShape, chosen: str) -> None:
        palette = palette_at(build.site)
        depth = shape.box.size[2]
        build.put(shape.inside.moved(dy=-1), "coarse_dirt")
        style = stated_style(build.site.fact(STYLE))
        roof = build.site.random("roof").weighted(style.roofs) if style else "gable"
        form = ROOFS[roof] if isinstance(roof, str) else roof
        (_flat_shelter(depth) if form.decked else _shelter(depth, form.pointed)).put(build, palette)
        build.put((0, 2, -2), "lantern[hanging=true]")
        _CONTENTS[chosen].adorn(build, palette, [Frame((-1, 0, 2 - depth))])
        build.place("lights", NightLights(shape.box.layers(0, 1)))
