"""What an endpoint's responses are taken to mean, and the answer and the code in a reply."""

import time
from email.utils import formatdate
from textwrap import indent
from types import SimpleNamespace

import pytest
from evidence_support import Response, completion, failure, hearth, scripted_endpoint

from hearth.evidence import endpoint
from hearth.evidence.endpoint import Endpoint
from hearth.evidence.errors import Postponed, Transient, UnfinishedReply, retried
from hearth.evidence.replies import answer_in, code_in

pytestmark = pytest.mark.usefixtures("without_pauses")
CALL = {"id": "1", "type": "function", "function": {"name": "f", "arguments": "{}"}}
PROGRAM = "import math\n\n\ndef area(r):\n    return math.pi * r * r\n"
FENCED = f"```python\n{PROGRAM}```\n"
DRAFT = f"```python\n{PROGRAM}\n\ndef longer_and_wrong():\n    pass\n```\n"


def asked(response):
    with scripted_endpoint(lambda _: response) as (url, _):
        return Endpoint(url).ask("m", "", "Go.")


@pytest.mark.parametrize(
    ("response", "text"),
    [
        (completion("a"), "a"),
        (completion(""), ""),
        (completion("a", None), "a"),
        (completion("a", "eos_token"), "a"),
        (completion("a", "STOP", tool_calls=[], refusal=None, reasoning_content="b"), "a"),
        (completion([{"type": "text", "text": "a"}, {"type": "text", "text": "b"}, "c"]), "abc"),
        (completion([{"type": "thinking", "thinking": [{"text": "b"}]}, {"type": "text", "text": "a"}]), "a"),
        (completion([{"type": "reasoning", "text": "b"}, {"type": "text", "text": "a"}]), "a"),
        (completion("a\ud800"), "a?"),
        (completion([{"type": "text", "text": "a\ud800"}]), "a?"),
    ],
)
def test_a_finished_reply_gives_its_text(response, text):
    assert asked(response) == text


@pytest.mark.parametrize(
    ("response", "kind", "cause"),
    [
        (completion("BRANCH-", "length"), UnfinishedReply, "cut off"),
        (completion(None, "length", reasoning_content="Hm"), UnfinishedReply, "cut off"),
        (completion("<think>Hm"), UnfinishedReply, "inside a <think>"),
        (completion("a", "content_filter"), UnfinishedReply, "filter"),
        (completion(None, "tool_calls", tool_calls=[CALL]), UnfinishedReply, "tool"),
        (completion("", tool_calls=[CALL]), UnfinishedReply, "tool"),
        (completion("", reasoning_content="Let me see"), UnfinishedReply, "no answer"),
        (completion("\n", reasoning="Let me see"), UnfinishedReply, "no answer"),
        (completion("<think>Let me see</think>\n"), UnfinishedReply, "no answer"),
        (completion(None, refusal="No."), UnfinishedReply, "refused: No."),
        (completion([{"type": "refusal", "refusal": "No."}]), UnfinishedReply, "refused: No."),
        (completion(None), UnfinishedReply, "no text"),
        (completion([{"type": "thinking", "thinking": "Hm"}]), UnfinishedReply, "no text"),
        (completion("a", "error"), Transient, "finish_reason error"),
        (completion("a", "abort"), Transient, "finish_reason abort"),
        (Response({"error": {"message": "overloaded"}}), Transient, "overloaded"),
        (Response(completion("a").body | {"error": "overloaded"}), Transient, "overloaded"),
        (Response({"choices": [{"message": {"content": "a"}, "error": {"code": 502}}]}), Transient, "502"),
        (Response({"choices": []}), Transient, "no choices"),
        (Response({"choices": [None]}), Transient, "not a chat completion"),
        (Response([]), Transient, "not a chat completion"),
        (Response(b"<html>\xff"), Transient, "not a chat completion"),
    ],
)
def test_anything_else_is_an_error(response, kind, cause):
    with pytest.raises(kind, match=cause):
        asked(response)


@pytest.fixture
def pauses(monkeypatch):
    """The endpoint's clock stands still, but for the pauses that it takes."""
    taken = []
    clock = SimpleNamespace(sleep=taken.append, monotonic=lambda: sum(taken), time=lambda: 1e9 + sum(taken))
    monkeypatch.setattr(endpoint, "time", clock)
    return taken


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("7", 7),
        ("1.5", 1.5),
        (formatdate(1e9 + 30, usegmt=True), 30),
        (time.asctime(time.gmtime(1e9 + 30)), 30),
        (formatdate(1e9 - 30, usegmt=True), 0),
        ("Sun, 09 Sep 99999999999 01:46:40 GMT", 0),
        ("-5", 0),
        ("nan", 0),
        ("soon", 0),
    ],
)
def test_retry_after_is_waited_for(pauses, status, header, seconds):
    responses, errors = ["a", failure(status, retry_after=header)], []
    with scripted_endpoint(lambda _: responses.pop()) as (url, _):
        server = Endpoint(url)
        assert retried(lambda: server.ask("m", "", "Go."), errors) == "a"
    assert pauses == [0, seconds] and len(errors) == 1


