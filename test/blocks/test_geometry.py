import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearth.geometry import STEP, Box, Frame, Region, shifted
from hearth.geometry.index import BoxIndex
from hearth.geometry.keys import key_of, pos_of
from hearth.geometry.region import common
from hearth.geometry.store import CellStore

positions = st.tuples(*[st.integers(-40, 40)] * 3)
nearby = st.tuples(*[st.integers(-3, 3)] * 3)
cell_sets = st.sets(nearby, max_size=40)
boxes = st.builds(Box.spanning, nearby, nearby)
frames = st.builds(Frame, positions, st.integers(0, 3), st.booleans())


def test_a_position_survives_packing_up_to_the_limit():
    for pos in [(0, 0, 0), (-1, 2, -3), (1_000_000, -1_000_000, 1_000_000)]:
        assert pos_of(key_of(pos)) == pos
    with pytest.raises(ValueError, match="1,000,000 blocks"):
        key_of((0, 0, 1_000_001))


@given(cell_sets, cell_sets, boxes)
def test_regions_behave_as_sets(a, b, box):
    first, second = Region.of(a), Region.of(b)
    assert list(first | second) == sorted(a | b)
    assert list(first & second) == sorted(a & b)
    assert list(first - second) == sorted(a - b)
    assert list(common(box, first)) == list(common(first, box)) == sorted(filter(box.has, a))
    assert first.bounds == Box.around(Box(*cell, *cell) for cell in a)
    assert Region.from_mask(first.mask(box), box.low) == first & box


@given(*[st.builds(Box, *[st.integers(-2, 2)] * 6) | boxes] * 2)
def test_boxes_overlap_only_where_they_share_a_cell(a, b):
    assert a.overlaps(b) == bool(set(Region.of(a)) & set(Region.of(b)))
    assert len(a.keys) == a.volume


@given(frames, st.sets(st.tuples(*[st.integers(-999_000, 999_000)] * 3), min_size=1, max_size=5))
def test_distant_cells_turn_and_are_bounded_exactly(frame, cells):
    turned = frame.region(Region.of(cells))
    assert list(turned) == sorted(map(frame.pos, cells))
    assert turned.bounds == Region(turned.keys).bounds == Box.around(Box(*cell, *cell) for cell in turned)


@given(frames, frames, positions)
def test_frames_compose_and_invert(outer, inner, pos):
    assert outer.then(inner).pos(pos) == outer.pos(inner.pos(pos))
    assert outer.inverse().pos(outer.pos(pos)) == pos


@given(frames, cell_sets, positions)
def test_a_frame_moves_cells_points_and_directions_alike(frame, cells, pos):
    assert list(frame.region(Region.of(cells))) == sorted(map(frame.pos, cells))
    assert frame.point(tuple(v + 0.5 for v in pos)) == tuple(v + 0.5 for v in frame.pos(pos))
    for direction in STEP:
        assert frame.pos(shifted(pos, direction)) == shifted(frame.pos(pos), frame.direction(direction))


def test_a_frame_points_its_local_south_where_it_faces():
    assert Frame.at((10, 0, 0), "east").pos((0, 0, 1)) == (11, 0, 0)


@given(st.lists(st.sets(positions, max_size=30), max_size=6), cell_sets)
def test_the_store_reads_back_what_was_written_and_zero_elsewhere(batches, probes):
    store, expected = CellStore(), {}
    for value, cells in enumerate(batches, 1):
        addresses = store.allocate(Region.of(cells).keys)
        store.state[addresses] = value
        expected |= dict.fromkeys(cells, value)
    asked = Region.of(probes, expected)
    assert store.state[store.addresses(asked.keys)].tolist() == [expected.get(pos, 0) for pos in asked]
    assert [store.state[store.address(key_of(pos))] for pos in asked] == [expected.get(pos, 0) for pos in asked]
    assert np.array_equal(store.filled(), Region.of(expected).keys)


@given(st.lists(st.builds(Box.spanning, positions, positions), max_size=12), positions)
def test_the_index_finds_exactly_the_overlapping_boxes(filed, corner):
    filed = [Box(-9, -9, -9, 9, 9, 9), Box(-900, 0, -900, 900, 9, 900), *filed]
    index = BoxIndex()
    for number, box in enumerate(filed):
        index.add(number, box)
    index.remove(0)
    probe = Box(*corner, *corner).grown(5)
    assert sorted(index.near(probe)) == [n for n, box in enumerate(filed) if n and box.overlaps(probe)]
