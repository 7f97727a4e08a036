"""A V3 must be earned, and an honest spec must get one."""

import pytest
from cli_support import invoke
from evidence_support import hearth

from hearth.evidence.ladder.climb import ClimbSettings, climb
from hearth.evidence.ladder.host_side import BadSpec, Source
from hearth.evidence.ladder.report import LadderReport

pytestmark = [pytest.mark.usefixtures("sandbox"), pytest.mark.thorough]

SPEC = """
import numpy as np
from hypothesis import assume, strategies as st
from hypothesis.extra.numpy import arrays
SIGNATURE = "f(x)"
TOLERANCE = 1e-6
EXAMPLES = 30
INPUTS = st.fixed_dictionaries({"x": arrays(np.float64, 3, elements=st.floats(0.1, 9))})
"""
SOMETHING = "def property_something(routine, x): return routine(x) is not None\n"
INTEGERS = "INPUTS = st.fixed_dictionaries({'x': st.integers(0, 10**6)})\n"
SINGLE = "INPUTS = st.fixed_dictionaries({'x': arrays(np.float32, 9, elements=st.floats(1, 999, width=32))})\n"


def climbed(a, b, spec=SOMETHING):
    texts = [SPEC + spec, *(f"import numpy as np\ndef f(x): {body}" for body in (a, b))]
    sources = (Source(name, text.encode()) for name, text in zip(("spec.py", "a.py", "b.py"), texts, strict=True))
    return climb(*sources, ClimbSettings())


def fall(report):
    return next(rung.detail for rung in report.rungs if rung.status == "failed")


def test_each_property_counts_the_inputs_on_which_it_could_have_failed():
    spec = """
def property_all(routine, x): return routine(x) == 2 * x
def property_half(routine, x):
    assume(x % 2)
    return routine(x) % 4 == 2
def property_half_by_return(routine, x): return x % 2 == 0 or routine(x) % 4 == 2
def property_demands_an_error(routine, x):
    try:
        routine(None)
    except Exception:
        return True
    return False
def property_catches_but_checks(routine, x):
    try:
        return routine(x) >= 0
    except Exception:
        return True
def property_skips_all(routine, x):
    assume(routine(x) < 0)
    return False
def property_skips_all_but_one(routine, x):
    assume(x == 0)
    return routine(x) == 0
def property_never_reached(routine, x): return x >= 0 or routine(x) < 0
def property_swallows_the_error(routine, x):
    try:
        return routine(x, 1) == 2 * x
    except Exception:
        return True
def property_swallows_its_own(routine, x):
    try:
        return routine(x).sum() == 2 * x
    except Exception:
        return True
def property_ignores(routine, x): return routine(x) == 2 * x or True
"""
    report = climbed("return 2 * x", "return x + x", INTEGERS + spec)
    assert report.level == "V2" and "skips_all tested 0 of 600 inputs" in fall(report)
    assert [each.status for each in report.properties] == [*["holds"] * 5, *["untested"] * 5, "idle"]
    odd = report.properties[1].tested
    assert 10 <= odd < 25 and [each.tested for each in report.properties] == [30, odd, odd, 30, 30, 0, 1, 0, 0, 0, 0]


def test_skipped_inputs_are_replaced_and_a_fault_behind_a_rare_condition_is_found():
    spec = "def property_rare(routine, x):\n assume(x % 20 == 7)\n return routine(x) == {} * x"
    right, wrong = (climbed("return 2 * x", "return x + x", INTEGERS + spec.format(factor)) for factor in (2, 3))
    assert right.level == "V3" and right.properties[0].tested >= 10 and "tested only" in right.doubts[0]
    assert wrong.level == "V2" and wrong.counterexample.inputs["x"] % 20 == 7


def test_one_input_is_enough_where_there_are_no_others():
    spec = INTEGERS.replace("10**6", "24") + "def property_zero(routine, x): return x > 0 or routine(x) == 0"
    report = climbed("return 2 * x", "return x + x", spec)
    assert report.strictly_clean and (report.properties[0].tested, report.inputs) == (1, 25)


