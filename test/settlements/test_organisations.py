"""Each organisation of a village is told from its streets and doors, and not from its label."""

from functools import cache

import numpy as np
import pytest
from building_support import of_kind

from hearth import Scene, repeat
from hearth.components import Building, Settlement, Terrain, Volume
from hearth.environment import curve, noise, ramp

SIDE = 96
HUT = Building(style="half-timbered", main=Volume(ground=["hall", "bedroom"]))
PLAIN = Terrain(SIDE, 3 + noise(30, 1.5), floor=-9)
RIVER = Terrain(SIDE, (2 + noise(30, 1)).carve(curve([(-9, 66), (105, 66)], 10)), water=0)
SLOPE = Terrain(SIDE, ramp(z=0.22))
LANDS = {"green": PLAIN, "street": PLAIN, "waterfront": RIVER, "hillside": SLOPE}


@cache
def village(organisation):
    scene = Scene(0)
    scene.place("land", LANDS[organisation])
    scene.place("village", Settlement(home=repeat(HUT, 4), organisation=organisation, fields=False))
    assert scene.validate().ok
    return scene


def street_cells(scene):
    """Where a player stands on the streets."""
    streets = (node for node in scene.nodes.values() if node.type == "path.street")
    return np.array([cell for node in streets for cell in scene.ports(node.id)["way"].anchors])


def doors(scene):
    return np.array([scene.ports(node.id)["entrance"].anchors[0] for node in of_kind(scene, "building")])


def enclosed_by_streets(scene):
    """The columns from which every way to the edge crosses a street."""
    paved = {(x, z) for x, _, z in scene.cells("village/street", descendants=True)}
    inside = {(x, z) for x in range(SIDE) for z in range(SIDE)} - paved
    front = {(x, z) for x, z in inside if {x, z} & {0, SIDE - 1}}
    while front:
        inside -= front
        front = {(x + dx, z + dz) for x, z in front for dx, dz in ((1, 0), (-1, 0), (0, 1), (0, -1))} & inside
    return inside


@pytest.mark.parametrize("organisation", LANDS)
def test_a_road_leads_to_the_edge(organisation):
    columns = street_cells(village(organisation))[:, ::2]
    assert columns.min() <= 1 or columns.max() >= SIDE - 2


def test_a_green_is_grass_inside_a_ring_of_street_with_the_houses_outside():
    scene = village("green")
    inside = enclosed_by_streets(scene)
    grass = {(x, z) for x, z in inside for y in range(8) if scene.at(x, y, z).state.name == "grass_block"}
    assert len(grass) > 50 and len(grass) > len(inside) / 2
    middle = np.mean(sorted(inside), axis=0)
    offsets = doors(scene)[:, ::2] - middle
    assert not inside & {(x, z) for x, _, z in doors(scene).tolist()}
    on_the_ring = offsets[np.abs(offsets).max(axis=1) < 18]
    assert len({(x > 0, z > 0) for x, z in on_the_ring.tolist()}) >= 3


def test_a_street_village_is_one_line_with_doors_on_both_sides():
    scene = village("street")
    assert len(enclosed_by_streets(scene)) < 20
    columns, door_columns = street_cells(scene)[:, ::2], doors(scene)[:, ::2]
    near = columns[np.abs(columns - door_columns.mean(axis=0)).max(axis=1) < 22]
    _, (length, width), (_, across) = np.linalg.svd(near - near.mean(axis=0), full_matrices=False)
    assert length > 2 * width
    asides = (door_columns - near.mean(axis=0)) @ across
    assert asides.min() < 0 < asides.max() and np.abs(asides).max() < 16


def test_a_waterfront_has_its_street_along_the_shore_and_its_houses_behind():
    scene = village("waterfront")
    water = {(x, z) for x, y, z in scene.cells("land/water") if y == 0}
    quay = {x for x, _, z in street_cells(scene).tolist() if (x, z + 6) in water}
    assert len(quay) >= 30
    facing_the_water = [
        node for node in of_kind(scene, "building") if scene.ports(node.id)["entrance"].facing == "south"
    ]
    assert len(facing_the_water) >= 2


def test_a_hillside_village_climbs_its_hill():
    scene = village("hillside")
    door_cells, cells = doors(scene), street_cells(scene)
    assert np.ptp(door_cells[:, 1]) >= 4
    # A door stands a few blocks back from its street.
    among_houses = cells[(cells[:, 2] >= door_cells[:, 2].min() - 3) & (cells[:, 2] <= door_cells[:, 2].max() + 3)]
    assert np.ptp(among_houses[:, 1]) >= 4
