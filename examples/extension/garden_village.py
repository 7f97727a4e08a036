"""A village in an outside package's style, with its window, roof, footing, flower stands and validator."""

from hearth_garden import FOLLY, FlowerStand, Gabions, StainedWindow, ripe

from hearth import Scene, repeat, scatter
from hearth.components import Building, Lane, Plot, Settlement, Terrain, Tower
from hearth.environment import noise, ramp


def build(seed: int) -> Scene:
    scene = Scene(seed, rules=[ripe])
    bank = ramp(z=0.2).clamp(0, 6)
    scene.place("land", Terrain(size=(96, 128), height=bank + noise(scale=40, amplitude=2)))
    scene.place("drive", Lane([(0, 27), (22, 27)]))
    scene.place("folly", Plot(Building(style=FOLLY, tower=Tower(upstairs=["study"])), footings=[Gabions]), (16, 0, 22))
    scene.place("village", Settlement(home=repeat(Building(style=FOLLY, window=StainedWindow()), 3)))
    scene.place("stands", scatter(FlowerStand(), 6, minimum=3, spacing=8))
    return scene