SUM = "return x.sum()"
TINY = "return float(np.exp(-20 - x.sum()))"
IGNORING = "def property_p(routine, x):\n routine(x)\n return True"
IN_PLACE = "def property_sorted(routine, x):\n routine(x)\n return bool((np.diff(x) >= 0).all())"
UNCHANGED = "def property_p(routine, x):\n before = x.copy()\n routine(x)\n return bool((x == before).all())\n"
MEASURE = SOMETHING + "def measure(result, x): "
TIES = "INPUTS = st.fixed_dictionaries({'x': arrays(np.int64, 4, elements=st.integers(0, 3))})\n"
ANY_SORTING = "def well_formed(result, x): return bool((np.diff(x[result]) >= 0).all())\nmeasure = lambda result, x: 0"


@pytest.mark.parametrize(
    ("a", "b", "spec", "level", "words"),
    [
        (TINY, "return 0.0", SOMETHING, "V1", "swallows the result"),
        ("return x[0], 1e-9 * x[1]", "return x[0], 2e-9 * x[1]", SOMETHING, "V1", "swallows the result[1]"),
        ("return 1 + 1e-9 * x[0]", "return 1.0", SOMETHING, "V1", "swallows the result"),
        ("return np.sort(x)", "x.sort(); return x", UNCHANGED, "V1", "B changes its argument x, and A does not"),
        ("x.sort(); return x", "x[:] = sorted(x); return x", UNCHANGED, "V2", "p fails on A and B"),
        ("x *= np.nan; return 1", "x += np.nan; return 1", SOMETHING, "V0", "leaves in x is not finite"),
        (SUM, "return sum(x)", IGNORING, "V2", "checks what it does"),
        (
            SUM,
            "return sum(x)",
            "def property_p(routine, x): return routine(x) > 0 or True",
            "V2",
            "checks what it does",
        ),
        ("return []", "return list(x[x < 0])", SOMETHING, "V2", "a constant would pass"),
        ("return x", "return -x", MEASURE + "return len(result)", "V1", "measure gives the same for wrong results"),
        ("return x", "return -x", MEASURE + "assume(False)", "V1", "measure skips too many"),
        ("return x", "return -x", MEASURE + "return [result[0] * np.nan]", "V0", "NaN"),
        (SUM, "return np.nan", SOMETHING + "ALLOW_INFINITY = True", "V0", "NaN"),
    ],
)
def test_a_yes_that_was_not_earned_is_a_no(a, b, spec, level, words):
    report = climbed(a, b, spec)
    assert report.level == level and words in fall(report)


@pytest.mark.parametrize(
    ("a", "b", "spec"),
    [
        ("x.sort()", "x[:] = sorted(x)", IN_PLACE),
        ("return np.sort(x)", "x.sort(); return x", SOMETHING + "SCRATCH = 'x'"),
        (TINY, "return np.exp(-x).prod() / np.e**20", SOMETHING + "del TOLERANCE\nRELATIVE_TOLERANCE = 1e-9"),
        ("return x.argsort()", "return (-x).argsort()[::-1]", SOMETHING + TIES + ANY_SORTING),
        ("return x**0.5", "return -np.exp(np.log(x) / 2)", MEASURE + "return abs(result**2 - x).max()"),
    ],
)
def test_an_honest_spec_is_clean(a, b, spec):
    report = climbed(a, b, spec)
    assert report.strictly_clean, report


FLOATS = SOMETHING + "INPUTS = st.fixed_dictionaries({'x': st.floats(1, 1000)})\n"
BOTH_FIELDS = "def measure(result, x): return {'n': result['n'], 'p': result['p']}\n"
RECORD = "return {'n': x, 'p': K * 1e-12 * x}"


