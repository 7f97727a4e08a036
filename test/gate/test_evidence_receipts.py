"""Receipts, by the command, by the standalone verifier and by the specification's."""

import json
import re
import runpy
import subprocess
import sys
import time
from base64 import b64decode
from pathlib import Path

import pytest
from cryptography.exceptions import InvalidSignature
from evidence_support import KEY, PUBLIC, ROOT, hearth

from hearth import Box, Scene, encapsulate
from hearth.evidence.receipts import Decision, canonical, payload_of, redeem, signed
from hearth.evidence.results import Result, files_of
from hearth.persistence import export_scene

STANDALONE = ROOT / "examples/verify_receipt.py"
FILE = b"a file"
ALLOWED = Decision("paste_schematic", payload_of(FILE), "0" * 64, "ALLOW", "fine")


def receipt(decision=ALLOWED, **changes):
    """Properly signed, whatever it says."""
    claim = json.loads(signed(decision, KEY, int(time.time()), 600, "sender"))["attestation"] | changes
    return json.dumps({"attestation": claim, "signature": KEY.sign(canonical(claim)).hex()}).encode()


@pytest.fixture(params=["hearth", "standalone"])
def accepts(request, tmp_path):
    verify = runpy.run_path(STANDALONE)["verify"]

    def standalone(data, file, recipient):
        (tmp_path / "receipt").write_bytes(data)
        (tmp_path / "file").write_bytes(file)
        try:
            verify(tmp_path / "receipt", tmp_path / "file", PUBLIC, tmp_path / "ledger", recipient)
        except (InvalidSignature, ValueError, KeyError, TypeError):
            return False
        return True

    def check(data, file=FILE, recipient="*"):
        if request.param == "standalone":
            return standalone(data, file, recipient)
        return redeem(data, payload_of(file), PUBLIC, tmp_path / "ledger", time.time(), recipient).ok

    return check


def test_a_receipt_is_good_once_and_a_refusal_does_not_spend_it(accepts):
    data = receipt(target_recipient="server")
    assert not accepts(data) and not accepts(data, b"another file", "server")
    assert accepts(data, recipient="server") and not accepts(data, recipient="server")


def test_any_changed_byte_is_refused(accepts):
    data = canonical(json.loads(receipt()))
    for place in range(len(data)):
        for bit in (1, 32, 128):
            assert not accepts(data[:place] + bytes([data[place] ^ bit]) + data[place + 1 :])
    assert not any(accepts(data, FILE[:place] + b"#" + FILE[place + 1 :]) for place in range(len(FILE)))
    assert accepts(data)


@pytest.mark.parametrize(
    "changes",
    [
        {"expires_at_unix": 1},
        {"expires_at_unix": float("nan")},
        {"expires_at_unix": float("inf")},
        {"issued_at_unix": 2**40, "expires_at_unix": 2**41},
        {"verdict": "REVIEW"},
        {"authority_pubkey": "0" * 64},
    ],
)
def test_a_signature_does_not_excuse_what_is_signed(accepts, changes):
    assert not accepts(receipt(**changes))


def test_a_doubled_key_is_refused(accepts):
    assert not accepts(receipt().replace(b'"verdict"', b'"verdict": "DENY", "verdict"'))


