"""A program for `hearth batch` that places one building on one piece of land, and checks what it dug.

Seeds 0-63 are the pairings in frozen.json. With --stress, any seed is the number of a pairing.
"""

import json

from freeze import FROZEN
from recipe import PROTECTED, STREET, bare_land, digest, pairing, street_level

from hearth import Region, Scene, programs
from hearth.blocks import tables
from hearth.components import KeepOut, Plot, Square


def build(seed: int, stress: bool = False) -> Scene:
    entry = {"number": seed} if stress else json.loads(FROZEN.read_text())[seed]
    case = pairing(entry["number"])
    if not stress and digest(case) != entry["digest"]:
        raise ValueError(f"pairing {entry['number']} is not the one that was frozen")
    scene = bare_land(case)
    door = case.door
    scene.place("protected", KeepOut(door.box(PROTECTED)))
    x, _, z = door.pos(STREET)
    scene.place("street", Square(3), (x, street_level(scene, door), z))
    before = scene.volume()
    building = getattr(programs, case.building).but(style=case.style)
    scene.place("plot", Plot(building), door, seed=case.building_seed)

    box = scene.bounds
    was = before.dense(box)
    now = scene.volume().dense(box)
    kinds = tables.block_ids()
    changed = kinds[was] != kinds[now]
    dug = Region.from_mask(changed & tables.collides()[was], box.low)
    if changed[Region.of(door.box(PROTECTED).layers(box.y0, box.y1)).mask(box)].any():
        raise AssertionError("a protected cell has changed")
    parts = [node.contract for node in scene.members("plot")]
    permitted = Region.of(*(permit.space for part in parts for permit in part.permits if permit.space))
    reported = sum(part.facts.get("measures", {}).get("dug", 0) for part in parts)
    if dug - permitted or len(dug) > reported:
        raise AssertionError(f"dug {len(dug)}, reported {reported}, and had no permit for {len(dug - permitted)}")
    return scene
