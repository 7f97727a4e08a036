"""A walled monastery on a hilltop, with its church, dormitory and refectory round a cloister."""

from functools import partial

from hearth import Scene, repeat
from hearth.components import Arcade, Building, Garden, Lane, Plot, Rampart, Terrain, Tower, Volume, Well, Wilds
from hearth.environment import disc, noise

PALETTE = "whitewash"
along_the_walk = partial(Volume, width=9, length=21, gable_to_street=False)
church = Building(
    nave=along_the_walk(ground=["chapel"], width=11, length=25, roof="gable"),
    tower=Tower(upstairs=["belfry"], storeys=5, side="left"),
    window="arched",
)
dormitory = Building(main=along_the_walk(ground=["library", "study"], upstairs=repeat("bedroom", 3)))
refectory = Building(main=along_the_walk(ground=["hall", "kitchen", "bakery"]))
#: Each with the column before its door, and the way that it faces.
BUILDINGS = {
    "church": (church, (52, 35), "south"),
    "dormitory": (dormitory, (36, 58), "east"),
    "refectory": (refectory, (68, 58), "west"),
}


def build(seed: int) -> Scene:
    scene = Scene(seed)
    top = disc((52, 48), 46)
    scene.place("hill", Terrain(size=(104, 112), height=top.mask(28, 0) * 8 + noise(20, 3) * top.mask(-4, 8)))
    cloister = Arcade([(40, 40), (64, 40), (64, 68), (40, 68), (40, 40)], palette=PALETTE)
    scene.place("cloister", cloister, (0, 9, 0))
    scene.place("well", Well(), (52, 9, 54))
    scene.place("road", Lane([(52, 71), (52, 92), (44, 111)], palette=PALETTE))
    for name, (building, (x, z), facing) in BUILDINGS.items():
        scene.place(name, Plot(building.but(palette=PALETTE), villagers=True), (x, 0, z), facing)
    scene.place("herbs", Garden(11, 7), (62, 9, 76), "north")
    scene.place("wall", Rampart([(13, 9), (91, 9), (91, 87), (13, 87), (13, 9)], palette=PALETTE))
    scene.place("wilds", Wilds(density=0.6))
    return scene
