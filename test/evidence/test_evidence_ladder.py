"""The rungs, the two examples, drafting and sweeps."""

import json
import shutil

import pytest
from evidence_support import ROOT, hearth, scripted_endpoint

from hearth.evidence.ladder.climb import ClimbSettings, climb
from hearth.evidence.ladder.host_side import BadSpec, Source
from hearth.evidence.ladder.report import LadderReport

pytestmark = [pytest.mark.usefixtures("sandbox", "without_pauses"), pytest.mark.thorough]

EXAMPLES = ROOT / "examples/ladder"
SPEC = '''"""Twice a number."""
import numpy as np
from hypothesis import strategies as st
SIGNATURE, TOLERANCE, EXAMPLES = "double(n)", 0, 30
INPUTS = st.fixed_dictionaries({"n": st.integers(0, 1000)})
'''
EVEN = "def property_even(routine, n): return np.equal(routine(n) % 2, 0)\n"
SUM, PRODUCT = "def double(n): return n + n", "def double(n): return 2 * n"


def climbed(b=PRODUCT, a=SUM, spec=SPEC + EVEN):
    sources = (Source(name, text.encode()) for name, text in (("spec.py", spec), ("a.py", a), ("b.py", b)))
    return climb(*sources, ClimbSettings())


def test_the_drakes_loss_stops_at_v1_and_the_transposition_is_named():
    report = hearth("ladder", *(EXAMPLES / "drakes" / name for name in ("spec.py", "a.py", "b.py")), code=1)
    assert report["level"] == "V1"
    assert [rung["status"] for rung in report["rungs"]] == ["passed", "passed", "failed", "unreachable"]
    assert "transposing the last two axes of tuned and pretrained" in report["cause"]
    assert report["counterexample"]["inputs"]["steps"] == 1


def test_top_b_reaches_v3_and_its_signed_report_verifies_again_and_again(tmp_path):
    public = hearth("keygen", key := tmp_path / "key")["public_key"]
    files = [EXAMPLES / "top_b" / name for name in ("spec.py", "a.py", "b.py")]
    report = hearth("ladder", *files, "--examples", 100, "--key", key, "-o", out := tmp_path / "report.json")
    assert report["level"] == "V3" and [each["status"] for each in report["properties"]] == ["holds"] * 7
    for _ in range(2):
        said = hearth("verify", tmp_path / "report.receipt.json", out, "--public-key", public)
        assert "V3 (bubblewrap)" in said["reason"]


def test_breaking_ties_wrongly_does_not():
    report = hearth("ladder", *(EXAMPLES / "top_b" / name for name in ("spec.py", "a.py", "wrong_ties.py")), code=1)
    assert report["level"] == "V1" and report["counterexample"]["inputs"] == {"values": [0, 0], "b": 1}


@pytest.mark.parametrize(
    ("b", "level", "detail"),
    [
        ("def double(m): return 2 * m", None, "it takes (m), and not (n)"),
        ("import a\n" + PRODUCT, None, "b.py, line 1: ModuleNotFoundError"),
        ("def double(*, n): return 2 * n", None, "it takes (n by name)"),
        ("def twice(n): pass", None, "no function double"),
        ("def double(n): return 2 * n if n < 17 else float('nan')", "V0", "not finite"),
        ("def double(n): 2 * n", "V0", "returned None"),
        ("import os\ndef double(n): os._exit(0)", "V0", "process ended"),
        ("def double(n):\n    'The same.'\n    return n+n  # really", "V1", "not independent"),
    ],
)
def test_a_rung_fails_and_those_above_are_unreachable(b, level, detail):
    report = climbed(b)
    failed = [rung.status for rung in report.rungs].index("failed")
    assert report.level == level and detail in report.rungs[failed].detail
    assert all(rung.status == "unreachable" for rung in report.rungs[failed + 1 :])
    assert "17" not in b or report.counterexample.inputs == {"n": 17}


def test_properties_are_one_sided_suspect_or_idle():
    more = """
def property_odd(routine, n): return np.equal(routine(n) % 2, 1)
def property_sign(routine, n): return routine(-n) == -routine(n)
def property_true(routine, n): return True
"""
    report = climbed("def double(n): return 2 * abs(n)", spec=SPEC + EVEN + more)
    assert report.level == "V2"
    assert [each.status for each in report.properties] == ["holds", "suspect", "one-sided", "idle"]
    assert {side: each.inputs for side, each in report.properties[2].failures.items()} == {"B": {"n": 1}}
    forged = json.loads(report.model_dump_json()) | {"level": "V3"}
    assert LadderReport.model_validate(forged).level == "V2"


def test_a_property_may_expect_an_error_or_assume_but_no_error_excuses_a_dead_process():
    more = """
import functools, hypothesis
def property_refuses(routine, n):
    try:
        routine(-1)
    except ValueError:
        return True
    return False
def property_small(routine, n):
    hypothesis.assume(n < 50)
    return routine(n) < 100
property_false = functools.partial(lambda times, routine, n: routine(n) == times * n, 3)
def property_lenient(routine, n):
    try:
        routine(-2)
    except Exception:
        pass
    return True
"""
    checking = (
        "import os\ndef double(n):\n    if n == {}: os._exit(0)\n    if n < 0: raise ValueError\n    return 2 * n"
    )
    report = climbed(checking.format(-2), checking.format(-3), SPEC + more)
    assert [each.status for each in report.properties] == ["holds", "holds", "suspect", "one-sided"]


