"""A village of three to six buildings, in a countryside of its own."""

from hearth import Scene, maybe, one_of, repeat
from hearth.components import LeanTo, SavedLand, Settlement, Volume, Wilds, Wing
from hearth.programs.chapel import chapel
from hearth.programs.countryside import countryside
from hearth.programs.dwelling import dwelling
from hearth.programs.farmstead import farmstead
from hearth.programs.inn import inn
from hearth.programs.shop import shop
from hearth.programs.smithy import smithy
from hearth.programs.watchtower import watchtower
from hearth.programs.windmill import windmill

_COTTAGES = Volume(ground=["hall", "bedroom"]), Volume(ground=["hall"], attic=["bedroom"])


def build(
    seed: int = 0,
    count: int | None = None,
    style: str | None = None,
    villagers: bool = True,
    terrain: SavedLand | None = None,
    landform: str | None = None,
) -> Scene:
    """The default settlement, with 3 to 6 buildings in one style. The seed chooses whatever is not given."""
    if count is not None and not 3 <= count <= 6:
        raise ValueError(f"a settlement has 3 to 6 buildings, not {count}")
    if terrain and landform:
        raise ValueError("a landform cannot be chosen for land that comes from a file")
    style = style or (terrain.style if terrain else None)
    # Only the landmark has a tower, and most homes are low, so that it stands out.
    landmark = one_of(*(each.but(style=style) for each in (chapel, windmill, watchtower)), weights=(4, 1, 1))
    tavern = inn.but(style=style, annex=None, wing=maybe(Wing(ground=one_of("hall", "stable")), 0.6))
    trade = one_of(*(each.but(style=style) for each in (smithy, shop, farmstead.but(granary=None, barn=None))))
    house = dwelling.but(style=style, turret=None, shed=None)
    cottage = house.but(main=one_of(*_COTTAGES), wing=None, shed=maybe(LeanTo(), 0.5))
    home = one_of(cottage, house, weights=(3, 1))
    # No homes at all is for land that has room for none.
    homes = repeat(home, one_of(0, 1, 2, 3, weights=(1, 100, 200, 700)) if count is None else count - 3)
    scene = Scene(seed)
    scene.place("land", terrain or countryside(seed, landform=landform))
    scene.place("village", Settlement(landmark=landmark, inn=tavern, trade=trade, home=homes, villagers=villagers))
    if terrain is None:
        scene.place("wilds", Wilds())
    return scene
