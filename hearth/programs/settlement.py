"""A village of three to six houses on uneven land."""

from hearth import Scene, between, one_of, repeat, scatter
from hearth.components import Meadow, Pool, Settlement, Terrain, Tree
from hearth.environment import noise, ramp
from hearth.programs.chapel import chapel
from hearth.programs.dwelling import dwelling
from hearth.programs.farmstead import farmstead
from hearth.programs.inn import inn
from hearth.programs.shop import shop
from hearth.programs.smithy import smithy
from hearth.programs.watchtower import watchtower


def build(seed: int = 0, count: int | None = None, style: str | None = None) -> Scene:
    """The default settlement, with 3 to 6 buildings in one style. The seed chooses whatever is not given."""
    if count is not None and not 3 <= count <= 6:
        raise ValueError(f"a settlement has 3 to 6 buildings, not {count}")
    trade = one_of(*(each.but(style=style) for each in (smithy, shop, chapel, farmstead, watchtower)))
    homes = repeat(dwelling.but(style=style), between(1, 4) if count is None else count - 2)
    scene = Scene(seed)
    scene.place("land", Terrain(size=128, height=noise(scale=48, amplitude=7) + ramp(x=0.06), water=0))
    scene.place("village", Settlement(inn=inn.but(style=style), trade=trade, home=homes))
    scene.place("ponds", scatter(Pool(), 1))
    scene.place("wood", scatter(Tree(), between(30, 44), minimum=8, spacing=6, prefer=noise(24, 2) + 0.2))
    scene.place("meadow", Meadow())
    return scene
