import pytest

from hearth import Scene
from hearth.components import Building, Volume, Wall, WideWindow, Wing
from hearth.programs import settlement_scene


def of_kind(scene, kind):
    return [node for node in scene.nodes.values() if node.kind == kind]


def glass_of(scene, window):
    return next(cell for cell in scene.cells(window.id) if window.frame.inverse().pos(cell)[2] == 0)


def test_glass_knows_its_window_wall_building_plot_and_settlement(village):
    for window in of_kind(village, "window"):
        found = village.at(*glass_of(village, window))
        above = ["dormer", "roof"] * ("dormer" in window.id)
        assert [node.kind for node in found.chain] == ["window", "wall", *above, "building", "plot", "settlement"]
        assert found.instance == found.operation.component == window.id
        assert ("attached_to", found.chain[1].id) in {(link.kind, link.id) for link in found.related}
        assert found.pos in village.cells(found.chain[2].id, descendants=True)


def test_two_windows_of_the_same_glass_are_two_instances():
    scene = Scene()
    scene.place("wall", Wall())
    left, right = (scene.attach(name, WideWindow(), "wall", (x, 0)) for name, x in (("left", 2), ("right", 6)))
    assert scene.blocks[2, 1, 0] is scene.blocks[6, 1, 0]
    assert (scene.at(2, 1, 0).instance, scene.at(6, 1, 0).instance) == (left, right)
    assert [node.id for node in scene.at(2, 1, 0).chain] == ["left", "wall"]
    scene.remove(left)
    assert scene.at(2, 1, 0).instance == "wall" and (2, 1, 0) in scene.cells("wall")
    with pytest.raises(KeyError):
        scene.cells(left)


def test_every_block_has_one_owner_and_cells_are_exact(village):
    total = 0
    for node in village.nodes.values():
        cells = village.cells(node.id)
        sample = [village.at(*cells[n]) for n in range(0, len(cells), max(1, len(cells) // 4))]
        assert all(node.id in (found.instance, *found.co_owners) for found in sample)
        shares = any(link.kind == "shares_with" for link in village.related(node.id))
        total += sum(village.at(*cell).instance == node.id for cell in cells) if shares else len(cells)
    assert total == len(village.blocks)


def test_air_has_no_owner_but_keeps_its_claims_and_history(village):
    door = of_kind(village, "door")[0]
    before = door.frame.pos((0, 0, 1))
    assert (village.at(*before).instance, village.at(*before).chain) == (None, ())
    assert door.id in [claimant for claimant, _ in village.claims(*before)]


def test_reseeding_a_house_changes_it_alone_and_leaves_nothing_stale():
    scene = settlement_scene(1)
    houses = {node.id: node for node in of_kind(scene, "building") if "inn" not in node.id}
    blocks = {name: {cell: scene.blocks[cell] for cell in scene.cells(name, True)} for name in houses}
    old = {node for node in scene.nodes.values() if node.id.startswith("village/inn")}
    digest = scene.volume().digest()

    change = scene.reseed("village/inn", 12)
    assert scene.volume().digest() != digest and scene.validate().ok
    assert change.regenerated[0].component == "village/inn" and scene.why("village/inn/path")[0].why == "was reseeded"
    assert all(scene.nodes[name] is node for name, node in houses.items())
    assert blocks == {name: {cell: scene.blocks[cell] for cell in scene.cells(name, True)} for name in houses}
    assert not old & set(scene.nodes.values())
    assert all(link.id in scene.nodes for name in scene.nodes for link in scene.related(name))


def test_a_turned_building_is_the_same_building():
    scenes = {facing: Scene(4) for facing in ("south", "west", "north", "east")}
    for facing, scene in scenes.items():
        scene.place("house", Building(main=Volume(upstairs=["bedroom"]), wing=Wing()), (7, 3, -20), facing)
    straight = scenes["south"]
    for scene in scenes.values():
        frame = scene.nodes["house"].frame.then(straight.nodes["house"].frame.inverse())
        assert scene.validate().ok and list(scene.nodes) == list(straight.nodes)
        assert dict(scene.blocks) == {
            frame.pos(pos): state.rotated(frame.turns) for pos, state in straight.blocks.items()
        }
        assert all(scene.cells(name) == frame.region(straight.cells(name)) for name in scene.nodes)
