"""A village with an outside package's window in its houses, and its flower stands on the green."""

from hearth_garden import FlowerStand, StainedWindow

from hearth import Scene, repeat, scatter
from hearth.components import Building, Settlement, Terrain
from hearth.environment import noise


def build(seed: int) -> Scene:
    scene = Scene(seed)
    scene.place("land", Terrain(size=96, height=noise(scale=40, amplitude=4)))
    scene.place("village", Settlement(home=repeat(Building(window=StainedWindow()), 3)))
    scene.place("stands", scatter(FlowerStand(), 6, minimum=3, spacing=8))
    return scene
