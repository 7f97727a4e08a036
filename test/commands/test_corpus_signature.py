import re
from copy import deepcopy
from random import Random

import pytest
from toys import group, toy

from hearth import Box, Contract, Frame, Offer, Port, Scene
from hearth.corpus import BadInput, signature
from hearth.geometry import SIDES
from hearth.persistence import export_scene, load_scene

INN = {
    "volumes": [
        {"kind": "main", "storeys": 2, "attic": True, "cellar": False, "roof": "gable", "of": None},
        {"kind": "wing", "storeys": 1, "attic": False, "cellar": False, "roof": "shed", "of": 0},
        {"kind": "tower", "storeys": 3, "attic": False, "cellar": False, "roof": "spire", "of": 0},
    ],
    "rooms": [
        {"purpose": "taproom", "volume": 0, "level": 0},
        {"purpose": "kitchen", "volume": 1, "level": 0},
        {"purpose": "bedroom", "volume": 0, "level": 1},
        {"purpose": "bedroom", "volume": 0, "level": 1},
    ],
    "ways": [[0, 1, "door"], [0, 2, "stairs"], [2, 3, "door"]],
    "entrance": 0,
}


def house(structure=None, type="building.toy", block="bricks", width=3, **facts):
    body = Box(0, 0, 0, width - 1, 0, 2)
    ports = [Port.at("foot", "base", body.moved(dy=-1)), Port.at("door", "entrance", (1, 0, 3))]
    facts |= {"structure": structure} if structure else {}
    return toy(Contract(ports=ports, facts=facts), type=type, **{block: body})


def alone(building, name="house", at=(0, 0, 0)):
    scene = Scene()
    scene.place(name, building, at)
    return signature(scene)


def shuffled(structure, random):
    volumes, rooms = (random.sample(range(len(structure[key])), len(structure[key])) for key in ("volumes", "rooms"))
    ways = [[*random.sample([rooms.index(a), rooms.index(b)], 2), way] for a, b, way in structure["ways"]]
    listed = [structure["volumes"][n] for n in volumes]
    return {
        "volumes": [{**each, "of": None if each["of"] is None else volumes.index(each["of"])} for each in listed],
        "rooms": [{**structure["rooms"][n], "volume": volumes.index(structure["rooms"][n]["volume"])} for n in rooms],
        "ways": random.sample(ways, len(ways)),
        "entrance": rooms.index(structure["entrance"]),
    }


def changed(*keys, to):
    structure = part = deepcopy(INN)
    for key in keys[:-1]:
        part = part[key]
    part[keys[-1]] = to
    return structure


def test_the_order_of_the_lists_does_not_count():
    (only,) = {alone(house(shuffled(INN, Random(seed)))) for seed in range(20)}
    assert only == alone(house(INN)) and re.fullmatch("[0-9a-f]{16}", only)


def test_nothing_but_the_structure_counts():
    other = house(changed("volumes", 0, "width", to=9), "building.other", "oak_planks", width=7, style="nordic")
    assert alone(other, "inn", Frame.at((40, 3, -9), "west", mirrored=True)) == alone(house(INN))


def test_every_part_of_the_structure_counts():
    variants = [
        INN,
        changed("volumes", 1, "kind", to="lean-to"),
        changed("volumes", 1, "storeys", to=2),
        changed("volumes", 1, "attic", to=True),
        changed("volumes", 1, "cellar", to=True),
        changed("volumes", 1, "roof", to="hip"),
        changed("volumes", 2, "of", to=1),
        changed("rooms", 1, "purpose", to="store"),
        changed("rooms", 3, "volume", to=2),
        changed("rooms", 3, "level", to=2),
        changed("ways", 0, to=[0, 1, "stairs"]),
        changed("ways", 0, to=[3, 1, "door"]),
        changed("entrance", to=1),
    ]
    assert len({alone(house(each)) for each in variants}) == len(variants)


def test_without_the_fact_only_the_type_counts():
    assert alone(house()) == alone(house(width=9, storeys=4)) != alone(house(type="building.barn"))


def test_a_malformed_structure_names_its_building():
    with pytest.raises(BadInput, match="`structure` of house"):
        alone(house(changed("ways", 0, to=[0, 9, "door"])))


def hamlet(places, frame=None, order=1):
    def compose(build):
        for number, (name, (x, z)) in enumerate(list(places.items())[::order]):
            build.place(f"house_{number}", house(type=f"building.{name}", width=4), (x, number, z))

    return alone(group(compose), "hamlet", frame or Frame())


def test_neighbours_are_the_same_however_the_scene_lies_even_with_ties():
    tied = {"a": (0, 0), "b": (8, 0), "c": (0, -7), "d": (-8, 0)}
    frames = [Frame.at((-31, 5, 1000), side, mirrored) for side in SIDES for mirrored in (False, True)]
    assert {hamlet(tied, frame, order) for frame in frames for order in (1, -1)} == {hamlet(tied)}
    assert hamlet(tied) != hamlet({**tied, "b": (9, 0)})


def test_who_is_nearest_counts_and_distance_does_not():
    row = hamlet({"a": (0, 0), "b": (6, 0), "c": (20, 0)})
    assert row == hamlet({"a": (0, 0), "b": (9, 2), "c": (60, -5)})
    assert row != hamlet({"b": (0, 0), "a": (6, 0), "c": (20, 0)})


def street(type="path.toy", needs=None, joins=None):
    ports = [Port.at("side", "street", (0, 0, 1))]
    return toy(Contract(ports=ports), Offer(needs=needs, joins=joins or {}), type=type)


def streets(second_joins, type="path.toy"):
    scene = Scene()
    scene.place("a", house(INN))
    scene.place("b", house(), (9, 0, 0))
    scene.place("square", street(), (5, 0, 9))
    lane = street(type, "entrance", {"street": "street"})
    scene.attach("lane_a", lane, "a", joins={"street": "square:side"})
    scene.attach("lane_b", lane, "b", joins={"street": f"{second_joins}:side"})
    return scene


def test_how_streets_join_counts_and_their_paving_and_lamps_do_not():
    star, lit = streets("square"), streets("square", "path.cobbled")
    lit.attach("lamp", toy(offer=Offer(needs="street"), type="light.toy", glowstone=(0, 0, 0)), "square")
    assert signature(star) == signature(lit) != signature(streets("lane_a"))


def test_a_plot_that_is_attached_to_a_street_counts_as_its_building():
    def fronting(host):
        scene = streets("square")
        plot = group(lambda build: build.place("house", house(), (0, 0, 40)), offer=Offer(needs="street"))
        scene.attach("plot", plot, host)
        return signature(scene)

    assert fronting("square") != fronting("lane_b")


def test_one_building_gives_its_signature_to_the_scene():
    scene = streets("square")
    scene.remove("b")
    assert signature(scene) == alone(house(INN))


def test_a_reloaded_scene_has_the_same_signature(tmp_path, village, exported):
    export_scene(scene := streets("lane_a"), tmp_path / "toy.litematic")
    assert signature(load_scene(tmp_path / "toy.litematic")) == signature(scene)
    assert signature(load_scene(exported)) == signature(village)
