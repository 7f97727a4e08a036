"""A program for `hearth batch`. Seeds 0-63 are the frozen pairings; with --stress, any seed is a pairing's number."""

import json

from freeze import FROZEN
from recipe import PROTECTED, STREET, bare_land, digest, pairing, street_level

from hearth import Region, Scene, programs
from hearth.components import KeepOut, Plot, Square


def build(seed: int, stress: bool = False) -> Scene:
    entry = {"number": seed} if stress else json.loads(FROZEN.read_text())[seed]
    case = pairing(entry["number"])
    if not stress and digest(case) != entry["digest"]:
        raise ValueError(f"pairing {entry['number']} is not the one that was frozen")
    scene, door = bare_land(case), case.door
    scene.place("protected", KeepOut(door.box(PROTECTED)))
    x, _, z = door.pos(STREET)
    scene.place("street", Square(3), (x, street_level(scene, door), z))
    before = scene.volume()
    building = getattr(programs, case.building).but(style=case.style)
    scene.place("plot", Plot(building), door, seed=case.building_seed)

    changed = Region.from_mask(before.dense(scene.bounds) != scene.volume().dense(scene.bounds), scene.bounds.low)
    parts = (node.contract.envelope for node in scene.members("plot"))
    for allowed in filter(None, parts):
        changed -= allowed.grown(1)  # neighbours' shapes follow a block
    protected = door.box(PROTECTED).layers(scene.bounds.y0, scene.bounds.y1)
    if changed or (before.dense(protected) != scene.volume().dense(protected)).any():
        raise AssertionError(f"a protected cell changed, or one outside every envelope: {changed}")
    return scene