@pytest.mark.parametrize(
    ("body", "spec", "place"),
    [
        (RECORD, "", "['p']"),
        (RECORD, BOTH_FIELDS, "['p']"),
        (RECORD, BOTH_FIELDS + "def well_formed(result, x): return result['n'] == x", "['p']"),
        (RECORD, "def measure(result, x): return abs(result['n'] - x), 2 * result['p']", "[1]"),
        ("return {'n': x, 'p': K * 1e-20 * x}", "", "['p']"),
        ("return {'n': x, 'p': 1e-12 * x ** (1 + K / 10)}", BOTH_FIELDS, "['p']"),
        ("return {'n': x, 'p': 1e-12 * (x if K == 1 else x * x / 3)}", "", "['p']"),
        ("return {'n': x, 'p': 1 + K * 1e-10 * x}", BOTH_FIELDS, "['p']"),
        ("return {'n': x, 'p': K * 1e-12 * x * (hash(x) % 3 > 0)}", "", "['p']"),
        ("return {'both': (x, K * 1e-12 * x)}", "", "['both'][1]"),
        ("return [{'n': x + i, 'p': K * 1e-12 * x} for i in range(12)]", "", "[:]['p']"),
    ],
)
def test_a_swallowed_field_fails(body, spec, place):
    report = climbed(body.replace("K", "1"), body.replace("K", "5"), FLOATS + spec)
    assert report.level == "V1" and f"swallows the result{place}:" in fall(report)


ROOT_ERRORS = "def measure(result, x): return {'residual': abs(result**2 - x), 'error': abs(result - x**0.5)}\n"
ROOTS = ("return x**0.5 * (1 + 1e-11)", "return x**0.5 * (1 - 2e-11)")
UNIT = "v = np.array([x, 2, 3], '{}'); return v / np.linalg.norm(v)"
UNIT_ERRORS = """
def measure(result, x):
    v = result.astype(float)
    return abs(v @ v - 1), abs(2 * v[0] - x * v[1]) / x
"""


@pytest.mark.parametrize(
    ("a", "b", "spec"),
    [
        (*ROOTS, ROOT_ERRORS),
        (*ROOTS, ROOT_ERRORS + "def well_formed(result, x): return abs(result**2 - x) < 1e-3"),
        (UNIT.format("f4"), UNIT.format("f8"), UNIT_ERRORS),
        ("return x, x * np.sin(np.pi)", "return x, x * np.cos(np.pi / 2)", ""),
        ("return x, float(np.float32(x) * np.float32(1 / x))", "return x, x * (1 / x)", ""),
        (
            RECORD.replace("K", "1"),
            RECORD.replace("K", "5"),
            "measure = lambda result, x: (result['n'], result['p'] < 1)",
        ),
    ],
)
def test_error_terms_and_rounding_are_not_swallowed_fields(a, b, spec):
    report = climbed(a, b, FLOATS + spec)
    assert report.strictly_clean, report


def test_a_measure_excuses_neither_a_swallowed_argument_nor_a_loose_tolerance():
    body = "total = x.sum(); x *= {}; return total + {}"
    same = MEASURE + "return result\n"
    assert "swallows the argument x" in fall(climbed(body.format(1e-9, 0), body.format(5e-9, 1e-9), same))
    assert "over 10%" in climbed("return x[0]**9", "return 1.5 * x[0]**9", same + "RELATIVE_TOLERANCE = 0.5").doubts[0]


def test_a_loose_tolerance_is_a_doubt():
    report = climbed(SUM, "return 1.5 * sum(x)", SOMETHING + "RELATIVE_TOLERANCE = 0.5")
    assert report.level == "V3" and report.doubts == ["the tolerance lets the result differ by over 10% on most inputs"]


def test_an_error_term_beside_the_result_is_not_taken_for_a_swallowed_one():
    rounded = "y = x.astype(np.float32); return x, float(abs(y - x).max()) / 9"
    assert climbed(rounded, "return x, abs(x.round(7) - x).max()").level == "V3"


