"""The stamps that both yards and squares use: market stalls, five wide and three deep, and a well."""

from hearth.toolkit.stamps import Stamp

_STRIPES = "{cloth}_wool white_wool {cloth}_wool white_wool {cloth}_wool"


def _stall(behind: str, on_top: str, wares: str) -> Stamp:
    return Stamp(
        f"fence {behind} fence / fence {on_top} fence / fence - - - fence / {_STRIPES}",
        f"- / - / - - lamp / {_STRIPES}",
        f"fence top top top fence / fence {wares} fence / fence shelf shelf shelf fence"
        " / cloth white_carpet cloth white_carpet cloth",
        corner=(-2, 0, 0),
    )


STALLS = (
    _stall("hay_block - composter", "pumpkin - -", "melon decorated_pot cake"),
    _stall("moss_block - tub", "flowering_azalea - -", "potted_poppy potted_cornflower potted_dandelion"),
    _stall("yellow_wool - light_blue_wool", "red_wool - white_carpet", "red_carpet candles blue_carpet"),
    _stall("dried_kelp_block - decorated_pot", "flower_pot - -", "decorated_pot flower_pot honey_block"),
)

WELL = Stamp(
    "ashlar pier ashlar / fence - fence / fence - fence / tile tile tile",
    "pier tub pier / - chain - / - chain - / tile> {roof} tile< / - tileslab",
    "ashlar pier ashlar / fence - fence / fence - fence / tile^ tile^ tile^",
    corner=(-1, 0, -1),
)
