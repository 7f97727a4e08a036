"""A call across the wire leaves the caller with what a call within one process would."""

import copy
from types import SimpleNamespace

import numpy as np
import pytest

from hearth.evidence.confinement.wire import line_of, value_of
from hearth.evidence.ladder.property_probes import Recording
from hearth.evidence.ladder.sandbox_side import Implementation


def across_the_wire(routine):
    guest = Implementation(SimpleNamespace(load=lambda *_: SimpleNamespace(f=routine), explained=str))
    guest.load("a.py", b"", "f")
    return Recording(lambda call: value_of(line_of(guest.run_for_property(*value_of(line_of(call))))), {}).routine


def failing(data, other):
    data["rows"][0].append(9)
    raise KeyError


def arrays_in(data):
    return [data["array"], data["pair"][1]]


@pytest.mark.parametrize(
    "routine",
    [
        lambda data, other: data["rows"].reverse(),
        lambda data, other: data["rows"].pop().append(5),
        lambda data, other: data["rows"].append(other),
        lambda data, other: other.clear(),
        lambda data, other: data["seen"].add(3),
        lambda data, other: data.update(new=[[]] * 2),
        lambda data, other: data["array"].sort(),
        lambda data, other: data["pair"][1].fill(7),
        lambda data, other: setattr(data["array"], "shape", (6,)),
        lambda data, other: data,
        lambda data, other: list(data["rows"]),
        lambda data, other: copy.deepcopy(data["rows"]),
        lambda data, other: data["array"].T[::-1],
        lambda data, other: data["array"] + 0,
        lambda data, other: other is data["rows"][0],
        failing,
    ],
)
def test_changes_and_identities_cross(routine):
    def observed(call):
        rows = [[2, 1], [3]]
        data = {"rows": rows, "seen": {1}, "array": -np.arange(6.0).reshape(2, 3), "pair": (0, np.zeros(2))}
        held = [data, rows, *rows, *arrays_in(data)]
        try:
            result = call(data, other=rows[0])
        except KeyError:
            result = "KeyError"
        reached = [result, *(result if isinstance(result, list) else ()), *data["rows"]]
        shared = [isinstance(result, np.ndarray) and np.shares_memory(result, each) for each in arrays_in(data)]
        return line_of([result, held]), [[one is other for one in held] for other in reached], shared

    assert observed(across_the_wire(routine)) == observed(routine)
