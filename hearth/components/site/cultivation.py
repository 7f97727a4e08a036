"""Laying out a settlement's shelters, gardens, pens and fields on the ground that its houses have left."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from hearth.components.crew import Crew
from hearth.components.site.fields import CropField, Hayfield, Orchard
from hearth.components.site.outbuildings import Outbuilding
from hearth.components.site.parcels import Garden, Pen, parcel_box
from hearth.components.site.path import Track
from hearth.components.site.plan.enclosures import Enclosures
from hearth.components.site.plan.holdings import Holdings
from hearth.components.site.plan.village import Village
from hearth.geometry.keys import Mask
from hearth.kernel import Part, one_of

_WHEAT = partial(CropField, crop="wheat")
_ROWS = partial(CropField, crop=one_of("carrots", "potatoes", "beetroots"))
_FLOWERS = partial(CropField, crop="flowers")
_LONGEST_TRACK = 16


class _Wanted(NamedTuple):
    name: str
    make: Callable[[int, int], Part]
    #: Widths and depths, best first; and how far from the centre it likes to be.
    sizes: Sequence[tuple[int, int]]
    ring: int
    tall: bool = False


def cultivate(crew: Crew, village: Village, taken: Mask, streets: Sequence[str]) -> None:
    buildings = len(village.lots)
    enclosures = Enclosures(village.network, taken, village.outlook, village.seed)
    for wanted in _wanted(buildings):
        for size in wanted.sizes:
            if gates := list(enclosures.gates(box := parcel_box(*size), wanted.ring, wanted.tall)):
                with crew.optional():
                    parcel = crew.build.place(crew.name(wanted.name), wanted.make(*size), among=gates)
                    gate = crew.site.overview.find(f"{parcel}:gate")
                    enclosures.take(gate.frame(gate.anchors[0]), box)
                    break
    for field_gate in _fields(crew, village, enclosures.closed, 3 + 2 * buildings // 3):
        _track(crew, field_gate, streets)


def _track(crew: Crew, gate: str, streets: Sequence[str]) -> None:
    """To the nearest street, where that takes little digging and no long way round."""
    find = crew.site.overview.find
    near = find(gate).anchors.bounds.grown(_LONGEST_TRACK, 4, 4)
    if street := next((each for each in streets if find(each).anchors & near), None):
        with crew.optional():
            crew.build.attach(crew.name("track"), Track(), gate, joins={"street": street})


def _fields(crew: Crew, village: Village, closed: Mask, most: int) -> list[str]:
    """Gives their gates."""
    first, second = crew.site.random("husbandry").shuffled((Orchard, Hayfield))
    uses: tuple[Callable[..., Part], ...] = (_WHEAT, _ROWS, _WHEAT, _FLOWERS, first, _WHEAT, second)
    holdings, gates = Holdings(village.network, closed, village.outlook, village.seed), list[str]()
    for holding in holdings:
        with crew.optional():
            field = uses[len(gates) % len(uses)](outline=holding.outline, hedged=holding.hedged)
            gates.append(f"{crew.place('field', field, holding.gate)}:gate")
            holdings.take(holding)
        if len(gates) == most:
            break
    return gates


def _wanted(buildings: int) -> Iterator[_Wanted]:
    yield from [_Wanted("shelter", Outbuilding, ((7, 8), (7, 7)), 24, tall=True)] * (1 + buildings // 2)
    yield from [_Wanted("pen", Pen, ((11, 11), (9, 9)), 40)] * (1 + buildings // 8)
    yield from [_Wanted("garden", Garden, ((9, 8), (7, 7)), 26)] * (1 + buildings // 5)
