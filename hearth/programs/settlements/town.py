"""A market town of seven buildings or more, on a river."""

from collections.abc import Sequence
from math import isqrt
from pathlib import Path

from hearth import Scene, maybe, one_of, repeat
from hearth.components import Building, Porch, Prefab, SavedLand, Tower, Town, Volume, Wilds, bell, hanging_sign, hoist
from hearth.programs import chapel, dwelling, farmstead, inn, smithy, vale, watchtower, windmill

#: In buildings.
MOST = 500

_gable_first = one_of(True, False, weights=(3, 2))
_house = Building(
    main=Volume(ground=["hall"], upstairs=["bedroom"], gable_to_street=_gable_first),
    cover=Porch(one_of("canopy", "porch", weights=(5, 1))),
)
_tall = _house.but(
    main=Volume(ground=["kitchen"], upstairs=["hall", "bedroom"], storeys=3, gable_to_street=_gable_first)
)
_low = _house.but(main=Volume(ground=["hall"], attic=["bedroom"], gable_to_street=_gable_first))
_trades = {"shop": ("Draper", "Chandler", "Grocer"), "bakery": ("Baker",), "workshop": ("Cooper", "Cobbler")}
_shops = [
    _house.but(
        main=one_of(
            Volume(ground=[trade], upstairs=["hall", "bedroom"], storeys=3, gable_to_street=_gable_first),
            Volume(ground=[trade], upstairs=["bedroom"], gable_to_street=_gable_first),
        ),
        sign=hanging_sign(one_of(*signs)),
        hoist=maybe(hoist(), 0.2),
    )
    for trade, signs in _trades.items()
]
_large_church = chapel.but(
    nave=Volume(ground=["chapel"], width=13, length=25, gable_to_street=True),
    tower=Tower(upstairs=["study", "belfry"], storeys=5, width=9, side=one_of("left", "right")),
)
_hall = Building(
    main=Volume(ground=["hall", "guardroom"], upstairs=["library", "study"]),
    porch=Porch("balcony"),
    bell=bell(),
)


def build(
    seed: int = 0,
    count: int = 20,
    style: str | None = None,
    wall: bool = False,
    villagers: bool = True,
    terrain: SavedLand | None = None,
    age: str | None = None,
    prefab: Sequence[Path] = (),
) -> Scene:
    """A town of 7 to 500 buildings in one style. The seed chooses whatever is not given.

    Each file in `prefab` stands in it as a further building.
    """
    if not 7 <= count <= MOST:
        raise ValueError(f"a town has 7 to {MOST} buildings, not {count}")
    style = style or (terrain.style if terrain else None)

    def some(number: int, *buildings: Building) -> object:
        return repeat(one_of(*(each.but(style=style) for each in buildings)), number)

    halls = 1 if count >= 14 else 0
    inns = 1 + count // 100
    chapels = count // 80
    mills = (count + 40) // 60
    farms = count // 35
    detached = count // 7
    shops = count // 4
    homes = count - 1 - halls - inns - chapels - mills - farms - detached - shops
    home = dwelling.but(turret=None, shed=None)
    cottage = home.but(main=Volume(ground=["hall"], attic=["bedroom"]), wing=None)
    prefabs = {f"prefab_{number}": Prefab(file) for number, file in enumerate(prefab, 1)}
    town = Town(
        landmarks={
            "church": (_large_church if count >= 30 else chapel).but(style=style),
            **prefabs,
            "hall": _hall.but(style=style) if halls else None,
            "inn": some(inns, inn.but(annex=None, wing=None)),
            "chapel": some(chapels, chapel.but(transept=None), watchtower),
        },
        terraced={
            "shop": some(shops, *_shops),
            "house": some(homes // 2, _house, _tall),
            "cottage": some(homes - homes // 2, _house, _low),
        },
        detached={"home": some(detached, home, cottage, cottage, cottage, smithy.but(wing=None))},
        outlying={"mill": some(mills, windmill), "farm": some(farms, farmstead.but(granary=None))},
        wall=wall,
        villagers=villagers,
        age=age,
    )
    scene = Scene(seed)
    # A prefab takes the land of one building for each 100 columns that it covers.
    lots = count + sum(each.size[0] * each.size[2] // 100 + 1 for each in prefabs.values())
    scene.place("land", terrain or vale(seed, 90 + isqrt(570 * lots) + (30 if wall else 0)))
    scene.place("town", town)
    if terrain is None:
        scene.place("wilds", Wilds())
    return scene