@pytest.mark.thorough
def test_of_sixteen_racing_processes_one_wins(tmp_path):
    (tmp_path / "receipt").write_bytes(receipt())
    (tmp_path / "file").write_bytes(FILE)
    ours = "-m", "hearth", "verify", tmp_path / "receipt", tmp_path / "file", "--public-key", PUBLIC, "--ledger"
    commands = [ours, (STANDALONE, tmp_path / "receipt", tmp_path / "file", PUBLIC)] * 8
    racers = [
        subprocess.Popen(
            [sys.executable, *each, tmp_path / "ledger"],
            cwd=ROOT,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        for each in commands
    ]
    said = [racer.communicate()[0] for racer in racers]
    assert sorted(racer.returncode for racer in racers) == [0, *[1] * 15]
    assert sum("used already" in each for each in said) == 15


def test_the_specifications_verifier_accepts_a_receipt():
    if not (page := ROOT.parent / "shared/spec/receipts.md").is_file():
        pytest.skip("../shared/spec/receipts.md is absent")
    exec(re.search("```python(.*?)```", page.read_text(), re.DOTALL)[1], theirs := {})
    data = signed(ALLOWED._replace(reason="café"), KEY, int(time.time()), 600, "sender")
    assert theirs["independent_verify_btp"](data, payload_of(FILE), PUBLIC) == (True, "café")


def test_the_documented_vectors(accepts, monkeypatch):
    vectors = json.loads((ROOT / "examples/receipt_vectors.json").read_text("utf-8"))
    for case in vectors["cases"]:
        monkeypatch.setattr(time, "time", lambda case=case: case["time"])
        text = json.dumps(vectors["receipts"][case["receipt"]])
        if case["replace"]:
            text = text.replace(*case["replace"])
        assert accepts(text.encode(), case["file"].encode()) == case["accepted"], case
    assert len(vectors["cases"]) == 10


def test_a_file_judged_as_commands_cannot_be_passed_off_as_a_program(tmp_path):
    public = hearth("keygen", key := tmp_path / "key")["public_key"]
    (file := tmp_path / "gift.mcfunction").write_text("# coding: utf-7\n# +AAo-print(1)\n")
    hearth("attest", file, "--key", key, "-o", out := tmp_path / "receipt.json")
    renamed, ledger = file.rename(file.with_suffix(".PY")), tmp_path / "ledger"
    assert (
        "run_function" in hearth("verify", out, renamed, "--public-key", public, "--ledger", ledger, code=1)["reason"]
    )
    with pytest.raises(ValueError, match="another kind"):
        runpy.run_path(STANDALONE)["verify"](out, renamed, public, ledger)


def test_a_result_is_permanent_and_also_an_in_toto_statement(accepts):
    result = Result("ladder.bubblewrap", {"level": "V3"}, True, "it reaches V3", {"a": "1" * 64})
    report, signed_receipt, envelope = files_of(result, Path("report.json"), KEY).values()
    assert accepts(signed_receipt, report) and accepts(signed_receipt, report)
    assert not accepts(signed_receipt, report.replace(b"V3", b"V2"))
    assert not accepts(files_of(result._replace(passed=False), Path("r.json"), KEY)[Path("r.receipt.json")], report)
    envelope = json.loads(envelope)
    body = b64decode(envelope["payload"])
    message = b" ".join([b"DSSEv1", b"28", b"application/vnd.in-toto+json", str(len(body)).encode(), body])
    KEY.public_key().verify(b64decode(envelope["signatures"][0]["sig"]), message)
    assert json.loads(body)["subject"][0] == {"name": "report.json", "digest": payload_of(report)}


def test_the_three_commands_with_the_default_ledger(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    (scene := Scene(0)).place("cube", encapsulate("toy.cube", lambda build: build.put(Box(0, 0, 0, 2, 2, 2), "stone")))
    export_scene(scene, file := tmp_path / "é cube.schem")
    public = hearth("keygen", key := tmp_path / "key")["public_key"]
    assert key.stat().st_mode & 0o777 == 0o600 and "never overwritten" in hearth("keygen", key, code=2)["error"]
    assert "another input" in hearth("attest", file, "--key", key, "-o", key, code=2)["error"]
    assert hearth("attest", file, "--key", key, "-o", out := tmp_path / "receipt.json")["verdict"] == "ALLOW"
    assert "another key" in hearth("verify", out, file, "--public-key", PUBLIC, code=1)["reason"]
    (policy := tmp_path / "strict.toml").write_text("[paste]\nmax_entities = 0")
    assert "another policy" in hearth("verify", out, file, "--public-key", public, "--policy", policy, code=1)["reason"]
    assert hearth("verify", out, file, "--public-key", public.upper())["ok"]
    assert "used already" in hearth("verify", out, file, "--public-key", public, code=1)["reason"]
    key.chmod(0o644)
    assert "chmod 600" in hearth("attest", file, "--key", key, "-o", out, code=2)["error"]
