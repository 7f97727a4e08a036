"""The board: attribution, scores, verification, the page and the sweep."""

import hashlib
import io
import json
import sys
from base64 import b64decode
from html.parser import HTMLParser
from pathlib import Path
from threading import Timer

import numpy as np
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from evidence_support import KEY, PUBLIC, hearth
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from typer.testing import CliRunner

from hearth.blocks import BlockVolume, block
from hearth.cli import app
from hearth.evidence.board import atomic_rewrite
from hearth.evidence.board.attribution import credited_label
from hearth.evidence.board.relabelling import relabelled
from hearth.evidence.board.rules import rule_table
from hearth.evidence.board.runs import MAX_INDEX_BYTES, runs_in
from hearth.evidence.board.standings import standings
from hearth.evidence.board.verification import checked
from hearth.evidence.errors import EvidenceError
from hearth.evidence.keys import public_hex
from hearth.evidence.receipts import RUN_COMMANDS, Decision, payload_of, signed
from hearth.evidence.results import Result, files_of, receipt_of
from hearth.formats import RawSchematic, encode
from hearth.geometry import Box
from hearth.persistence.atomic_write import write_together

TABLE = rule_table()
STRANGER = Ed25519PrivateKey.from_private_bytes(bytes(32))
TEMPLATE = {"agent": "seedkit", "provider": "claude", "model": "template-induction-ring"}


def run(**changes):
    return {"agent": "me", "provider": "acme", "model": "mason", "task": "hut", "reward": 1} | changes


def lines(*rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows).encode()


@pytest.fixture
def index(tmp_path):
    return tmp_path / "runs.jsonl"


def board(index, rows, *options):
    index.write_bytes(lines(*rows))
    return hearth("board", index, *options)["rows"]


def pillar(name):
    volume = BlockVolume(box := Box(0, 0, 0, 2, 4, 2), np.full(box.size, block(name).id, np.uint16))
    return encode(RawSchematic.of(volume, "pillar"), Path("pillar.litematic"))


def signed_run(folder, name="a", key=KEY, build=None, **changes):
    row = run(taskset="huts", arm="with") | changes
    document = row | {"build_sha256": build and hashlib.sha256(build).hexdigest()}
    files = files_of(Result("taskset", document, row["reward"] == 1, "graded", {}), folder / f"{name}.json", key)
    write_together(files | ({folder / f"{name}.litematic": build} if build else {}))
    return row | {"result": f"{name}.json", "build": build and f"{name}.litematic"}


@pytest.mark.parametrize(
    ("agent", "model", "credited"),
    [
        ("mac-158f", "template-anything-ring", "python/sympy"),
        ("claude-web", "template-zmod-decide", "lean/decide"),
        ("seedkit", "template-ring", "lean/ring"),
        (" SeedKit", " TEMPLATE - New - Ring ", "lean/ring"),
        ("seedkit", "\u200btemplate\u2011decide", "lean/decide"),
        ("seedkit", "template-string", "unattributed"),
        ("seedkit", "template-ring-omega", "unattributed"),
        ("stranger", "template-ring", "unattributed"),
        ("hearth", "template-gold", "script/gold"),
        ("hearth", "template-near-miss", "script/near-miss"),
        ("hearth", "template-naive", "script/naive"),
        ("hearth", "template-fools-gold", "unattributed"),
        ("mac-158f", "Opus", "claude/Opus"),
        ("seedkit", "templated-ring", "claude/templated-ring"),
    ],
)
def test_attribution(agent, model, credited):
    label = credited_label(agent, "claude", model, TABLE)
    assert str(label) == credited
    assert credited_label(agent, *label, TABLE) == label


def test_rows_are_scored_and_ranked(index):
    rows = [run(task=n, reward=int(n < 8)) for n in range(9)] + [run(agent="you", provider=" ACME", reward=0)]
    rows += [run(**TEMPLATE), run(provider="lean", model="ring"), run(model="template-new"), run(model="x", reward=0.5)]
    mason, engine, partial, unknown = board(index, rows)
    assert [row["rank"] for row in (mason, engine, partial, unknown)] == [1, None, None, None]
    assert (engine["provider"], engine["model"], engine["kind"], engine["runs"]) == ("lean", "ring", "engine", 2)
    assert (mason["provider"], mason["kind"], mason["runs"], mason["score"]) == ("acme", "model", 10, 0.8)
    assert mason["interval"] == pytest.approx([0.4902, 0.9433], abs=1e-4)
    assert (mason["fractional"], partial["fractional"]) == (False, True)
    assert (unknown["provider"], unknown["unclaimed"]) == ("unattributed", ["template-new by me"])


