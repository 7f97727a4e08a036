"""Places gardens between the houses of a town, and fields round it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from hearth.components.common.part_names import PartNamer
from hearth.components.farming.outbuildings import Outbuilding
from hearth.components.settlement.assemble_farmland import (
    GARDEN,
    PEN,
    Farmland,
    ParcelSpec,
    place_fields,
    place_parcels,
)
from hearth.components.settlement.plan.field_outlines import FieldSites
from hearth.components.survey.ground_maps import columns_of
from hearth.components.survey.view_direction import Outlook
from hearth.components.town.plan.town_plan import TownPlan
from hearth.components.ways.street_grading import Network
from hearth.geometry import Box
from hearth.geometry.keys import Mask

#: In columns: the land is worked in tiles of about this side, so that the time grows only with their number.
_TILE_SIDE = 96
_FIELDS_FROM_STREET = 48  # columns, at most
_FARMED_SHARE = 0.3  # of the open ground
_FIELD_AREA = 450  # columns, on average


def place_outskirts(namer: PartNamer, plan: TownPlan, network: Network, taken: Mask, streets: Sequence[str]) -> None:
    seed = namer.site.random("fields").seed
    x, z = plan.market.centre
    view = Outlook.of(plan.land, (x, z)).view
    urban = plan.urban
    for tile in _tiles(plan.land.shape):
        window = network.window(tile)
        if not window.mask.any():
            continue
        within = columns_of(tile)
        outlook = Outlook((x - tile.x0, z - tile.z0), view)
        closed = place_parcels(namer, Farmland(window, taken[within], outlook, seed), _parcels_in(tile, plan))
        closed |= urban[within]
        fields = round(_FARMED_SHARE * int((~closed & window.land.dry).sum()) / _FIELD_AREA)
        if fields:
            place_fields(namer, FieldSites(window, closed, outlook, seed, _FIELDS_FROM_STREET), fields, streets)


def _tiles(shape: tuple[int, ...]) -> Iterator[Box]:
    for (west, east), (north, south) in product(pairwise(_cuts(shape[0])), pairwise(_cuts(shape[1]))):
        yield Box(west, 0, north, east - 1, 0, south - 1)


def _cuts(length: int) -> list[int]:
    """Return the places, from 0 to `length`, that divide it into nearly equal tiles."""
    tiles = max(1, round(length / _TILE_SIDE))
    return [length * n // tiles for n in range(tiles + 1)]


def _parcels_in(tile: Box, plan: TownPlan) -> list[ParcelSpec]:
    """Return the gardens, shelters and pens that go with the buildings in one tile."""
    houses = sum(tile.has(lot.frame.origin) for lot in plan.lots.values())
    free_standing = sum(tile.has(lot.frame.origin) for _, lot in plan.free_standing.values())
    radius = int(plan.spec.inner_radius)
    return [
        ParcelSpec("garden", GARDEN, ((9, 8), (7, 7)), number=(houses + 3) // 6, from_centre=radius),
        ParcelSpec("shelter", Outbuilding, ((7, 8),), number=(free_standing + 1) // 3, from_centre=radius),
        ParcelSpec("pen", PEN, ((11, 11),), number=(free_standing + 1) // 4, from_centre=2 * radius),
    ]
