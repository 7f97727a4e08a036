"""Laying out a settlement's shelters, gardens, pens and fields on the ground that its houses have left."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle, islice

from hearth.components.crew import Crew
from hearth.components.site.fields import CropField, Hayfield, Orchard
from hearth.components.site.outbuildings import Outbuilding
from hearth.components.site.parcels import Garden, Pen
from hearth.components.site.plan.enclosures import Enclosures
from hearth.components.site.plan.holdings import holdings
from hearth.components.site.plan.village import Village
from hearth.geometry.keys import Mask
from hearth.kernel import Part, one_of

#: How far from the centre shelters, gardens and pens like to be.
_SHELTERS, _GARDENS, _PENS = 24, 26, 40
_WHEAT = partial(CropField, crop="wheat")
_ROWS = partial(CropField, crop=one_of("carrots", "potatoes", "beetroots", "flowers"))


def cultivate(crew: Crew, village: Village, taken: Mask, buildings: int) -> None:
    enclosures = Enclosures(village.network, taken, village.outlook, village.seed)
    for name, make, sizes, ring in _wanted(buildings):
        for width, depth in sizes:
            if gates := list(enclosures.gates(width, depth, ring, tall=make is Outbuilding)):
                with crew.optional():
                    parcel = crew.build.place(crew.name(name), make(width, depth), among=gates)
                    gate = crew.site.overview.find(f"{parcel}:gate")
                    enclosures.take(gate.frame(gate.anchors[0]), width, depth)
                break
    _fields(crew, village, enclosures.closed, 2 + 2 * buildings // 3)


def _fields(crew: Crew, village: Village, closed: Mask, most: int) -> None:
    first, second = crew.site.random("husbandry").shuffled((Orchard, Hayfield))
    fields = islice(holdings(village.network, closed, village.outlook, village.seed), most)
    uses: tuple[Callable[..., Part], ...] = (_WHEAT, _ROWS, _WHEAT, first, _WHEAT, second)
    for (gate, outline, hedged), make in zip(fields, cycle(uses)):
        with crew.optional():
            crew.place("field", make(outline=outline, hedged=hedged), gate)


def _wanted(buildings: int) -> Iterator[tuple[str, Callable[[int, int], Part], Sequence[tuple[int, int]], int]]:
    yield from [("shelter", Outbuilding, ((7, 8), (7, 7)), _SHELTERS)] * (1 + buildings // 2)
    yield from [("pen", Pen, ((11, 11), (9, 9)), _PENS)] * (1 + buildings // 8)
    yield from [("garden", Garden, ((9, 8), (7, 7)), _GARDENS)] * (1 + buildings // 5)