def test_tasksets_and_arms_are_not_pooled_and_files_are(index, tmp_path):
    (more := tmp_path / "more.jsonl").write_bytes(lines(run(), run(taskset="b", arm="with")))
    rows = board(index, [run(), run(taskset="a", arm="with"), run(taskset="a", arm="without", reward=0)], more)
    assert [(row["taskset"], row["arm"], row["runs"]) for row in rows] == [
        (None, None, 2),
        ("a", "with", 1),
        ("a", "without", 1),
        ("b", "with", 1),
    ]
    assert "given twice" in hearth("board", index, index, code=2)["error"]


RULE = '[[rule]]\nagents = ["me"]\nprovider = "script"\nmodel = "stamper"\n'


def test_a_later_rule_claims_what_the_sweep_left(index, tmp_path):
    index.write_bytes(before := lines(run(model="template-new")))
    assert hearth("board", "relabel", index, "--write")["unattributed"] == 1
    assert index.read_bytes() == before
    (rules := tmp_path / "rules.toml").write_text(RULE)
    hearth("board", "relabel", index, "--write", "--rules", rules)
    assert [(row["model"], row["kind"]) for row in hearth("board", index)["rows"]] == [("stamper", "engine")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (RULE.replace("agents", "agnets"), "unknown key agnets"),
        ('engine_providers = ["claude"]\n' + RULE, "unknown key engine_providers"),
        (RULE.replace("stamper", " Template-x"), "idempotent"),
        (RULE.replace("script", "claude"), "could be a model"),
        (RULE.replace('"me"', '"mac-158f"'), "already credits"),
        (RULE + 'last_token = "near-miss"', "one whole token"),
        (RULE + 'template = "opus"', "one whole name"),
        ("[rule]", "double brackets"),
        ("[[rule", "not valid TOML"),
    ],
)
def test_bad_rules_are_refused(tmp_path, text, cause):
    (rules := tmp_path / "rules.toml").write_text(text)
    with pytest.raises(EvidenceError, match=cause):
        rule_table([rules])


def test_only_a_pinned_key_verifies_and_a_sweep_keeps_it_so(index, tmp_path):
    rows = [signed_run(tmp_path, **TEMPLATE), signed_run(tmp_path, "b", reward=0, **TEMPLATE)]
    rows.append(signed_run(tmp_path, "c", STRANGER, **TEMPLATE))
    assert board(index, rows)[0]["verified"] == 0
    assert board(index, rows, "--public-key", public_hex(STRANGER), "--public-key", PUBLIC)[0]["verified"] == 3
    before, evidence = board(index, rows, "--public-key", PUBLIC), {f: f.read_bytes() for f in tmp_path.glob("*.json")}
    assert before[0]["verified"] == 2
    assert len(hearth("board", "relabel", index, "--write")["changes"]) == 3
    assert hearth("board", index, "--public-key", PUBLIC)["rows"] == before
    assert {file: file.read_bytes() for file in evidence} == evidence


def test_pooling_runs_of_other_settings_is_said(index, tmp_path):
    rows = [signed_run(tmp_path, name, settings_digest=name[0]) for name in ("a1", "a2", "b")]
    assert board(index, rows, "--public-key", PUBLIC)[0]["settings"] == 2
    assert "pools 2 different" in CliRunner().invoke(app, ["board", str(index), "--public-key", PUBLIC]).stdout


def doubts(index, *rows):
    return [each.doubt for each in checked(runs_in(lines(*rows), index), [PUBLIC], TABLE)]


@pytest.mark.parametrize("field", ["agent", "provider", "model", "task", "taskset", "arm", "reward", "build"])
def test_a_row_must_say_what_was_signed(index, tmp_path, field):
    row = signed_run(tmp_path, build=b"blocks")
    (tmp_path / "other").write_bytes(b"finer blocks")
    altered = row | {field: 0 if field == "reward" else "other"}
    assert doubts(index, altered, row) == [f"it differs from the signed result in its {field}", None]


def test_a_receipt_counts_once_even_if_copied(index, tmp_path):
    row = signed_run(tmp_path)
    for suffix in (".json", ".receipt.json"):
        (tmp_path / f"copy{suffix}").write_bytes((tmp_path / f"a{suffix}").read_bytes())
    assert doubts(index, row, row | {"result": "copy.json"}) == [None, "its receipt has been counted already"]