@pytest.mark.parametrize("header", ["121", "9" * 400, formatdate(2e9, usegmt=True)])
def test_a_pause_past_the_limit_is_neither_waited_for_nor_ignored(pauses, header):
    with scripted_endpoint(lambda _: failure(429, retry_after=header)) as (url, requests):
        server = Endpoint(url)
        for _ in range(2):
            with pytest.raises(Postponed, match="120 at most"):
                retried(lambda: server.ask("m", "", "Go."), [])
    assert len(requests) == 1 and not any(pauses)


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        (" A ", " A "),
        ("<think>B</think>\n\nA", "A"),
        ("<THINKING>B</THINKING>A", "A"),
        ("B, or C.\n</think>\nA", "A"),
        ("B</think>C</think>A", "A"),
        ("<think>B <think> C</think>A<think>D</think>", "A"),
        ("<think>I end with `</think>`. B</think>A", "A"),
        ("<think>```\nB</think>A", "A"),
        ("```\nB\n</think>A", "A"),
        ("<think>B</think>", ""),
        ("Models write `<think>` first.", "Models write `<think>` first."),
    ],
)
def test_drafts_are_no_part_of_the_answer(reply, answer):
    assert answer_in(reply) == answer


@pytest.mark.parametrize("reply", ["<think>A", "\n<think>B</think><think>A", f"<think>{FENCED}"])
def test_a_draft_that_never_ends_is_no_answer(reply):
    with pytest.raises(UnfinishedReply):
        answer_in(reply)
    assert not code_in(reply)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "reply",
    [
        PROGRAM,
        FENCED,
        f"\ufeff{FENCED}",
        "1. The program:\n" + indent(FENCED, "   "),
        "1. The program:\n" + indent(FENCED, "   ", lambda _: True),
        "Here:\n\n" + indent(FENCED, " " * 8),
        indent(FENCED, "\t"),
        "- " + indent(FENCED, "  ").lstrip(),
        indent(FENCED, "> ").replace("\n\n\n", "\n>\n>\n"),
        f"1. Here:\n   ```python\n{PROGRAM}   ```",
        f"```python\n{indent(PROGRAM, '  ')}```",
        f"```python\n{indent(PROGRAM, '    ')}    ```\nDone.",
        f"<think>Hm.</think>\n{indent(FENCED, '    ')}Done.",
        f"<answer>\n{FENCED}</answer>",
        f"Here it is: {FENCED}Done.",
        f"```python\n{PROGRAM[:-1]}```",
        FENCED.replace("```", "~~~"),
        FENCED.replace("```", "`````"),
        FENCED.replace("python", ""),
        FENCED.replace("python", " Python3 title=a.py"),
        FENCED.removesuffix("```\n"),
        f"```sh\n{'pip install it ' * 20}\n```\n{FENCED}```\n{'3.14 ' * 50}\n```",
        f"```python\ndef area(r): ...\n```\n{FENCED}```python\n{'print(area(1)); ' * 20}\n```",
        f"<think>\n{DRAFT}</think>\n{FENCED}",
        f"<think>{DRAFT[:-1]}</think>{FENCED}",
        f"{DRAFT}No.</think>{FENCED}",
        f"{DRAFT[:-4]}</think>\n{FENCED}",
    ],
)
def test_the_program_is_found_however_it_is_fenced(reply, newline):
    assert code_in(reply.replace("\n", newline)).rstrip() == PROGRAM.rstrip()


@pytest.mark.parametrize(
    ("fence", "program"),
    [
        ("```", 'def f():\n    """Use:\n    ```\n    f()\n    ```\n    """\n'),
        ("````", 'TEXT = """\n```\nx\n```\n"""\n'),
        ("~~~", 'TEXT = """\n```\n"""\n'),
        ("```", 'def f(text):  # drops <think> drafts\n    return text.split("</think>")[-1]\n'),
        ("```", 'def f():\n    """Title\n    ~~~~~\n    Drops <think> drafts."""\n'),
    ],
)
def test_fences_and_tags_inside_a_program_stay(fence, program):
    assert code_in(answer_in(indent(f"{fence}python\n{program}{fence}", "   "))) == program


def test_drafting_keeps_no_reply_that_was_cut_off(sandbox, tmp_path):
    (idea := tmp_path / "idea.txt").write_text("Double it.")
    with scripted_endpoint(lambda _: completion("```python\nSIGNATURE = ", "length")) as (url, requests):
        models = "--base-url", url, "--spec-model", "s", "--model-a", "a", "--model-b", "b"
        assert "cut off" in hearth("ladder", "draft", idea, "-o", tmp_path / "out", *models, code=2)["error"]
    assert len(requests) == 1 and not (tmp_path / "out/spec.py").exists()


def test_a_sweep_counts_a_cut_off_draft_as_no_outcome(sandbox, tmp_path):
    (case := tmp_path / "cases/double").mkdir(parents=True)
    (case / "description.txt").write_text("Double it.")
    with scripted_endpoint(lambda _: completion("SIGNATURE = ", "length")) as (url, _):
        models = "--base-url", url, "--spec-model", "s", "--model-a", "a", "--model-b", "b"
        counts = hearth("ladder", "sweep", case.parent, "-o", tmp_path / "out", *models, code=1)
    assert (counts["terminal"], counts["transient"]) == (0, 1)


@pytest.mark.parametrize("limit", ["max_tokens", "max_completion_tokens"])
def test_without_a_finish_reason_the_count_of_tokens_shows_a_cut(limit):
    def ask(usage, reason=None):
        body = {"choices": [{"message": {"content": "4"}, "finish_reason": reason}], "usage": usage}
        with scripted_endpoint(lambda _: Response(body)) as (url, _):
            return Endpoint(url).ask("m", "", "Go.", **{limit: 16})

    with pytest.raises(UnfinishedReply, match="cut off"):
        ask({"completion_tokens": 16})
    assert ask({"completion_tokens": 15}) == ask({"completion_tokens": 16}, "stop") == ask("many") == "4"
