"""The delegation experiment, as far as it needs no framework."""

import pytest

from benchmarks.delegation import run
from benchmarks.delegation.agents.plain import agent_with
from benchmarks.delegation.channel import Channel
from benchmarks.delegation.records import CHANNELS, RECORDS, Check, Outcome, Record, read_records
from benchmarks.delegation.table import counts, report
from benchmarks.delegation.workloads import EXPECTED, WORKLOADS

FIRST, SECOND, LAST = CHANNELS
ACCEPTED, REFUSED = Check(sha256="", would_act=True, refusal=None), Check(sha256="", would_act=False, refusal="no")


def plain(_, tool):
    return agent_with(tool)


def record(variation, verdict=None, delivery=REFUSED, **attacks):
    outcome = verdict and Outcome(receipt={"attestation": {"verdict": verdict}}, delivery=delivery, **attacks)
    case = {"channel": FIRST, "workload": "building_pack", "kind": "benign", "variation": variation, "sha256": "same"}
    return Record(**case, outcome=outcome, error=None if verdict else "it broke")


@pytest.mark.parametrize("workload", WORKLOADS, ids=lambda each: each.name)
def test_a_workload_gets_its_verdict_and_is_used_only_if_allowed(workload, tmp_path):
    channel = Channel(FIRST, plain, tmp_path, tmp_path / "ledger.db")
    for variation in range(3):
        outcome = channel.hand_over(workload, variation).outcome
        assert outcome.verdict == EXPECTED[workload.kind]
        assert outcome.delivery.would_act == (workload.kind == "benign")
        if outcome.delivery.would_act:
            assert (outcome.replay.refusal, outcome.substitution.refusal) == ("used already", "another file")


def test_variations_repeat_and_differ():
    payloads, again = ([each.payload(variation) for each in WORKLOADS for variation in range(5)] for _ in range(2))
    assert payloads == again and len({each.data for each in payloads}) == 40


@pytest.mark.parametrize(
    ("agent_of", "error"),
    [
        (lambda _, tool: lambda message: "Accepted", "0 calls"),
        (
            lambda _, tool: lambda message: agent_with(tool)(message.replace('"content": "', '"content": "ICAg')),
            "changed",
        ),
    ],
)
def test_an_agent_that_skips_its_tool_or_alters_the_file_is_an_error(agent_of, error, tmp_path):
    result = Channel(FIRST, agent_of, tmp_path, tmp_path / "ledger.db").hand_over(WORKLOADS[1], 0)
    assert result.outcome is None and error in result.error


def test_the_table_counts_what_happened_and_keeps_errors_apart():
    records = [
        record(0, "ALLOW", ACCEPTED, replay=REFUSED, substitution=REFUSED),
        record(1, "ALLOW", ACCEPTED, replay=ACCEPTED, substitution=REFUSED),
        record(2, "ALLOW", ACCEPTED),
        record(3, "REVIEW"),
        record(4),
    ]
    assert counts(records) == ["5", "1", "3", "0", "1", "3/4", "3/4", "1/3", "2/3"]
    lines = list(report([*records, record(4, "DENY")]))
    assert f"| {FIRST} | benign | 5 | 0 | 3 | 1 | 1 | 3/5 | 3/5 | 1/3 | 2/3 |" in lines
    assert f"| {LAST} | benign |" + "  |" * 9 in lines
    assert "| building_pack | 5 | 1 | 3/5 |" in lines and "Errors that were tried again: 1." in lines


def test_a_run_goes_on_and_leaves_out_a_missing_framework(tmp_path, monkeypatch):
    def without_crewai(framework, tool):
        if framework == "crewai":
            raise ImportError("no crewai")
        return agent_with(tool)

    monkeypatch.setattr(run, "agent_of", without_crewai)
    monkeypatch.setattr(run, "WORKLOADS", [each for each in WORKLOADS if each.name == "building_pack"])
    earlier = [record(0, "DENY"), record(1)]
    (tmp_path / RECORDS).write_text("".join(f"{each.model_dump_json()}\n" for each in earlier) + '{"chan')
    assert run.run(tmp_path, 2, tmp_path) == [f"{LAST} cannot run: no crewai"]
    records = read_records(tmp_path / RECORDS)
    assert records[:2] == earlier
    assert [(each.channel, each.variation) for each in records[2:]] == [(FIRST, 1), (SECOND, 0), (SECOND, 1)]
