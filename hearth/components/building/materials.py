"""The blocks that a building's parts agree on."""

from dataclasses import dataclass

from hearth.kernel import one_of


@dataclass(frozen=True)
class Materials:
    """`wood` and `roof` name families that have stairs and slabs; the rest are blocks."""

    frame: str = "stripped_dark_oak_log"
    infill: str = "calcite"
    base: str = "cobblestone"
    wood: str = "spruce"
    roof: str = "deepslate_tile"


ANY_MATERIALS = one_of(
    Materials(),
    Materials(infill="smooth_sandstone", roof="brick"),
    Materials(frame="stripped_spruce_log", infill="birch_planks", base="stone_bricks", wood="dark_oak", roof="spruce"),
)
