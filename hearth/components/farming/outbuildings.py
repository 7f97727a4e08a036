"""Small open buildings that fill the gaps along a street."""

from dataclasses import dataclass
from functools import cache

from hearth.components.amenities.night_lights import NightLights
from hearth.components.building.forms.built_in_roofs import ROOFS
from hearth.components.common.palette_lookup import STYLE, palette_at
from hearth.components.farming.gardens_and_pens import Parcel
from hearth.components.farming.parcel_shape import ParcelShape
from hearth.geometry import Frame
from hearth.kernel import Build, Param, Site, one_of
from hearth.styles import STYLES
from hearth.toolkit.stamps import Stamp

_LOG = "oak_log[axis=z]"
#: What stands inside, three wide, from the back.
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
    """Five wide under a gable, with a wall at the back and an open front."""

    def section(low: str, high: str, tie: str, tile: str, ridge: str, gable: str) -> str:
        walls = f"- {low} / - {high} / - {high}"
        if steep:
            return (
                f"{walls} / {tile}> {tie} {tile}< / - {tile}> {gable} {gable} {gable} {tile}<"
                f" / - - {tile}> {gable.replace('-', 'board')} {tile}< / - - - {ridge}"
            )
        slab = "{trim_slab}" if tile == "verge" else "{roof_slab}"
        top, full = f"{slab}[type=top]", f"{slab}[type=double]"
        return f"{walls} / {top} {tie} {top} / - {slab} {full} {gable.replace('-', top)} {full} {slab} / - - - trimslab"

    wall, posts = "post {infill} fence {infill} post", "post - - - post"
    verge = section("-", "-", "- - - - -", "verge", "trim", "-")
    back = section("{base} " * 5, wall, "beam " * 5, "tile", "trim", "{infill}")
    bay = section("{base} - - - {base}", "-", "joist - - - joist", "tile", "trimslab", "-")
    front = section("{base} - - - {base}", posts, "beam " * 5, "tile", "trim", "{infill}")
    return Stamp(verge, back, *[bay] * (depth - 4), front, verge, corner=(-3, 0, -depth))


@dataclass(frozen=True)
class Outbuilding(Parcel):
    """A gabled shelter for `hay`, `wood`, a `cart` or a `shrine`. It is seven wide with its eaves."""

    type = "shelter.gabled"
    width: Param[int] = 7
    depth: Param[int] = 7
    holds: Param[str] = one_of(*_CONTENTS)

    def settled(self, site: Site, layout: ParcelShape) -> str:
        if layout.box.size[0] != 7 or layout.box.size[2] < 7:
            raise site.refusal("contract.parameter", "is 7 wide and at least 7 deep")
        return site.choose("holds", self.holds, _CONTENTS.__contains__, f"there are {', '.join(_CONTENTS)}")

    def fill(self, build: Build, layout: ParcelShape, chosen: str) -> None:
        palette, depth = palette_at(build.site), layout.box.size[2]
        build.put(layout.inside.moved(dy=-1), "coarse_dirt")
        style = STYLES.get(build.site.fact(STYLE) or "")
        steep = not style or ROOFS[build.site.random("roof").weighted(style.roofs)].pointed
        _shelter(depth, steep).put(build, palette)
        build.put((0, 2, -2), "lantern[hanging=true]")
        _CONTENTS[chosen].adorn(build, palette, [Frame((-1, 0, 2 - depth))])
        build.place("lights", NightLights(layout.box.layers(0, 1)))
