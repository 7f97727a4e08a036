"""Laying out a settlement's shelters, gardens, pens and fields on the ground that its houses have left."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from hearth.components.common.part_names import PartNamer
from hearth.components.farming.fields import CropField, Hayfield, Orchard
from hearth.components.farming.gardens_and_pens import Garden, Pen, parcel_box
from hearth.components.farming.outbuildings import Outbuilding
from hearth.components.settlement.plan.field_outlines import Holdings
from hearth.components.settlement.plan.garden_sites import Enclosures
from hearth.components.survey.view_direction import Outlook
from hearth.components.ways.footpath import Track
from hearth.components.ways.street_grading import Network
from hearth.geometry.keys import Mask
from hearth.kernel import Part, one_of

_WHEAT = partial(CropField, crop="wheat")
_ROWS = partial(CropField, crop=one_of("carrots", "potatoes", "beetroots"))
_FLOWERS = partial(CropField, crop="flowers")
_LONGEST_TRACK = 16
GARDEN = partial(Garden, gives_way=True)
PEN = partial(Pen, gives_way=True)


class Wanted(NamedTuple):
    name: str
    make: Callable[[int, int], Part]
    #: Widths and depths, best first; and how far from the centre it likes to be.
    sizes: Sequence[tuple[int, int]]
    ring: int
    tall: bool = False


class Farmland(NamedTuple):
    network: Network
    taken: Mask
    outlook: Outlook
    seed: int


def cultivate(crew: PartNamer, farmland: Farmland, buildings: int, streets: Sequence[str]) -> None:
    closed = enclose(crew, farmland, _wanted(buildings))
    holdings = Holdings(farmland.network, closed, farmland.outlook, farmland.seed)
    sow(crew, holdings, 3 + 2 * buildings // 3, streets)


def enclose(crew: PartNamer, farmland: Farmland, parcels: Iterable[Wanted]) -> Mask:
    """Gives the columns that are then closed to fields."""
    enclosures = Enclosures(*farmland)
    for wanted in parcels:
        for size in wanted.sizes:
            if gates := list(enclosures.gates(parcel_box(*size), wanted.ring, wanted.tall)):
                with crew.optional():
                    parcel = crew.build.place(crew.name(wanted.name), wanted.make(*size), among=gates)
                    gate, soil = (crew.site.overview.find(f"{parcel}:{port}") for port in ("gate", "soil"))
                    enclosures.take(gate.anchors[0], soil.anchors.bounds.grown(1))
                    break
    return enclosures.closed


def sow(crew: PartNamer, holdings: Holdings, most: int, streets: Sequence[str]) -> None:
    for gate in _fields(crew, holdings, most):
        _track(crew, gate, streets)


def _track(crew: PartNamer, gate: str, streets: Sequence[str]) -> None:
    """To the nearest street, where that takes little digging and no long way round."""
    find = crew.site.overview.find
    near = find(gate).anchors.bounds.grown(_LONGEST_TRACK, 4, 4)
    if street := next((each for each in streets if find(each).anchors & near), None):
        with crew.optional():
            crew.build.attach(crew.name("track"), Track(), gate, joins={"street": street})


def _fields(crew: PartNamer, holdings: Holdings, most: int) -> list[str]:
    """Gives their gates."""
    first, second = crew.site.random("husbandry").shuffled((Orchard, Hayfield))
    uses: tuple[Callable[..., Part], ...] = (_WHEAT, _ROWS, _WHEAT, _FLOWERS, first, _WHEAT, second)
    gates: list[str] = []
    for holding in holdings:
        with crew.optional():
            field = uses[len(gates) % len(uses)](outline=holding.outline, hedged=holding.hedged, gives_way=True)
            gates.append(f"{crew.place('field', field, holding.gate)}:gate")
            holdings.take(holding)
        if len(gates) == most:
            break
    return gates


def _wanted(buildings: int) -> Iterator[Wanted]:
    yield from [Wanted("shelter", Outbuilding, ((7, 8), (7, 7)), 24, tall=True)] * (1 + buildings // 3)
    yield from [Wanted("pen", PEN, ((11, 11), (9, 9)), 40)] * (1 + buildings // 8)
    yield from [Wanted("garden", GARDEN, ((9, 8), (7, 7)), 26)] * (1 + buildings // 5)
