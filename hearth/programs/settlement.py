"""A village of three to six houses on uneven land."""

from hearth.components import Building, Meadow, Pool, Settlement, Terrain, Tree
from hearth.environment import noise, ramp
from hearth.kernel import between, maybe, one_of, repeat, scatter
from hearth.scene import Scene

inn = Building(ground=["hall", "kitchen"], upstairs=repeat("bedroom", between(2, 3)))

dwelling = one_of(
    Building(ground=["hall", "bedroom"]),
    Building(ground=[one_of("hall", "kitchen")], upstairs=["bedroom"]),
    Building(ground=["kitchen", "bedroom"], upstairs=maybe(["bedroom"])),
)


def build(seed: int = 0, count: int | None = None) -> Scene:
    """The default settlement, with `count` buildings or as many as the seed chooses."""
    if count is not None and not 3 <= count <= 6:
        raise ValueError(f"a settlement has 3 to 6 buildings, not {count}")
    scene = Scene(seed)
    scene.place("land", Terrain(size=88, height=noise(scale=40, amplitude=8) + ramp(x=0.08), water=0))
    scene.place("village", Settlement(inn=inn, home=repeat(dwelling, between(2, 5) if count is None else count - 1)))
    scene.place("ponds", scatter(Pool(), 1))
    scene.place("wood", scatter(Tree(), between(24, 36), minimum=8, spacing=6, prefer=noise(24, 2) + 0.2))
    scene.place("meadow", Meadow())
    return scene
