"""A walled monastery on a hilltop, with its church and ranges round a cloister."""

from hearth import Scene, repeat
from hearth.components import Arcade, Building, Garden, Lane, Plot, Rampart, Terrain, Tower, Volume, Well, Wilds
from hearth.environment import disc, noise

PALETTE = "whitewash"
church = Building(
    nave=Volume(ground=["chapel"], width=11, length=25, roof="gable"),
    tower=Tower(upstairs=["belfry"], storeys=5, side="left"),
    window="arched",
)
dormitory = Building(main=Volume(ground=["library", "study"], upstairs=repeat("bedroom", 3), width=9, length=21))
refectory = Building(main=Volume(ground=["hall", "kitchen", "bakery"], width=9, length=21))
RANGES = {
    "church": (church, (52, 36), "south"),
    "dormitory": (dormitory, (36, 56), "east"),
    "refectory": (refectory, (68, 56), "west"),
}


def build(seed: int) -> Scene:
    scene = Scene(seed)
    top = disc((52, 46), 46)
    scene.place("hill", Terrain(size=(104, 112), height=top.mask(28, 0) * 8 + noise(20, 3) * top.mask(-4, 8)))
    scene.place("cloister", Arcade([(40, 40), (64, 40), (64, 68), (40, 68), (40, 40)], PALETTE), (0, 9, 0))
    scene.place("well", Well(), (52, 9, 54))
    scene.place("road", Lane([(52, 71), (52, 92), (44, 111)], PALETTE))
    for name, (building, (x, z), facing) in RANGES.items():
        scene.place(name, Plot(building.but(palette=PALETTE), villagers=True), (x, 0, z), facing)
    scene.place("herbs", Garden(11, 7), (40, 9, 72), "north")
    scene.place("wall", Rampart([(10, 5), (94, 5), (94, 83), (10, 83), (10, 5)], PALETTE))
    scene.place("wilds", Wilds(density=0.6))
    return scene
