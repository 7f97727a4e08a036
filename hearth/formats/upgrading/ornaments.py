"""The patterns of banners and the profiles of heads, which both blocks and items carry."""

from contextlib import suppress
from uuid import UUID

import numpy as np
from nbtlib import Base, Compound, IntArray, List, String

from hearth.blocks.block_entity import DYES
from hearth.blocks.registry import NAMESPACE
from hearth.formats.encoding.lenient_nbt import child, children, number, text
from hearth.formats.upgrading.rebuilding import Rebuilding

#: By the code that each had until 1.20.5.
_PATTERNS = {
    "b": "base",
    "bl": "square_bottom_left",
    "br": "square_bottom_right",
    "tl": "square_top_left",
    "tr": "square_top_right",
    "bs": "stripe_bottom",
    "ts": "stripe_top",
    "ls": "stripe_left",
    "rs": "stripe_right",
    "cs": "stripe_center",
    "ms": "stripe_middle",
    "drs": "stripe_downright",
    "dls": "stripe_downleft",
    "ss": "small_stripes",
    "cr": "cross",
    "sc": "straight_cross",
    "bt": "triangle_bottom",
    "tt": "triangle_top",
    "bts": "triangles_bottom",
    "tts": "triangles_top",
    "ld": "diagonal_left",
    "rd": "diagonal_up_right",
    "lud": "diagonal_up_left",
    "rud": "diagonal_right",
    "mc": "circle",
    "mr": "rhombus",
    "vh": "half_vertical",
    "hh": "half_horizontal",
    "vhr": "half_vertical_right",
    "hhb": "half_horizontal_bottom",
    "bo": "border",
    "cbo": "curly_border",
    "gra": "gradient",
    "gru": "gradient_up",
    "bri": "bricks",
    "glb": "globe",
    "cre": "creeper",
    "sku": "skull",
    "flo": "flower",
    "moj": "mojang",
    "pig": "piglin",
}
_PATTERN_NAMES = {*_PATTERNS.values(), "flow", "guster"}
_LONGEST_PLAYER_NAME = 16  # characters


def banner_patterns(layers: list[Compound], work: Rebuilding) -> List:
    patterns = List[Compound]()
    for layer in layers:
        written = text(layer, "pattern") or text(layer, "Pattern")
        name = _PATTERNS.get(written, written.removeprefix(NAMESPACE))
        colour = text(layer, "color") or DYES[number(layer, "Color") % len(DYES)]
        if name in _PATTERN_NAMES and colour in DYES:
            patterns.append(Compound(pattern=String(NAMESPACE + name), color=String(colour)))
        else:
            work.leave_out(f"the banner pattern {written!r}")
    return patterns


def head_profile(owner: Base | None) -> Compound:
    """Whose head it is, from a player's name or from a profile in its old or its new form."""
    if not isinstance(owner, Compound):
        owner = Compound(name=owner)
    profile = Compound()
    name = text(owner, "name") or text(owner, "Name")
    # The game rejects the whole profile for a name that no player could have.
    if 0 < len(name) <= _LONGEST_PLAYER_NAME and all("!" <= letter <= "~" for letter in name):
        profile["name"] = String(name)
    player = owner.get("id", owner.get("Id"))
    if isinstance(player, IntArray) and len(player) == 4:
        profile["id"] = player
    elif isinstance(player, String):
        with suppress(ValueError):
            profile["id"] = IntArray(np.frombuffer(UUID(player.unpack()).bytes, ">i4"))
    skins = [each for each in children(owner, "properties") if text(each, "name") == "textures"]
    for skin in (*skins, *children(child(owner, "Properties"), "textures")):
        entry = Compound(name=String("textures"), value=String(text(skin, "value") or text(skin, "Value")))
        if signature := text(skin, "signature") or text(skin, "Signature"):
            entry["signature"] = String(signature)
        profile["properties"] = List[Compound]([entry])
    return profile
