"""Two towers on either side of a gorge, joined by a bridge between their upper storeys."""

from hearth import Scene, one_of, shared
from hearth.components import Bridge, Building, Lane, Plot, Terrain, Tower, UpperDoor, Wilds
from hearth.environment import curve, noise


def tower(facing_the_other: str) -> Building:
    return Building(
        palette=shared("palette", one_of("slate", "tile", "shingle")),
        shaft=Tower(ground=["guardroom"], upstairs=[one_of("study", "bedroom"), "lookout"], storeys=5, width=9),
        skyway=UpperDoor(side=facing_the_other, storey=2),
    )


def build(seed: int) -> Scene:
    scene = Scene(seed)
    river = curve([(42, -9), (40, 34), (38, 80)], 9) + noise(12, 1.5)
    scene.place("land", Terrain(size=(80, 72), height=(10 + noise(26, 2)).carve(river, bank=3), water=0))
    for name, x, side in (("west", 22, "right"), ("east", 58, "left")):
        scene.place(f"{name}_road", Lane([(x, 44), (x, 71)], paved=False))
        scene.place(name, Plot(tower(side)), (x, 0, 39))
    arch = Bridge("stone", height=0)  # with no piers
    scene.attach("bridge", arch, to="west/building:skyway", joins={"far": "east/building:skyway"})
    scene.place("wilds", Wilds(density=0.8))
    return scene
