from functools import cache

import numpy as np
import pytest

from hearth.blocks import UNKNOWN, State, block, tables, transformed
from hearth.geometry import Frame

EVERY_ID = np.arange(UNKNOWN + 1, dtype=np.uint16)
TURN, MIRROR = Frame(turns=1), Frame(mirrored=True)

#: Their shapes are lopsided, and they have no property to turn.
UNTURNABLE = ("*candle", "cake", "turtle_egg", "sniffer_egg", "bamboo", "pointed_dripstone")


@pytest.mark.parametrize("frames", [[TURN] * 4, [MIRROR] * 2, [MIRROR, TURN] * 2])
def test_every_state_comes_back_to_itself(frames):
    ids = EVERY_ID
    for frame in frames:
        ids = transformed(ids, frame)
        assert np.array_equal(tables.block_ids()[ids], tables.block_ids())
    assert np.array_equal(ids, EVERY_ID)


@pytest.mark.parametrize("turns", range(4))
def test_a_frame_mirrors_and_then_turns(turns):
    ids = EVERY_ID[:UNKNOWN:29]
    expected = [State.of(state_id).mirrored().rotated(turns - 4).id for state_id in ids]
    assert transformed(ids, Frame(turns=turns, mirrored=True)).tolist() == expected


@cache
def filled(shape_id, frame):
    """The shape in 32nds of a block, with a margin for the parts that stick out of the cell."""
    grid = np.zeros((64, 64, 64), np.bool_)
    for box in tables.shapes()[shape_id]:
        corners = np.sort([frame.point(box[:3]), frame.point(box[3:])], axis=0)
        grid[tuple(slice(round(32 * low) + 16, round(32 * high) + 16) for low, high in corners.T)] = True
    return np.packbits(grid).tobytes()


@pytest.mark.parametrize("frame", [TURN, MIRROR])
def test_collision_shapes_follow_the_state(frame):
    ids = EVERY_ID[~tables.named(*UNTURNABLE)]
    before, after = (tables.shape_ids()[states].tolist() for states in (ids, transformed(ids, frame)))
    wrong = [n for n, old, new in zip(ids, before, after, strict=True) if filled(old, frame) != filled(new, Frame())]
    assert list(map(State.of, wrong)) == []


@pytest.mark.parametrize(
    ("name", "before", "turned", "mirrored"),
    [
        ("oak_stairs", "facing=north,shape=outer_left", "facing=east,shape=outer_left", "shape=outer_right"),
        (
            "oak_stairs",
            "facing=east,shape=inner_right",
            "facing=south,shape=inner_right",
            "facing=west,shape=inner_left",
        ),
        ("oak_door", "facing=west,hinge=left", "facing=north,hinge=left", "facing=east,hinge=right"),
        ("chest", "facing=south,type=left", "facing=west,type=left", "facing=south,type=right"),
        ("red_bed", "facing=east,part=head", "facing=south,part=head", "facing=west,part=head"),
        ("rail", "shape=north_south", "shape=east_west", "shape=north_south"),
        ("rail", "shape=north_east", "shape=south_east", "shape=north_west"),
        ("rail", "shape=south_west", "shape=north_west", "shape=south_east"),
        ("powered_rail", "shape=ascending_east", "shape=ascending_south", "shape=ascending_west"),
        ("oak_sign", "rotation=0", "rotation=4", "rotation=0"),
        ("oak_sign", "rotation=13", "rotation=1", "rotation=3"),
        ("oak_wall_sign", "facing=west", "facing=north", "facing=east"),
        ("oak_fence", "north=true,east=true", "east=true,south=true", "north=true,west=true"),
        ("brick_wall", "east=tall,west=low", "south=tall,north=low", "west=tall,east=low"),
        ("vine", "up=true,west=true", "up=true,north=true", "up=true,east=true"),
        ("oak_log", "axis=x", "axis=z", "axis=x"),
        ("oak_log", "axis=y", "axis=y", "axis=y"),
        ("barrel", "facing=up", "facing=up", "facing=up"),
        ("crafter", "orientation=up_east", "orientation=up_south", "orientation=up_west"),
        ("crafter", "orientation=west_up", "orientation=north_up", "orientation=east_up"),
        # The books stay in their slots, since the block entity is not mirrored.
        ("chiseled_bookshelf", "slot_0_occupied=true", "facing=east,slot_0_occupied=true", "slot_0_occupied=true"),
    ],
)
def test_known_turns_and_mirrors(name, before, turned, mirrored):
    state = block(f"{name}[{before}]")
    assert state.rotated(1) is block(f"{name}[{turned}]")
    assert state.mirrored() is block(f"{name}[{mirrored}]")
