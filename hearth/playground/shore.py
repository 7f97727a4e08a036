"""A house at the water's edge. Raise the tide, and its footing and its way to the lane adapt, until none will do."""

from hearth import Scene
from hearth.components import Building, Lane, Plot, Terrain, Volume, Wilds
from hearth.environment import noise, ramp


def build(seed: int, tide: int = 1, storeys: int = 2, style: str | None = None) -> Scene:
    house = Building(style=style, main=Volume(ground=["hall", "kitchen"], upstairs=["bedroom"], storeys=storeys))
    scene = Scene(seed)
    scene.place("shore", Terrain(size=56, height=(ramp(z=0.26) - 8 + noise(14, 1.2)).clamp(-4, 4), water=tide))
    scene.place("lane", Lane([(0, 47), (55, 47)], paved=False))
    scene.place("house", Plot(house), (28, 0, 37))
    scene.place("wilds", Wilds())
    return scene
