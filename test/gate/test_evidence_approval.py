"""The owner's approval after a REVIEW, and making the key."""

import json
import resource
import runpy
import subprocess
import sys

import pytest
from evidence_support import ROOT, hearth


class Owner:
    def __init__(self, folder):
        self.key = folder / "owner.key"
        self.public = hearth("keygen", self.key)["public_key"]
        self.file = folder / "gift.mcfunction"
        self.review = folder / "review.json"
        self.approval = folder / "approved.json"
        self.ledger = folder / "ledger"

    def attest(self, commands, *options, code=1):
        self.file.write_text(commands)
        return hearth("attest", self.file, "--key", self.key, "-o", self.review, *options, code=code)

    def approve(self, *options, code=0):
        return hearth("approve", self.review, self.file, "--key", self.key, "-o", self.approval, *options, code=code)

    def verify(self, receipt, *options, code=0):
        pinned = "--public-key", self.public, "--ledger", self.ledger
        return hearth("verify", receipt, self.file, *pinned, *options, code=code)


@pytest.fixture
def owner(tmp_path):
    return Owner(tmp_path)


def test_an_approval_allows_the_file_once_and_says_whose_word_it_is(owner, tmp_path):
    (policy := tmp_path / "policy.toml").write_text("[paste]\nmax_entities = 3")
    review = owner.attest("kill @e[type=bat]", "--agent", "Alex", "--recipient", "server", "--policy", policy)
    assert review["verdict"] == "REVIEW"
    owner.approve("--note", "only bats,\n\x1b[2J as agreed", "--expires-in", 60)

    claim = json.loads(owner.approval.read_text())["attestation"]
    assert (claim["action_type"], claim["originating_agent"]) == ("run_function.approved", "Alex")
    assert claim["expires_at_unix"] - claim["issued_at_unix"] == 60
    assert "recipient" in owner.verify(owner.approval, code=1)["reason"]
    accepted = owner.verify(owner.approval, "--recipient", "server", "--policy", policy)
    assert accepted["approved"]
    assert "the owner looked" in accepted["reason"] and review["reason"] in accepted["reason"]
    assert r"only bats, \x1b[2J as agreed" in accepted["reason"]
    assert "used already" in owner.verify(owner.approval, "--recipient", "server", code=1)["reason"]
    assert "verdict is REVIEW" in owner.verify(owner.review, "--recipient", "server", code=1)["reason"]


def test_the_standalone_verifier_accepts_an_approval_once(owner):
    owner.attest("kill @e[type=bat]")
    owner.approve()
    verify = runpy.run_path(ROOT / "examples/verify_receipt.py")["verify"]
    verify(owner.approval, owner.file, owner.public, owner.ledger)
    with pytest.raises(ValueError, match="used already"):
        verify(owner.approval, owner.file, owner.public, owner.ledger)


def test_what_the_gate_allowed_is_not_called_approved(owner):
    owner.attest("say hello", code=0)
    assert "ALLOW already" in owner.approve(code=1)["reason"]
    assert not owner.verify(owner.review)["approved"]


def test_a_denial_a_changed_file_and_anothers_receipt_cannot_be_approved(owner):
    owner.attest("op Stranger")
    assert "DENY" in owner.approve(code=1)["reason"]
    owner.attest("kill @e[type=bat]")
    owner.file.write_text("kill @a")
    assert "the file has changed" in owner.approve(code=1)["reason"]
    owner.attest("kill @e[type=bat]")
    owner.key.unlink()
    hearth("keygen", owner.key)
    assert "another key" in owner.approve(code=1)["reason"]
    assert not owner.approval.exists()


def test_the_result_of_a_run_cannot_be_approved(owner, tmp_path):
    owner.file = tmp_path / "gift.py"
    owner.file.write_text("import something_unknown")
    ran = hearth("run", owner.file, "--key", owner.key, "-o", tmp_path / "gift.litematic", code=1)
    assert ran["verdict"] == "REVIEW"
    owner.review, owner.file = tmp_path / "gift.run.receipt.json", tmp_path / "gift.run.json"
    assert "receipt of a result" in owner.approve(code=1)["reason"]


def test_an_approval_does_not_replace_the_review(owner):
    owner.attest("kill @e[type=bat]")
    owner.approval = owner.review
    assert "another input" in owner.approve(code=2)["error"]


def test_keygen_leaves_nothing_when_the_disk_takes_nothing(tmp_path):
    key = tmp_path / "owner.key"
    done = subprocess.run(
        [sys.executable, "-B", "-m", "hearth", "keygen", key],
        cwd=ROOT,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    assert done.returncode == 2 and f"no key was written to {key}" in done.stderr
    assert not list(tmp_path.iterdir())
    hearth("keygen", key)
    assert list(tmp_path.iterdir()) == [key]
