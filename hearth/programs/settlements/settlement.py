"""A village of three to six buildings, in a countryside of its own."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hearth import Scene, maybe, one_of, repeat
from hearth.components import LeanTo, Prefab, SavedLand, Settlement, Volume, Wilds, Wing
from hearth.programs import chapel, countryside, dwelling, farmstead, inn, shop, smithy, watchtower, windmill

_COTTAGES = Volume(ground=["hall", "bedroom"]), Volume(ground=["hall"], attic=["bedroom"])
_ALEHOUSE = Volume(ground=["taproom", "kitchen"], upstairs=["bedroom", "bedroom"])
#: The weight of a small fallback. It is seldom drawn, but on cramped land a settlement takes its smallest choice.
_SELDOM = 0.001
_LAND = 144  # columns each way
#: In columns. The land grows for a prefab that is wider.
_WIDEST_ON_THAT_LAND = 32


def build(
    seed: int = 0,
    count: int | None = None,
    style: str | None = None,
    villagers: bool = True,
    terrain: SavedLand | None = None,
    landform: str | None = None,
    age: str | None = None,
    prefab: Sequence[Path] = (),
) -> Scene:
    """The default settlement, with 3 to 6 buildings in one style. The seed chooses whatever is not given.

    Each file in `prefab` stands in it as a further building.
    """
    if count is not None and not 3 <= count <= 6:
        raise ValueError(f"a settlement has 3 to 6 buildings, not {count}")
    if terrain and landform:
        raise ValueError("a landform cannot be chosen for land that comes from a file")
    style = style or (terrain.style if terrain else None)
    # Only the landmark has a tower, and most homes are low, so that it stands out.
    lookout = watchtower.but(barracks=None, shed=None, armoury=None)
    landmarks = (each.but(style=style) for each in (chapel, windmill, watchtower, lookout))
    landmark = one_of(*landmarks, weights=(4, 1, 1, _SELDOM))
    full_inn = inn.but(style=style, annex=None, wing=maybe(Wing(ground=one_of("hall", "stable")), 0.6))
    tavern = one_of(full_inn, full_inn.but(main=_ALEHOUSE, wing=None, benches=None), weights=(1, _SELDOM))
    trades = smithy, shop, farmstead.but(granary=None, barn=None), shop.but(wing=None, shed=None, wares=None)
    trade = one_of(*(each.but(style=style) for each in trades), weights=(1, 1, 1, _SELDOM))
    house = dwelling.but(style=style, turret=None, shed=None)
    cottage = house.but(main=one_of(*_COTTAGES), wing=None, shed=maybe(LeanTo(), 0.5))
    home = one_of(cottage, house, weights=(3, 1))
    homes = repeat(home, one_of(0, 1, 2, 3, weights=(_SELDOM, 1, 2, 7)) if count is None else count - 3)
    prefabs: dict[str, Any] = {f"prefab_{number}": Prefab(file) for number, file in enumerate(prefab, 1)}
    village = Settlement(
        landmark=landmark, inn=tavern, trade=trade, home=homes, villagers=villagers, age=age, **prefabs
    )
    scene = Scene(seed)
    widest = max((max(each.size[::2]) for each in prefabs.values()), default=0)
    size = _LAND + 2 * max(0, widest - _WIDEST_ON_THAT_LAND)
    scene.place("land", terrain or countryside(seed, size, landform))
    scene.place("village", village)
    if terrain is None:
        scene.place("wilds", Wilds())
    return scene
