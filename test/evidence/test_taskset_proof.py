"""A proof bundle: what it holds, what it leaves out, and what its verification catches."""

import json
import tempfile
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from evidence_support import PUBLIC, ROOT, hearth, scripted_endpoint
from taskset_support import learner

from hearth.evidence.keys import public_hex, read_key
from hearth.evidence.results import Result, files_of
from hearth.evidence.tasksets.proof import members_of

LOST, WON = "results/baseline/000", "results/skill/000"


@pytest.fixture(scope="module")
def folder():
    """A finished run, whose endpoint is gone."""
    with tempfile.TemporaryDirectory(prefix="tmp", dir=ROOT / "test") as scratch:
        hearth("keygen", key := Path(scratch, "key"))
        with scripted_endpoint(learner) as (url, _):
            subject = ("--base-url", url, "--model", "scripted", "--provider", "script")
            hearth("taskset", "run", "branchcode", *subject, "--first", 2, "--key", key, "-o", key.parent / "run")
        yield key.parent / "run"


@pytest.fixture
def signer(folder):
    return read_key(folder.parent / "key")


@pytest.fixture
def members(folder):
    return members_of(folder / "proof.zip")


@pytest.fixture
def verify(tmp_path, signer):
    def verify(members, code=1, method=ZIP_DEFLATED):
        with ZipFile(tmp_path / "proof.zip", "w", method) as archive:
            for name, data in members.items():
                archive.writestr(name, data)
        return hearth("taskset", "verify", tmp_path / "proof.zip", "--public-key", public_hex(signer), code=code)

    return verify


def resigned(members, name, signer, edit):
    """What the holder of the key could do."""
    edit(document := json.loads(members[name]))
    files = files_of(Result("uplift.no-code", document, True, "", {}), Path(name), signer)
    return members | {file.as_posix(): data for file, data in files.items() if file.as_posix() in members}


def test_a_bundle_verifies_alone_and_gives_the_report(folder, members, verify):
    assert verify(members, code=0)["uplift"] == hearth("taskset", "report", folder)["uplift"]


def test_it_is_refused_under_another_key(folder):
    assert "another key" in hearth("taskset", "verify", folder / "proof.zip", "--public-key", PUBLIC, code=1)["reason"]


def test_raw_episodes_and_the_address_stay_in_the_folder(folder, members):
    episode = json.loads((folder / "episodes" / "baseline" / "000.json").read_text())
    address = json.loads((folder / "run.json").read_text())["base_url"]
    assert episode["reply"] == "a private guess"
    published = b"".join(members.values()).decode()
    assert not [each for each in (episode["reply"], episode["detail"], episode["salt"], address) if each in published]


@pytest.mark.thorough
def test_every_file_is_needed_and_none_can_be_changed(members, verify):
    assert len(members) == 2 + 2 * 5
    for name, data in members.items():
        assert f"{name} is missing" in verify({each: members[each] for each in members if each != name})["reason"]
        assert not verify(members | {name: data.replace(b"1", b"2")})["ok"]


def test_a_dropped_or_altered_result_is_caught(members, verify):
    assert "is missing" in verify({name: data for name, data in members.items() if LOST not in name})["reason"]
    better = members[f"{LOST}.json"].replace(b'"reward": 0.0', b'"reward": 1.0')
    assert "the file has changed" in verify(members | {f"{LOST}.json": better})["reason"]


def test_a_result_cannot_stand_in_for_another(members, verify):
    copied = {LOST + suffix: members[WON + suffix] for suffix in (".json", ".receipt.json")}
    assert "another episode" in verify(members | copied)["reason"]


def test_a_bundle_with_a_raw_episode_breaks_the_policy(members, verify):
    assert "do not belong in a proof" in verify(members | {"episodes/skill/000.json": b"{}"})["reason"]


def test_a_signed_report_must_still_follow_from_the_results(members, verify, signer):
    boasting = resigned(members, "report.json", signer, lambda report: report["uplift"].update(verdict="uplift"))
    assert "its uplift" in verify(boasting)["reason"]
    regraded = resigned(members, f"{LOST}.json", signer, lambda result: result.update(reward=1.0))
    assert "uplift and results" in verify(regraded)["reason"]
    hiding = resigned(members, "report.json", signer, lambda report: report["results"].pop(f"{LOST}.json"))
    assert "its uplift" in verify({name: data for name, data in hiding.items() if LOST not in name})["reason"]
    other = resigned(members, f"{LOST}.json", signer, lambda result: result.update(task_hash="sha256:" + "0" * 64))
    assert "not locked" in verify(other)["reason"]


def test_what_is_no_bundle_is_bad_input(folder, members, verify, tmp_path):
    (cut := tmp_path / "cut.zip").write_bytes((folder / "proof.zip").read_bytes()[:500])
    for file in (cut, folder / "report.json", folder, tmp_path / "absent.zip"):
        assert str(file) in hearth("taskset", "verify", file, "--public-key", PUBLIC, code=2)["error"]
    assert "deflate" in verify(members, code=2, method=ZIP_BZIP2)["error"]
    assert "unpacks to more" in verify({"report.json": bytes(65 << 20)}, code=2)["error"]
