"""Yards: the woodsheds, forges, fields, gardens and the like that stand at the foot of a building's wall."""

from hearth.components.building.features import Fixture
from hearth.components.building.fixtures import ornament
from hearth.components.common.shared_stamps import STALLS
from hearth.styles.naming import unknown
from hearth.toolkit.stamps import Stamp


def _centred(*rows: str) -> Stamp:
    return Stamp(*rows, corner=(-2, 0, 0))


def _furrow(crop: str) -> str:
    """A stamp's row: five crops on farmland, between two logs."""
    soil = " ".join([_TILLED] * 5)
    plants = " ".join([crop] * 5)
    return f"joist {soil} joist / - {plants} "


_TILLED = "farmland[moisture=7]"
#: An open shed. Its roof is of thin boards, so that it does not compete with the roofs of the house.
_SHED = Stamp(
    f"- / - / - / - / {'{joinery}_slab ' * 7}",
    f"- / - / - / joist - - - - - joist / {'lid ' * 7}",
    f"ashlar - - - - - ashlar / fence - - - - - fence / fence - - - - - fence / joist {'board ' * 5}joist",
    corner=(-3, 0, 0),
)
_LOG = "oak_log[axis=z]"
_SOIL = "rooted_dirt"
_VINE = "{joinery}_slab bush {joinery}_slab bush {joinery}_slab"
_TENT_POLES = "fence - - - fence / fence - - - fence"
_STRIPES = "cloth white_carpet cloth white_carpet cloth"
_STONE_LANTERN = "ashlar - - - ashlar / pier - - - pier / lamp - - - lamp / cap - - - cap"

_YARDS = {
    "woodshed": (
        _SHED,
        _centred(
            f"{_LOG} {_LOG} {_LOG} {_LOG} {_LOG} / {_LOG} {_LOG} {_LOG} {_LOG} / - {_LOG} {_LOG}",
            f"{_LOG} {_LOG}",
            "- - - oak_log / - - - lantern",
        ),
    ),
    "hayrick": (
        _SHED,
        _centred(
            "hay_block hay_block hay_block composter tub / hay_block hay_block lantern / hay_block",
            "hay_block[axis=x] hay_block",
        ),
    ),
    "wain": (
        _centred(
            "hay_block hay_block / lantern",
            "- panel^ - panel^",
            "- joist top joist fence / - hay_block[axis=x] hay_block[axis=x] pumpkin / - - hay_block[axis=x]",
            "- panel - panel",
        ),
    ),
    "forge": (
        _SHED,
        _centred(
            "cobbled_deepslate oak_log - smithing_table tub / cobbled_deepslate_slab - - lantern",
            "-",
            "- - - - grindstone[face=floor]",
            "bricks lava_cauldron bricks / brick_wall - brick_wall / brick_stairs> bricks brick_stairs<"
            " / - bricks / - bricks / - bricks / - brick_wall",
            "- - - anvil> oak_log",
        ),
    ),
    "field": (
        Stamp(
            "post beam beam beam beam beam post / lantern",
            *[_furrow("wheat[age=7]")] * 2,
            f"joist {_TILLED} {_TILLED} water {_TILLED} {_TILLED} post / - carrots[age=7] carrots[age=7] lily_pad"
            " carrots[age=7] carrots[age=7] fence / - - - - - - hay_block / - - - - - - carved_pumpkin",
            *[_furrow("potatoes[age=7]")] * 2,
            "post beam beam beam beam beam composter",
            corner=(-3, 0, 1),
        ),
    ),
    "flowerbed": (
        _centred(
            f"panel< {_SOIL} {_SOIL} {_SOIL} panel> / - lilac peony lilac"
            " / - lilac[half=upper] peony[half=upper] lilac[half=upper]",
            "- panel panel panel",
            "step^ step^ - - decorated_pot / - - - - bush",
        ),
    ),
    "stall": STALLS[:1],
    "arbour": (
        _centred(
            f"fence - - - fence / fence - - - fence / fence - - - fence / {_VINE}",
            f"- step< table^ step> / - - lantern / - / {_VINE}",
            f"- step< table step> / - - flower_pot / - / {_VINE}",
            f"pier - - - pier / fence - - - fence / fence - - - bush / {_VINE}",
        ),
    ),
    "garden": (
        _centred(
            "composter - - - fence / - - - - beehive / - - - - lid",
            "- panel^ panel^ panel^",
            f"panel< {_SOIL} {_SOIL} {_SOIL} panel> / - rose_bush pumpkin sweet_berry_bush[age=3]"
            " / - rose_bush[half=upper]",
            f"panel< {_SOIL} {_SOIL} {_SOIL} panel> / - cornflower fern oxeye_daisy",
            "- panel panel panel",
        ),
    ),
    "washing": (
        _centred(
            "tub - - - potted_fern",
            "-",
            "fence - - - fence / fence - - - fence / fence fence fence fence fence",
            "- / - / - white_wall_banner banner light_blue_wall_banner",
        ),
    ),
    "graves": (
        _centred(
            "-",
            "mossy_stone_brick_stairs^ - stone_bricks - stone_brick_stairs^ / - - stone_brick_wall / - - lantern",
            "mossy_cobblestone_slab - smooth_stone_slab - cobblestone_slab",
            "moss_carpet - smooth_stone_slab potted_poppy cobblestone_slab",
        ),
    ),
    "kiln": (
        _centred(
            "{infill} {infill} {infill} decorated_pot / {infill_stairs}> {infill} {infill_stairs}< / - {infill_wall}",
            "{infill} campfire {infill} - decorated_pot / {infill_stairs}> {infill} {infill_stairs}< - potted_cactus",
            "- - - flower_pot",
        ),
    ),
    "tent": (
        _centred(
            f"{_TENT_POLES} / fence shelf shelf shelf fence / {_STRIPES}",
            f"- cloth cloth cloth decorated_pot / - / {'shelf ' * 5}/ {_STRIPES}",
            f"{_TENT_POLES} / fence shelf shelf shelf fence / {_STRIPES}",
        ),
    ),
    "canoe": (
        _centred(
            "bamboo_block[axis=x] bamboo_block[axis=x] bamboo_block[axis=x] - bamboo_block / - - - - lantern",
            "- panel^ panel^ panel^",
            "bracket> {joinery}_slab {joinery}_slab {joinery}_slab bracket< / {joinery}_slab - - - {joinery}_slab",
            "- panel panel panel",
        ),
    ),
    "drying-rack": (
        _centred(
            "dried_kelp_block dried_kelp_block - tub / dried_kelp_block",
            "-",
            "fence - campfire - fence / fence dried_kelp_block - dried_kelp_block fence / " + "fence " * 5,
        ),
    ),
    "stone-lanterns": (
        _centred(
            "- moss_block moss_block / - flowering_azalea fern",
            "- - tub mossy_cobblestone / - - - moss_carpet",
            _STONE_LANTERN,
        ),
    ),
}

YARDS = tuple(_YARDS)


def yard(kind: str, on: str | None = None) -> Fixture:
    """Something that stands at the foot of a wall, such as a woodshed or a stall.

    The kinds are woodshed, hayrick, wain, forge, field, stall, arbour, garden, flowerbed, washing, graves, kiln,
    tent, canoe, drying-rack and stone-lanterns. `on` names a volume.
    """
    if kind not in _YARDS:
        raise ValueError(unknown("yard", kind, _YARDS))
    return ornament(kind.replace("-", "_"), *_YARDS[kind], on=on, where="foot")
