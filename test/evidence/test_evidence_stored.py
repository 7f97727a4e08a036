"""Files of the first release stay readable. Never write stored/evidence1 again: a new version gets a new folder."""

import json
import runpy
import shutil
import sqlite3
import time
from base64 import b64encode
from contextlib import closing

import pytest
from evidence_support import PUBLIC, ROOT, hearth

from hearth.evidence.gate.policy import Policy
from hearth.evidence.keys import public_hex, read_key
from hearth.evidence.ladder.report import LadderReport
from hearth.evidence.ladder.sweep import SweepRecord
from hearth.evidence.tasksets.locks import Commitment, Lock

PINNED = "--public-key", PUBLIC
REDEEMING = "verify", "permission.json", "tidy.txt", *PINNED, "--policy", "policy.toml", "--ledger"


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    """Work in a copy, at the time when the permission was issued."""
    monkeypatch.chdir(folder := shutil.copytree(ROOT / "test/stored/evidence1", tmp_path / "stored"))
    issued = json.loads((folder / "permission.json").read_bytes())["attestation"]["issued_at_unix"]
    monkeypatch.setattr(time, "time", lambda: issued)
    return folder


@pytest.fixture
def key(stored):
    """The key of the documented vectors, as PKCS #8 of version 0 (RFC 8410)."""
    label, der = "PRIVATE KEY", bytes.fromhex("302e020100300506032b657004220420") + bytes(range(32))
    (file := stored / "key").write_text(f"-----BEGIN {label}-----\n{b64encode(der).decode()}\n-----END {label}-----\n")
    file.chmod(0o600)
    return file


def test_a_key(key):
    assert public_hex(read_key(key)) == PUBLIC


def test_a_permission_with_its_policy_and_its_ledger():
    assert hearth(*REDEEMING, "new.db")["ok"]
    assert "used already" in hearth(*REDEEMING, "ledger.db", code=1)["reason"]


def test_the_default_policy_keeps_its_hash():
    assert Policy().digest == "c3aa134a7a68772ad224a1c6a885478428760185f317d093b5fc24295d8be2c6"


def test_a_ladder_report(stored):
    assert hearth("verify", "ladder.receipt.json", "ladder.json", *PINNED)["ok"]
    report = LadderReport.model_validate_json((stored / "ladder.json").read_bytes())
    assert report.level == "V3" and report.strictly_clean


def test_a_sweep_record(stored):
    record = SweepRecord.model_validate_json((stored / "sweep_record.json").read_bytes())
    assert record.line == "packing: V3" and record.report.strictly_clean
    assert [each.tested for each in record.report.properties] == [None] * 4


def test_a_lock_and_its_commitment(stored):
    lock = Lock.read(stored / "run/lock.json")
    assert lock.identity == "sha256:ec58efcfa1106a706ad154cb4f70b282c30c0201872a11b62f412d840e00f39a"
    assert Lock.of(Commitment.read(stored / "commitment.json"), lock.taskset_ref.package, lock.engine_digest) == lock


def test_a_run_and_its_proof(key):
    proved = hearth("taskset", "verify", "run/proof.zip", *PINNED)["uplift"]
    assert proved["ties"] == 1 and hearth("taskset", "report", "run", "--key", key)["uplift"] == proved


def test_rows_and_rules(stored):
    row = {"agent": "my-pipeline", "provider": "a", "model": "template-tall-tower", "task": 1, "reward": 0}
    (stored / "foreign.jsonl").write_text(json.dumps(row | {"format": "litematic"}))
    rows = hearth("board", "run/runs.jsonl", "foreign.jsonl", "--rules", "rules.toml", *PINNED)["rows"]
    assert [(each["model"], each["verified"]) for each in rows] == [("tower-stamper", 0), ("gold", 1), ("gold", 1)]


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("policy.toml", (*REDEEMING, "new.db")),
        ("rules.toml", ("board", "run/runs.jsonl", "--rules", "rules.toml")),
        ("run/runs.jsonl", ("board", "run/runs.jsonl")),
        ("run/run.json", ("taskset", "report", "run")),
        ("run/episodes/skill/000.json", ("taskset", "report", "run")),
    ],
)
def test_a_later_format_is_refused(stored, name, command):
    (stored / name).write_bytes((stored / name).read_bytes().replace(b'/1"', b'/9"'))
    error = hearth(*command, code=2)["error"]
    assert (stored / name).name in error and "format" in error


def test_a_later_ledger_is_refused():
    with closing(sqlite3.connect("later.db")) as ledger:
        ledger.execute("PRAGMA user_version = 1")
    assert "later version" in hearth(*REDEEMING, "later.db", code=2)["error"]
    with pytest.raises(ValueError, match="later ledger"):
        runpy.run_path(ROOT / "examples/verify_receipt.py")["verify"]("permission.json", "tidy.txt", PUBLIC, "later.db")
