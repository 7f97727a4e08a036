"""Fishermen's huts on stilts, along a boardwalk over a shallow bay."""

from dataclasses import replace

from hearth import Scene, maybe, one_of
from hearth.components import Boardwalk, Building, Jetty, Lane, LeanTo, Plot, Purpose, Stilts, Terrain, Volume, Wilds
from hearth.environment import noise, ramp
from hearth.styles import STYLES

all_timber = replace(STYLES["nordic"], ground_walls={"boards": 1}, yards={"woodshed": 1, "none": 2}, chimneys=0)
gear = ("casks", "loom", "crate_pile", "provisions", "small_table", "chest")
net_loft = Purpose("net_loft", main=("crates",), pieces=gear, stock={"cod": 12, "fishing_rod": 1})
hut = Building(
    style=all_timber,
    main=one_of(Volume(ground=["kitchen", "bedroom"]), Volume(ground=[net_loft], attic=["bedroom"])),
    shed=maybe(LeanTo(side="back"), 0.4),
)
#: The column before each door, and the way that it faces.
HUTS = ((39, 42, "east"), (49, 46, "west"), (39, 66, "east"), (49, 71, "west"))


def build(seed: int) -> Scene:
    scene = Scene(seed)
    headlands = abs(ramp(x=1) - 44).mask(26, 46) * 26
    shore = (32 + headlands - ramp(z=1) + noise(18, 6)) * 0.25
    scene.place("bay", Terrain(size=(88, 100), height=shore.clamp(-3, 7) + 1, water=0))
    scene.place("boardwalk", Boardwalk([(44, 22), (44, 82)]), (0, 4, 0))
    scene.place("road", Lane([(44, 19), (41, 10), (34, 0)], paved=False))
    scene.attach("jetty", Jetty(), to="boardwalk:end")
    for number, (x, z, facing) in enumerate(HUTS, 1):
        scene.place(f"hut_{number}", Plot(hut, footings=[Stilts], villagers=True), (x, 0, z), facing)
    scene.place("wilds", Wilds())
    return scene
