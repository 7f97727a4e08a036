"""An input is tested only if the property would refuse some wrong answer to it."""

import json
import math

import numpy as np
import pytest

from hearth.evidence.ladder.property_probes import Recording
from hearth.evidence.ladder.shared_containers import SharedContainers

NUMBERS = [1, 2, 5]
MATRIX = np.array([[2.0, 1], [1, 3]])


def worth(answer, body):
    names = {"np": np, "math": math, "json": json}
    exec(compile(f"def check(routine, x):\n r = routine(x)\n {body}", "spec.py", "exec"), names)

    def ask(question):
        shared, message = SharedContainers(), (answer, {})
        shared.linked(*question)
        return None, message, shared.links(message)

    recording = Recording(ask, {"x": 3})
    assert names["check"](recording.routine, x=3)
    return recording.strength_of_pass(names["check"])


@pytest.mark.parametrize(
    ("answer", "body"),
    [
        (NUMBERS, "if len(r) < 1000: return True\n return r == [x]"),
        (NUMBERS, "return all(r[i] <= r[i + 1] for i in range(len(r) - 1, 0))"),
        (NUMBERS, "return list(r) == [x] or True"),
        (NUMBERS, "return sorted(r) == sorted(r)"),
        (NUMBERS, "a, b, c = r\n return True"),
        (NUMBERS, "return len(r) >= 0"),
        (NUMBERS, "return sum(r[0] for _ in range(30000)) > 0 or True"),
        (MATRIX, "return np.allclose(r, r)"),
        (MATRIX, "return np.allclose(r @ r, np.eye(2)) or True"),
        (2.5, "return abs(r - r) < 1e-9"),
        (2.5, "return r > 0 or r <= 0"),
        (2.5, "return 1 / r > 0 or True"),
        ("ab", "return r.upper() == r.upper()"),
        ({"a": 1}, "return r['a'] == r['a']"),
    ],
)
def test_tripping_over_a_wrong_answer_is_no_check(answer, body):
    assert worth(answer, body) == "ran"


@pytest.mark.parametrize(
    ("answer", "body"),
    [
        ([4, 4], "return all(a <= b for a, b in zip(r, r[1:]))"),
        (NUMBERS, "return len(r) <= x"),
        (NUMBERS, "return len(r) > 0"),
        (NUMBERS, "return len(set(r)) == len(r)"),
        (NUMBERS, "return 77 not in r"),
        (NUMBERS, "if len(r) != x: raise ValueError\n return True"),
        (MATRIX, "return np.allclose(r, r.T)"),
        (MATRIX, "return r.ndim == 2"),
        (MATRIX, "return r.dtype == float"),
        (MATRIX, "return not np.isnan(r).any()"),
        (MATRIX, "np.testing.assert_allclose(r.trace(), 5)\n return True"),
        (np.array(NUMBERS), "return (r < 10**9).all()"),
        (2.5, "return math.isfinite(r)"),
        (2.5, "return abs(r) < 1e12"),
        (2.0, "return r == int(r)"),
        (8, "while r != 1: r = r // 2 if r % 2 == 0 else r\n return True"),
        (1, "[7, 8][r]\n return True"),
        ("ab", "return r == r.lower()"),
        ("ab", "return r == r.strip()"),
        ("ab", "return '<script' not in r"),
        (["ab"], "return all(' ' not in word for word in r)"),
        ("[1]", "json.loads(r)\n return True"),
        ({"a": 1, "b": 1}, "return r['a'] == r['b']"),
        ({"a": 1}, "return 'a' in r"),
        ({"declined": False, "n": 2}, "return r['declined'] or r['n'] == 2"),
        (("ok", [1]), "return r[0] != 'ok' or len(r[1]) < 2"),
        ({1, 2}, "return len(r) == 2"),
    ],
)
def test_a_weak_check_is_still_a_check(answer, body):
    assert worth(answer, body) == "tested"
