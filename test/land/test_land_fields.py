"""The algebra of fields: what each operator means, and how expressions compare, print and are stored."""

import json
import math
import pydoc

import numpy as np
import pytest

import hearth.environment
from hearth import Box, between
from hearth.environment import (
    Field,
    Points,
    blend,
    bump,
    constant,
    curve,
    disc,
    ellipsoid,
    field_operator,
    from_json,
    layer,
    maximum,
    minimum,
    noise,
    pond,
    ramp,
    ridges,
    solid,
    to_json,
    tube,
)

X, Z = np.indices((40, 40))
EAST = ramp(x=1)
BALL = ellipsoid((0, 0, 0), (4, 2, 3))
WRITTEN = [
    "noise(scale=48, amplitude=9) + ramp(x=0.08)",
    "2 - (ramp(x=1) - ramp(z=1)) * 3 / (constant(2) + 1)",
    "(ridges(scale=9) + bump((3, 4), radius=8, height=2)).terrace(3).facets(4).blur(1).slope(span=2).clamp(0, 1)",
    "blend(abs(ramp(x=1)), on=2, mask=disc((0, 0), radius=5).mask(3, 0)).warp(noise(scale=7), 2).turn((1, 1))",
    "constant(5).carve(minimum(curve(((0, 0), (9, 9), (30, 2)), width=4), maximum(ramp(z=1), other=2), smooth=3))",
    "(ellipsoid((0, 0, 0), (4, 2, 3)) | tube(((0, 0, 0), (9, 1, 0)), radius=2)).roughen(1)"
    " - solid(ramp(y=1), (0, -3, 0), (2, 2, 2))",
    "layer('clay', where=noise(scale=5, tall=2), thickness=2)",
    "pond(disc((5, 5), radius=3), level=4)",
]


@field_operator
def stripes(at: Points, field: Field, width: float = 4):
    return np.floor(at(field) / width) % 2


@pytest.mark.parametrize("text", WRITTEN)
def test_expressions_print_as_written_and_survive_json(text):
    expression, twin = (eval(text, vars(hearth.environment).copy()) for _ in range(2))
    loaded = from_json(to_json(expression))
    assert repr(expression) == repr(loaded) == text
    assert expression == twin == loaded and hash(expression) == hash(loaded)
    if isinstance(expression, Field):
        assert np.array_equal(expression(X, Z, 5), loaded(X, Z, 5))


def test_equality_follows_the_arguments():
    assert noise(8) == noise(scale=8.0, amplitude=1) and np.float64(2) * EAST == 2 * EAST
    assert len({noise(8), noise(9), noise(8, variant=1), ridges(8), EAST - 1, 1 - EAST}) == 6


@pytest.mark.parametrize(
    ("field", "values"),
    [
        (EAST.clamp(1, math.inf), [1, 2, 4, 8]),
        (-EAST / 2, [0, -1, -2, -4]),
        (abs(EAST - 3), [3, 1, 1, 5]),
        (EAST.mask(4, 0), [1, 0.5, 0, 0]),
        (EAST.mask(4, 4), [0, 0, 1, 1]),
        (EAST.warp(2, 0), [-2, 0, 2, 6]),
        (ramp(z=1).turn((3, 0)), [0, 2, 4, 8]),
        (EAST.terrace(8, 1), [0, 0, 4, 8]),
        (abs(EAST - 2).blur(2), [2, 1, 2, 6]),
        (ramp(3, 4).slope(), [5, 5, 5, 5]),
        (bump((0, 0), 4, 16), [16, 9, 0, 0]),
        (disc((0, 0), 3), [-3, -1, 1, 5]),
        (curve([(4, -9), (4, 9)], width=2), [3, 1, -1, 3]),
        (blend(10, 20, EAST / 4), [10, 15, 20, 20]),
        (minimum(EAST, 4, smooth=2), [0, 2, 3.5, 4]),
        (maximum(EAST, 4, smooth=2), [4, 4, 4.5, 8]),
        (constant(3).carve(EAST - 2, level=1, depth=1), [0, 1, 2.4, 3]),
    ],
)
def test_values_along_a_line(field, values):
    assert field([0, 2, 4, 8], 0).tolist() == pytest.approx(values)


def test_noise_keeps_its_numbers_however_it_is_sampled():
    field = noise(48, 9)
    assert float(field(3, 17, 7)) == field(X, Z, 7)[3, 17] == 0.6700630953693
    lumps = noise(9, tall=4)
    assert float(lumps(3, 17, 7, y=20)) == lumps(X, Z, 7, y=X + Z)[3, 17] != float(lumps(3, 17, 7, y=22))
    assert field([], []).shape == (0,)


