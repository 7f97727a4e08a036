"""The lawn on which one building is shown."""

import pytest

from hearth.physics import WalkMap
from hearth.programs import PROGRAMS


@pytest.mark.parametrize(("program", "seed"), [("shop", 4), ("watchtower", 2)])
def test_the_lawn_reaches_past_deep_eaves_on_every_side(program, seed):
    scene = PROGRAMS[program].build(seed, style="east-asian")
    building = scene.cells(f"{program}/building", descendants=True).bounds
    assert scene.cells(f"{program}/ground").bounds.encloses(building.grown(1).layers(-1))


@pytest.mark.parametrize("seed", [6, 7, 8])
def test_a_player_can_walk_from_the_door_round_a_cottage(seed):
    scene = PROGRAMS["cottage"].build(seed, style="nordic")
    house = scene.cells("cottage/building", descendants=True).bounds
    door = next(cell for cell in scene.cells("cottage/building/door") if scene.blocks[cell].name.endswith("_door"))
    blocks = scene.volume()
    reach = WalkMap(blocks, blocks.box.grown(0, up=2)).reach(door)
    assert reach.cells.bounds.encloses(house.grown(1).layers(0))
