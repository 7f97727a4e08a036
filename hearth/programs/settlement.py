"""A village of three to six buildings, in a countryside of its own."""

from hearth import Scene, one_of, repeat
from hearth.components import LeanTo, Settlement, Wilds
from hearth.programs.chapel import chapel
from hearth.programs.countryside import countryside
from hearth.programs.dwelling import dwelling
from hearth.programs.farmstead import farmstead
from hearth.programs.inn import inn
from hearth.programs.shop import shop
from hearth.programs.smithy import smithy
from hearth.programs.watchtower import watchtower
from hearth.programs.windmill import windmill


def build(seed: int = 0, count: int | None = None, style: str | None = None, villagers: bool = True) -> Scene:
    """The default settlement, with 3 to 6 buildings in one style. The seed chooses whatever is not given."""
    if count is not None and not 3 <= count <= 6:
        raise ValueError(f"a settlement has 3 to 6 buildings, not {count}")
    # Only the landmark has a tower.
    landmark = one_of(*(each.but(style=style) for each in (chapel, windmill, watchtower)), weights=(3, 1, 1))
    tavern = inn.but(style=style, annex=one_of(None, LeanTo(ground=one_of("store", "stable"))))
    trade = one_of(*(each.but(style=style) for each in (smithy, shop, farmstead.but(granary=None))))
    homes = repeat(
        dwelling.but(style=style, turret=None), one_of(1, 2, 3, weights=(1, 3, 5)) if count is None else count - 3
    )
    scene = Scene(seed)
    scene.place("land", countryside(seed))
    scene.place("village", Settlement(landmark=landmark, inn=tavern, trade=trade, home=homes, villagers=villagers))
    scene.place("wilds", Wilds(style=style))
    return scene