def test_a_parameter_may_be_given_by_name():
    spec = (SPEC + EVEN).replace("double(n)", "double(*, n)").replace("routine(n)", "routine(n=n)")
    assert climbed(PRODUCT.replace("(n)", "(*, n)"), spec=spec).level == "V3"


def test_a_result_that_cannot_be_measured_counts_against_its_implementation():
    assert climbed("def double(n): return 'n'", spec=SPEC + "def measure(result, n): return result + 1").level == "V0"


def test_a_spec_without_a_working_property_cannot_give_v3():
    assert climbed(spec=SPEC + "def property_true(routine, n): return True").level == "V2"


@pytest.mark.parametrize(
    ("spec", "why"),
    [
        (SPEC.replace("TOLERANCE", "TOLERENCE"), "lacks TOLERANCE"),
        (SPEC.replace('{"n"', '{"m"'), "dicts with the keys n"),
        (SPEC + "def property_silent(routine, n): routine(n)", "must return True or False"),
        (SPEC + "def well_formed(result, n): return reslt > 0", "NameError"),
        (SPEC + "def measure(result, n): result + 1", "measure must return"),
        (SPEC + "def property_short(routine): return routine(1) == 2", "every argument by name"),
        (SPEC + EVEN + "def propery_odd(routine, n): return False", "propery_odd would never be run"),
    ],
)
def test_a_fault_of_the_spec_is_no_verdict_on_the_implementations(spec, why):
    with pytest.raises(BadSpec, match=why):
        climbed(spec=spec)


def drafting(url):
    return "--base-url", url, "--spec-model", "s", "--model-a", "a", "--model-b", "b"


def drafts(request):
    return "Here it is.\n```python\n" + {"s": SPEC + EVEN, "a": SUM, "b": PRODUCT}[request["model"]] + "\n```\nDone."


def test_drafting_shows_neither_implementer_the_other_or_the_properties(tmp_path):
    (text := tmp_path / "idea.txt").write_text("\ufeffDouble it.\r\n")
    errors = [503]
    with scripted_endpoint(lambda request: errors.pop() if errors else drafts(request)) as (url, requests):
        report = hearth("ladder", "draft", text, "-o", tmp_path / "out", *drafting(url))
        text.write_text("Halve it.")
        assert (
            "another description"
            in hearth("ladder", "draft", text, "-o", tmp_path / "out", *drafting(url), code=2)["error"]
        )
    assert report["level"] == "V3" and len(report["transient"]) == 1
    assert [each["model"] for each in requests] == ["s", "s", "a", "b"]
    for setting in "RELATIVE_TOLERANCE", "ALLOW_INFINITY", "SCRATCH":
        assert setting in requests[0]["messages"][0]["content"]
    assert requests[2]["messages"] == requests[3]["messages"]
    assert requests[3]["messages"][-1]["content"] == "double(n)\n\nTwice a number."


def test_a_sweep_counts_outcomes_keeps_transient_errors_apart_and_resumes(tmp_path):
    cases, idle = tmp_path / "cases", "def property_true(routine, n): return True"
    for name, texts in {"idle": (SPEC + EVEN + idle, SUM, PRODUCT), "bad": ("1 +", SUM, PRODUCT)}.items():
        (cases / name).mkdir(parents=True)
        for file, text in zip(("spec.py", "a.py", "b.py"), texts, strict=True):
            (cases / name / file).write_text(text)
    (cases / "drafted").mkdir()
    (cases / "drafted/description.txt").write_text("Double it.")
    with scripted_endpoint(lambda request: 503 if request["model"] == "b" else drafts(request)) as (url, _):
        first = hearth("ladder", "sweep", cases, "-o", tmp_path / "out", *drafting(url), code=1)
    assert (first["attempted"], first["terminal"], first["transient"], first["retries"]) == (3, 2, 1, 3)
    assert first["cases"] == {"bad": "bad spec", "drafted": "transient error", "idle": "V3"}

    with scripted_endpoint(lambda request: 401) as (url, _):
        assert "refuses b" in hearth("ladder", "sweep", cases, "-o", tmp_path / "out", *drafting(url), code=2)["error"]

    written = (tmp_path / "out/idle.json").stat().st_mtime_ns
    shutil.copy(cases / "idle/spec.py", cases / "bad")
    (cases / "bad/b.py").write_text("def double(n): return n")
    with scripted_endpoint(drafts) as (url, requests):
        second = hearth("ladder", "sweep", cases, "-o", tmp_path / "out", *drafting(url))
    assert [each["model"] for each in requests] == ["b"] and (tmp_path / "out/idle.json").stat().st_mtime_ns == written
    assert second["cases"] == {"bad": "V1", "drafted": "V3", "idle": "V3"} and second["strictly_clean"] == 1


def test_a_report_never_replaces_the_component_that_it_is_set_against(tmp_path):
    (file := tmp_path / "rival.py").write_text(source := "from hearth.components import Casement")
    options = "--against", f"{file}:Casement", "--examples", 1, "-o", file
    assert "another input" in hearth("ladder", "certify", "ShutteredWindow", *options, code=2)["error"]
    assert file.read_text() == source
