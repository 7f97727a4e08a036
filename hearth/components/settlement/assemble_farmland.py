"""Places a settlement's shelters, gardens, pens and fields on the ground that its houses have left."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from hearth.components.common.part_names import PartNamer
from hearth.components.farming.fields import CropField, Hayfield, Orchard
from hearth.components.farming.gardens_and_pens import Garden, Pen
from hearth.components.farming.outbuildings import Outbuilding
from hearth.components.farming.parcel import parcel_box
from hearth.components.settlement.plan.field_outlines import FieldSites
from hearth.components.settlement.plan.garden_sites import GardenSites
from hearth.components.survey.view_direction import Outlook
from hearth.components.ways.footpath import Track
from hearth.components.ways.street_grading import Network
from hearth.geometry.keys import Mask
from hearth.kernel import Part, one_of

_WHEAT = partial(CropField, crop="wheat")
_VEGETABLES = partial(CropField, crop=one_of("carrots", "potatoes", "beetroots"))
_FLOWERS = partial(CropField, crop="flowers")
_LONGEST_TRACK = 16  # columns from a field's gate to a street
GARDEN = partial(Garden, gives_way=True)
PEN = partial(Pen, gives_way=True)


class ParcelSpec(NamedTuple):
    """A kind of garden, pen or shelter that a settlement should have, if there is space."""

    name: str
    #: Makes the component from a width and a depth.
    make: Callable[[int, int], Part]
    #: The widths and depths to try, in order.
    sizes: Sequence[tuple[int, int]]
    number: int
    #: Its preferred distance from the centre, in columns.
    from_centre: int
    #: Whether it would block the view from the centre.
    tall: bool = False


class Farmland(NamedTuple):
    """The streets of the ground to be farmed, and the columns there that are already taken."""

    network: Network
    taken: Mask
    outlook: Outlook
    seed: int


def place_farmland(namer: PartNamer, farmland: Farmland, buildings: int, streets: Sequence[str]) -> None:
    """Place as many parcels and fields as suit a village of so many buildings."""
    parcels = [
        ParcelSpec("shelter", Outbuilding, ((7, 8), (7, 7)), number=1 + buildings // 3, from_centre=24, tall=True),
        ParcelSpec("pen", PEN, ((11, 11), (9, 9)), number=1 + buildings // 8, from_centre=40),
        ParcelSpec("garden", GARDEN, ((9, 8), (7, 7)), number=1 + buildings // 5, from_centre=26),
    ]
    closed = place_parcels(namer, farmland, parcels)
    field_sites = FieldSites(farmland.network, closed, farmland.outlook, farmland.seed)
    place_fields(namer, field_sites, 3 + 2 * buildings // 3, streets)


def place_parcels(namer: PartNamer, farmland: Farmland, parcels: Iterable[ParcelSpec]) -> Mask:
    """Place the parcels that fit, and return the columns that are then closed to fields."""
    sites = GardenSites(farmland.network, farmland.taken, farmland.outlook, farmland.seed)
    for spec in parcels:
        for _ in range(spec.number):
            _place_parcel(namer, sites, spec)
    return sites.closed


def _place_parcel(namer: PartNamer, sites: GardenSites, spec: ParcelSpec) -> None:
    """Place one parcel in the first of its sizes that fits, if any does."""
    for size in spec.sizes:
        if gates := list(sites.gates(parcel_box(*size), spec.from_centre, spec.tall)):
            with namer.optional():
                parcel = namer.build.place(namer.name(spec.name), spec.make(*size), among=gates)
                gate, soil = (namer.site.overview.find(f"{parcel}:{port}") for port in ("gate", "soil"))
                sites.take(gate.anchors[0], soil.anchors.bounds.grown(1))
                return


def place_fields(namer: PartNamer, field_sites: FieldSites, most: int, streets: Sequence[str]) -> None:
    """Place up to `most` fields on the best sites, and then a track from each gate to a street."""
    first, second = namer.site.random("husbandry").shuffled((Orchard, Hayfield))
    kinds: tuple[Callable[..., Part], ...] = (_WHEAT, _VEGETABLES, _WHEAT, _FLOWERS, first, _WHEAT, second)
    gates: list[str] = []
    for field_site in field_sites:
        with namer.optional():
            make = kinds[len(gates) % len(kinds)]
            field = make(outline=field_site.outline, hedged=field_site.hedged, gives_way=True)
            gates.append(f"{namer.place('field', field, field_site.gate)}:gate")
            field_sites.take(field_site)
        if len(gates) == most:
            break
    for gate in gates:
        _place_track(namer, gate, streets)


def _place_track(namer: PartNamer, gate: str, streets: Sequence[str]) -> None:
    """Join a gate to a street nearby, unless that takes much digging or a long way round."""
    find = namer.site.overview.find
    near = find(gate).anchors.bounds.grown(_LONGEST_TRACK, up=4, down=4)
    if street := next((each for each in streets if find(each).anchors & near), None):
        with namer.optional():
            namer.build.attach(namer.name("track"), Track(), gate, joins={"street": street})
