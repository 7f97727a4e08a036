"""Gardens between the houses of a town, and fields round it."""

from collections.abc import Iterator, Sequence
from itertools import product

from hearth.components.common.part_names import PartNamer
from hearth.components.farming.outbuildings import Outbuilding
from hearth.components.settlement.assemble_farmland import GARDEN, PEN, Farmland, Wanted, enclose, sow
from hearth.components.settlement.plan.field_outlines import Holdings
from hearth.components.survey.ground_maps import columns_of
from hearth.components.survey.view_direction import Outlook
from hearth.components.town.plan.town_plan import TownPlan
from hearth.components.ways.street_grading import Network
from hearth.geometry import Box
from hearth.geometry.keys import Mask

#: The land is worked in tiles of about this size, so that the cost grows only with their number.
_TILE = 96
_FROM_A_STREET = 48
#: The share of the open ground that is farmed, and the area of a field.
_FARMED, _FIELD = 0.3, 450


def farm(crew: PartNamer, layout: TownPlan, network: Network, taken: Mask, streets: Sequence[str]) -> None:
    seed, (x, z) = crew.site.random("fields").seed, layout.squares[0].centre
    view, urban = Outlook.of(layout.land, (x, z)).view, layout.urban
    for tile in _tiles(layout.land.shape):
        part, within = network.window(tile), columns_of(tile)
        if not part.mask.any():
            continue
        outlook = Outlook((x - tile.x0, z - tile.z0), view)
        houses = sum(tile.has(lot.frame.origin) for lot in layout.lots.values())
        apart = sum(tile.has(lot.frame.origin) for _, lot in layout.apart.values())
        closed = enclose(
            crew, Farmland(part, taken[within], outlook, seed), _wanted(houses, apart, int(layout.wishes.core))
        )
        closed |= urban[within]
        most = round(_FARMED * int((~closed & part.land.dry).sum()) / _FIELD)
        if most:
            sow(crew, Holdings(part, closed, outlook, seed, _FROM_A_STREET), most, streets)


def _tiles(shape: tuple[int, ...]) -> Iterator[Box]:
    cuts = [[size * n // parts for n in range(parts + 1)] for size in shape for parts in [max(1, round(size / _TILE))]]
    for a, b in product(*(range(len(each) - 1) for each in cuts)):
        yield Box(cuts[0][a], 0, cuts[1][b], cuts[0][a + 1] - 1, 0, cuts[1][b + 1] - 1)


def _wanted(houses: int, apart: int, core: int) -> Iterator[Wanted]:
    yield from [Wanted("garden", GARDEN, ((9, 8), (7, 7)), core)] * ((houses + 3) // 6)
    yield from [Wanted("shelter", Outbuilding, ((7, 8),), core)] * ((apart + 1) // 3)
    yield from [Wanted("pen", PEN, ((11, 11),), 2 * core)] * ((apart + 1) // 4)
