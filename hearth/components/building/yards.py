"""What stands at the foot of a wall and tells, from the street, what goes on inside."""

from hearth.components.building.fixtures import ornament
from hearth.components.building.volumes import Fixture
from hearth.components.stamps import Stamp
from hearth.styles.reading import unknown


def _centred(*rows: str) -> Stamp:
    return Stamp(*rows, corner=(-2, 0, 0))


def _roof_row(edge: str, field: str) -> str:
    return " ".join([edge, *[field] * 5, edge])


_SHED = Stamp(
    f"- / - / - / bracket^ - - - - - bracket^ / {_roof_row('trimslab', 'tileslab')}",
    f"- / - / - / {_roof_row('{trim_slab}[type=top]', '{roof_slab}[type=top]')}",
    f"pier - - - - - pier / rail - - - - - rail / rail - - - - - rail / {_roof_row('trimslab', 'tileslab')}",
    f"- / - / {_roof_row('{trim_slab}[type=top]', '{roof_slab}[type=top]')}",
    corner=(-3, 0, 0),
)
_LOG, _SOIL, _VINE = "oak_log[axis=z]", "rooted_dirt", "{joinery}_slab bush {joinery}_slab bush {joinery}_slab"
_STRIPES = "{cloth}_wool white_wool {cloth}_wool white_wool {cloth}_wool"
_STONE_LANTERN = "stone - - - stone / pier - - - pier / lantern - - - lantern / cap - - - cap"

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
    "forge": (
        _SHED,
        _centred(
            "bricks lava_cauldron bricks smithing_table coal_block / brick_wall - brick_wall lantern"
            " / brick_stairs> bricks brick_stairs<",
            "-",
            "grindstone[face=floor] - - polished_andesite / - - - anvil>",
        ),
    ),
    "stall": (
        _centred(
            f"rail hay_block - composter rail / rail pumpkin - - rail / rail - - - rail / {_STRIPES}",
            f"- / - / - - lamp / {_STRIPES}",
            "rail top top top rail / rail melon decorated_pot cake rail / rail shelf shelf shelf rail"
            " / cloth white_carpet cloth white_carpet cloth",
        ),
    ),
    "arbour": (
        _centred(
            f"rail - - - rail / rail - - - rail / rail - - - rail / {_VINE}",
            f"- step< table^ step> / - - lantern / - / {_VINE}",
            f"- step< table step> / - - flower_pot / - / {_VINE}",
            f"pier - - - pier / rail - - - rail / rail - - - bush / {_VINE}",
        ),
    ),
    "garden": (
        _centred(
            "composter - - - rail / - - - - beehive / - - - - lid",
            "- panel^ panel^ panel^",
            f"panel< {_SOIL} {_SOIL} {_SOIL} panel> / - rose_bush pumpkin sweet_berry_bush[age=3]"
            " / - rose_bush[half=upper]",
            f"panel< {_SOIL} {_SOIL} {_SOIL} panel> / - cornflower fern oxeye_daisy",
            "- panel panel panel",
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
    """A woodshed, hayrick, forge, stall, arbour, garden, graves or stone-lanterns, against a wall."""
    if kind not in _YARDS:
        raise ValueError(unknown("yard", kind, _YARDS))
    return ornament(kind.replace("-", "_"), *_YARDS[kind], on=on, where="foot")