def test_ridges_stay_in_range_and_facets_are_level():
    crests = ridges(9, 5)(X, Z)
    assert 0 <= crests.min() < 3 and 4.9 < crests.max() <= 5
    assert 15 < len(np.unique(EAST.facets(8)(X, Z))) < 50


def test_rounding_cuts_the_corner_of_a_curve_and_keeps_its_ends():
    corner = [(0, 0), (20, 0), (20, 20)]
    assert curve(corner, rounding=0)(20, 0) == 0 and curve(corner)(20, 0) > 2
    assert curve(corner)([0, 20], [0, 20]).tolist() == [0, 0]


def test_shapes_combine_like_sets():
    box, rod = Box(-9, -9, -9, 9, 9, 9), tube([(0, 0, 0), (7, 3, 0)], 1.5)
    ball, line = BALL.cells(box), rod.cells(box)
    assert ball[12, 9, 9] and not ball[9, 12, 9] and line[16, 12, 9]
    for shape, cells in ((BALL | rod, ball | line), (BALL & rod, ball & line), (BALL - rod, ball & ~line)):
        assert np.array_equal(shape.cells(box), cells)
    assert (BALL.roughen(1.5).cells(box) != ball).any()
    assert (solid(constant(-1), (0, 0, 0), (1, 2, 3)) | solid(constant(1), box.low, box.high)).cells(box).sum() == 24


def test_a_reused_part_is_evaluated_and_stored_once():
    calls = []

    @field_operator
    def counted(at: Points):
        calls.append(1)
        return at.x

    field = counted() + counted()
    for _ in range(40):
        field = field + field
    assert field(1, 0) == 2**41 and len(calls) == 1
    assert len(json.loads(to_json(field))["steps"]) == 42


def test_a_long_sum_needs_no_deep_stack():
    field = sum((bump((n, 0), 1) for n in range(1500)), constant(0))
    assert from_json(to_json(field))(7, 0) == 1 and repr(field).count("bump") == 1500


def test_a_users_operator_loads_only_when_it_is_passed():
    field = stripes(EAST, width=2) + 1
    assert field([0, 2, 4], 0).tolist() == [1, 2, 1] and repr(field) == "stripes(ramp(x=1), width=2) + 1"
    assert from_json(to_json(field), [stripes]) == field
    with pytest.raises(ValueError, match=r"stripes.*unknown"):
        from_json(to_json(field))


@pytest.mark.parametrize(
    "document",
    [
        [],
        {"version": 2, "steps": []},
        {"version": 1, "steps": []},
        {"version": 1, "steps": [3]},
        {"version": 1, "steps": [{"operator": "noise", "arguments": {"scale": "big"}}]},
        {"version": 1, "steps": [{"operator": "abs", "arguments": {"field": {"step": 0}}}]},
    ],
)
def test_damaged_json_is_a_value_error(document):
    with pytest.raises(ValueError):
        from_json(json.dumps(document))


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: noise(0), ValueError, "scale.*above 0"),
        (lambda: noise(5, octaves=9), ValueError, "octaves.*1 to 8"),
        (lambda: noise(between(1, 5)), TypeError, "one_of"),
        (lambda: bump((1, 2, 3), 4), TypeError, "centre"),
        (lambda: disc((0, math.nan), 4), ValueError, "finite"),
        (lambda: curve([(0, 0)]), ValueError, "two or more"),
        (lambda: EAST.turn((0, 0)), ValueError, "direction"),
        (lambda: EAST.clamp(2, 1), ValueError, "low bound"),
        (lambda: EAST + BALL, TypeError, "a Field or a number"),
        (lambda: EAST > 0, TypeError, r"\.mask"),
        (lambda: max(0, EAST), TypeError, "maximum"),
        (lambda: ramp(y=1)(0, 0), ValueError, "varies with y"),
        (lambda: layer("poppy"), ValueError, "solid"),
        (lambda: pond(EAST, 1.5), TypeError, "whole number"),
    ],
)
def test_mistakes_are_named(make, error, words):
    with pytest.raises(error, match=words):
        make()


def test_help_shows_what_an_operator_does_and_its_parameters():
    shown = pydoc.render_doc(noise, renderer=pydoc.plaintext)
    assert "Smooth random hills" in shown
    assert "noise(scale, amplitude=1.0, octaves=2, variant=0, tall=None)" in shown