@pytest.mark.parametrize(
    ("a", "b", "spec", "setting"),
    [
        ("return (x * x).sum()", "return sum(v * v for v in x[::-1])", SINGLE, "RELATIVE_TOLERANCE = 1e-05"),
        ("return np.append(x, -np.inf)", "return [*x, -np.inf]", "", "ALLOW_INFINITY = True"),
    ],
)
def test_the_setting_that_a_failure_names_cures_it(a, b, spec, setting):
    assert fall(climbed(a, b, SOMETHING + spec)).endswith(setting)
    assert climbed(a, b, SOMETHING + spec + setting).strictly_clean


@pytest.mark.parametrize("setting", ["RELATIVE_TOLERANCE = 1", "ALLOW_INFINITY = 'no'", "SCRATCH = ['y']"])
def test_a_setting_that_makes_no_sense_is_refused_by_name(setting):
    with pytest.raises(BadSpec, match=setting.split()[0]):
        climbed(SUM, "return sum(x)", SOMETHING + setting)


def test_rounding_does_not_hide_a_cause():
    report = climbed("return (x * x).mean()", "return sum(x * x)", SOMETHING + SINGLE)
    assert report.cause.startswith("a sum for a mean") and report.cause.endswith("apart from rounding")


DISTANCE = """
from hypothesis import strategies as st
SIGNATURE = "distance(s, t)"
TOLERANCE = 0
INPUTS = st.fixed_dictionaries({"s": st.text("abc", max_size=6), "t": st.text("abc", max_size=6)})
def property_symmetric(routine, s, t): return routine(s, t) == routine(t, s)
"""
EDITS = """
from functools import cache
@cache
def distance(s, t):
    if not s or not t:
        return len(s) + len(t)
    ways = [distance(s[1:], t) + 1, distance(s, t[1:]) + 1, distance(s[1:], t[1:]) + (s[0] != t[0])]
    {}
    return min(ways)
"""
SWAPS = "if len(s) > 1 and s[:2] == t[:2][::-1]: ways.append(distance(s[2:], t[2:]) + 1)"


def distances(folder, extra):
    texts = {"spec.py": DISTANCE, "a.py": EDITS.format(""), "b.py": EDITS.format(extra)}
    for name, text in texts.items():
        (folder / name).write_text(text)
    return [folder / name for name in texts]


@pytest.fixture
def clock(monkeypatch):
    """It moves by a given step whenever it is read."""

    def install(seconds):
        ticks = iter(range(10**6))
        monkeypatch.setattr("hearth.evidence.ladder.sample.monotonic", lambda: seconds * next(ticks))

    return install


@pytest.mark.parametrize("seed", [0, 2])
def test_a_rare_difference_is_found_even_when_the_budget_is_soon_spent(tmp_path, clock, seed):
    clock(3)
    files = distances(tmp_path, SWAPS)
    said = invoke("ladder", *files, "--seed", seed, code=1).stdout
    assert said.startswith("distance(s, t): V1") and "Cause: none found" in said


@pytest.mark.parametrize(("extra", "code"), [("ways.sort()", 0), (SWAPS, 1)])
def test_a_report_says_how_to_repeat_it(tmp_path, clock, extra, code):
    clock(12)
    files = distances(tmp_path, extra)
    first = hearth("ladder", *files, "--seed", 1, code=code)
    assert ("--property-examples 100" in first["repeat"]) == (code == 0)
    clock(1000)
    assert hearth("ladder", *files, *first["repeat"].split(), code=code) == first


def test_the_text_gives_the_counts(tmp_path):
    said = invoke("ladder", *distances(tmp_path, "ways.sort()"), "--examples", 20, "-o", tmp_path / "r.json").stdout
    assert "symmetric (tested 20 of 20 inputs)" in said and "--seed 0 --examples 20" in said
    assert LadderReport.model_validate_json((tmp_path / "r.json").read_text()).properties[0].tested == 20