def test_other_evidence_does_not_verify(index, tmp_path):
    row, file = signed_run(tmp_path, reward=0), tmp_path / "a.json"
    file.write_bytes(forged := file.read_bytes().replace(b'"reward": 0', b'"reward": 1'))
    row["reward"] = 1
    assert "has changed" in doubts(index, row)[0]
    receipt_of(file).write_bytes(
        signed(Decision(RUN_COMMANDS, payload_of(forged), "0" * 64, "DENY", ""), KEY, 0, 1, "")
    )
    assert "a permission" in doubts(index, row)[0]
    receipt_of(file).unlink()
    assert doubts(index, row) == ["its receipt is missing"]


@pytest.mark.parametrize("path", ["../a.json", "/a.json", "up/a.json"])
@pytest.mark.parametrize("field", ["result", "build"])
def test_paths_stay_in_the_folder(index, tmp_path, field, path):
    (tmp_path / "up").symlink_to("..")
    with pytest.raises(EvidenceError, match=r"line 2: .* leads outside"):
        doubts(index, run(), run(**{field: path}))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"agent": "me"', "not one JSON object"),
        (b"[]", "not a JSON object"),
        (b'{"agent": "me"}', "provider is missing"),
        (b'{"model": "a", "model": "b"}', "occurs twice"),
        (lines(run(reward=float("nan"))), "reward must be a number from 0 to 1, and is NaN"),
        (lines(run(reward=2)), "from 0 to 1"),
        (lines(run(model=" ")), "model must be"),
        (b"\xe9", "not UTF-8"),
        pytest.param(b"[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_written(index, line, cause):
    index.write_bytes(before := lines(run(**TEMPLATE)) + b"\n" + line)
    for command in (["board"], ["board", "relabel", "--write"]):
        error = hearth(*command, index, code=2)["error"]
        assert "line 3" in error and cause in error
    assert index.read_bytes() == before


def test_a_file_past_the_limit_is_refused(index):
    with index.open("wb") as file:
        file.truncate(MAX_INDEX_BYTES + 1)
    assert "limit of 16 MiB" in hearth("board", index, code=2)["error"]


def test_the_sweep_changes_only_labels_in_a_file_as_saved(index):
    row = '{"note":{"model":"é\\"}"},"agent":"seedkit","provider":%s,"model": %s,"task":1,"reward":1.00,"n":1e999%s} '
    template = row % ('"claude"', '"template-ring"', "")
    swept = row % ('"lean"', '"ring"', ', "recorded_as": {"provider": "claude", "model": "template-ring"}')
    layout = "\ufeff{0}\r\n\r\n  {1}\r\n{0}".format
    plain = board(index, [json.loads(template), run(), json.loads(template)])
    index.write_bytes(before := layout(template, json.dumps(run())).encode())
    index.chmod(0o640)
    assert hearth("board", index)["rows"] == plain
    assert [change["line"] for change in hearth("board", "relabel", index)["changes"]] == [1, 4]
    assert index.read_bytes() == before
    assert hearth("board", "relabel", index, "--write")["written"]
    assert index.read_bytes() == layout(swept, json.dumps(run())).encode()
    assert index.stat().st_mode & 0o777 == 0o640
    assert not hearth("board", "relabel", index, "--write")["written"]


def test_an_earlier_original_is_kept(index):
    swept = relabelled(lines(run(recorded_as="older", **TEMPLATE)), index, TABLE)
    assert json.loads(swept.data)["recorded_as"] == {
        "provider": "claude",
        "model": TEMPLATE["model"],
        "recorded_as": "older",
    }


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who is writing")
def test_rows_appended_during_a_sweep_are_kept(index, monkeypatch):
    index.write_bytes(b"old\nearly\n")
    replace = Path.replace

    def replace_under_a_slow_writer(staged, target):
        stream = index.open("ab")
        Timer(0.2, lambda: (stream.write(b"late\n"), stream.close())).start()
        return replace(staged, target)

    monkeypatch.setattr(Path, "replace", replace_under_a_slow_writer)
    atomic_rewrite.replace_beginning(index, b"old\n", b"new\n")
    assert index.read_bytes() == b"new\nearly\nlate\n"
    with pytest.raises(EvidenceError, match="edited meanwhile"):
        atomic_rewrite.replace_beginning(index, b"old\n", b"")
    monkeypatch.setattr(atomic_rewrite, "_WAIT_FOR_WRITER", 0)
    with index.open("ab"), pytest.raises(EvidenceError, match="open for writing"):
        atomic_rewrite.replace_beginning(index, b"new\n", b"")
    assert index.read_bytes() == b"new\nearly\nlate\n"


def typed(*names):
    return st.sampled_from([spelling for name in names for spelling in (name, name.upper(), f" {name.title()} ")])


RUNS = st.builds(
    run,
    agent=typed("mac-158f", "claude-web", "seedkit", "hearth", "stranger"),
    provider=typed("claude", "lean", "script"),
    model=typed("opus", "ring", "template-ring", "template-x-decide", "template-string", "template-gold", "template-"),
    reward=st.sampled_from([0, 1, 0.1, 0.7]),
    arm=st.sampled_from([None, "with"]),
)


@given(st.lists(st.tuples(RUNS, st.booleans()), min_size=1, max_size=10))
def test_a_sweep_never_changes_the_board_and_no_model_gains_a_template(drawn):
    index = Path("runs.jsonl")

    def rows_of(data):
        return standings(checked(runs_in(data, index), [], TABLE), TABLE)

    before = lines(*(row for row, _ in drawn))
    after = relabelled(before, index, TABLE).data
    pairs = zip(before.splitlines(), after.splitlines(), drawn, strict=True)
    during = b"\n".join(new if reached else old for old, new, (_, reached) in pairs)
    templates = {line for line, (row, _) in enumerate(drawn, 1) if "template-" in row["model"].lower()}
    for data in (before, during, after):
        rows = rows_of(data)
        assert [row.as_data() for row in rows] == [row.as_data() for row in rows_of(before)]
        assert sum(len(row.runs) for row in rows) == len(drawn)
        for row in rows:
            assert "template" not in row.label.model.lower()
            if templates & {each.run.line for each in row.runs}:
                assert row.kind != "model" and "claude" not in row.label.provider.lower()
    assert relabelled(after, index, TABLE).data == after


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.sources, self.texts = set(), [], []
        self.feed(file.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href", "onerror")]

    def handle_data(self, text):
        self.texts.append(text)


def test_the_page_draws_each_build_and_marks_receipts(index, tmp_path):
    rows = [signed_run(tmp_path, name, build=pillar(name)) for name in ("red_wool", "lime_wool")]
    rows += [signed_run(tmp_path, model="vandal", build=b"no schematic"), run(model="vandal", build="gone.litematic")]
    board(index, rows, "--public-key", PUBLIC, "--html", file := tmp_path / "board.html")
    page = Page(file)
    images = [Image.open(io.BytesIO(b64decode(url.removeprefix("data:image/webp;base64,")))) for url in page.sources]
    centres = [image.getpixel((160, 120)) for image in images]
    assert [centre.index(max(centre)) for centre in centres] == [0, 1]
    assert (page.texts.count("✓ Verified"), page.texts.count("Not verified")) == (2, 1)
    assert {"The file is missing", "The file is not a readable schematic", "95% interval 34.2 to 100.0%"} <= {
        *page.texts
    }
    board(index, rows[:2], "--html", file, "--max-builds", 1)
    assert "2 builds, 1 not drawn" in Page(file).texts
    for precious in (index, tmp_path / "red_wool.receipt.json"):
        assert "another input" in hearth("board", index, "--html", precious, code=2)["error"]


def test_users_text_stays_text(index, tmp_path):
    markup = '"><script>alert(1)</script><img src=x onerror=y>'
    text = f"{markup}\x1b[2J\u202e\n"
    (tmp_path / "a.litematic").write_bytes(pillar("stone"))
    rows = [run(**dict.fromkeys(("provider", "model", "task", "taskset", "arm"), text), build="a.litematic")]
    index.write_bytes(
        lines(*rows, run(agent=text, model=f"template-{text}"), run(agent="mac-158f", model=f"template-{text}"))
    )
    for command in (["board", "--html", str(tmp_path / "board.html")], ["board", "relabel"]):
        output = CliRunner().invoke(app, [*command, str(index)], color=True).stdout
        assert f"{markup}\\x1b[2J\\u202e" in output and not {"\x1b", "\u202e"} & set(output)
    page = Page(tmp_path / "board.html")
    assert "script" not in page.tags and [source[:5] for source in page.sources] == ["data:"]
    assert f"{markup}\\x1b[2J\\u202e" in page.texts
