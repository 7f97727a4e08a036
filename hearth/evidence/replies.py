"""Reading a model's reply: whether it is finished, which part of it is the answer, and the code in that."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from hearth.evidence.errors import Transient, UnfinishedReply
from hearth.evidence.text import printable

#: OpenAI's word for a natural end, and those of servers that imitate it. Some servers give none.
_NATURAL_ENDS = {"", "stop", "eos", "eos_token", "end_turn", "stop_sequence", "complete"}
_CUT_OFF = "the reply was cut off at the limit on tokens"
_TOOL_CALL = "the model called a tool, and none was offered"
_EARLY_ENDS = {
    "length": _CUT_OFF,
    "max_tokens": _CUT_OFF,
    "model_length": _CUT_OFF,
    "content_filter": "the endpoint's content filter stopped the reply",
    "tool_calls": _TOOL_CALL,
    "function_call": _TOOL_CALL,
}

_MARK = re.compile(
    r"""(?P<fence>`{3,}|~{3,})
    | (?P<quote>["'`])</?think(?:ing)?>(?P=quote)  # a tag that is only mentioned
    | (?P<opening><think(?:ing)?>)
    | (?P<closing></think(?:ing)?>)""",
    re.IGNORECASE | re.VERBOSE,
)
_OPENING_FENCE = re.compile(
    r"""(?P<margin>[ \t>]*+(?:(?:[-*+]|\d+[.)])[ \t]++)?)
    (?:[^`]*(?=```python\s*$))?  # a sentence may run on into the fence
    (?P<fence>`{3,}+|~{3,}+)(?P<label>[^`]*)""",
    re.VERBOSE,
)
_PYTHON_LABEL = re.compile(r"[\s{.]*(python|py)3?\b", re.IGNORECASE)
_DEFINITION = re.compile(r"^(def|class) ", re.MULTILINE)
#: A fence that is this many columns deeper than the start of its block belongs to the code, as in CommonMark.
_NESTED_COLUMNS = 4


class _Part(BaseModel):
    type: str = "text"
    text: Any = None
    refusal: str | None = None


class _Message(BaseModel):
    content: str | list[str | _Part] | None = None
    refusal: str | None = None
    tool_calls: Any = None
    function_call: Any = None
    reasoning: Any = None
    reasoning_content: Any = None

    @property
    def parts(self) -> list[_Part]:
        content = self.content if isinstance(self.content, list) else [self.content or ""]
        return [_Part(text=part) if isinstance(part, str) else part for part in content]

    @property
    def text(self) -> str:
        """The content, without the parts that hold reasoning."""
        texts = [part.text for part in self.parts if part.type in ("text", "output_text")]
        return "".join(text for text in texts if isinstance(text, str)).encode(errors="replace").decode()


class _Choice(BaseModel):
    message: _Message = _Message()
    finish_reason: str | None = None
    error: Any = None


class _Usage(BaseModel):
    completion_tokens: int | None = None


class _Completion(BaseModel):
    #: The reply is used even if this cannot be read.
    usage: Annotated[_Usage | Any, Field(union_mode="left_to_right")] = None
    choices: list[_Choice] | None = None
    error: Any = None


def reply_in(completion: object, token_limit: int | None = None) -> str:
    """Return the text of a chat completion, including drafts.

    Raises `UnfinishedReply` or `Transient` if it has none.
    """
    choice, tokens = _first_choice(completion)
    message = choice.message
    reason = (choice.finish_reason or "").lower()
    if reason in _EARLY_ENDS:
        raise UnfinishedReply(f"{_EARLY_ENDS[reason]} (finish_reason {reason})", message.text)
    if not reason and token_limit and tokens >= token_limit:
        raise UnfinishedReply(f"{_CUT_OFF} ({tokens} tokens, and no finish_reason)", message.text)
    if reason not in _NATURAL_ENDS:
        raise Transient(printable(f"the reply did not end normally (finish_reason {reason})"))
    if message.tool_calls or message.function_call:
        raise UnfinishedReply(_TOOL_CALL, message.text)
    if refusal := message.refusal or "".join(part.refusal or "" for part in message.parts):
        raise UnfinishedReply(printable(f"the model refused: {refusal}"), message.text)
    if not (message.text or isinstance(message.content, str)):
        raise UnfinishedReply("the reply has no text", "")
    has_reasoning = message.reasoning or message.reasoning_content or message.text.strip()
    if not answer_in(message.text).strip() and has_reasoning:
        raise UnfinishedReply("the reply has reasoning, and no answer after it", message.text)
    return message.text


def _first_choice(completion: object) -> tuple[_Choice, int]:
    """Return the first choice and the number of tokens generated, which is 0 if the endpoint does not say."""
    try:
        parsed = _Completion.model_validate(completion)
    except ValidationError as error:
        raise Transient("the endpoint gave something that is not a chat completion") from error
    if failure := parsed.error or (parsed.choices and parsed.choices[0].error):
        cause = failure.get("message", failure) if isinstance(failure, dict) else failure
        raise Transient(printable(f"the reply ended in an error: {cause}"))
    if not parsed.choices:
        raise Transient("the endpoint gave a completion with no choices")
    tokens = parsed.usage.completion_tokens if isinstance(parsed.usage, _Usage) else None
    return parsed.choices[0], tokens or 0


def answer_in(reply: str) -> str:
    """Return a reply without its `<think>` drafts. Raises `UnfinishedReply` if it ends inside one."""
    answer, drafting = _without_drafts(reply)
    if drafting:
        raise UnfinishedReply("the reply was cut off inside a <think> draft", reply)
    return answer


def _without_drafts(reply: str) -> tuple[str, bool]:
    """Return the text outside the drafts, and whether the last draft is still open."""
    kept = list[str]()
    start = 0
    drafting = False
    fence = ""  # the one that is open
    for mark in _MARK.finditer(reply):
        if mark["fence"]:
            if not fence:
                fence = mark["fence"]
            elif mark["fence"].startswith(fence):
                fence = ""
        elif drafting:
            if mark["closing"]:
                start = mark.end()
                drafting = False
                fence = ""
        elif fence and reply[mark.start() - 1] not in "\n`":
            continue  # The tag is part of a line of code.
        elif mark["opening"]:
            kept.append(reply[start : mark.start()])
            start = mark.end()
            drafting = True
        elif mark["closing"]:
            # Some chat templates put the opening tag in the prompt, so all up to here was a draft.
            kept = []
            start = mark.end()
            fence = ""
    if not start:
        return reply, False
    answer = "".join(kept if drafting else [*kept, reply[start:]])
    # A line that begins after the draft keeps its indentation, which a fence needs.
    return re.sub(r"\A(\s*\n|\s*)", "", answer).rstrip(), drafting


class _Block(NamedTuple):
    label: str
    code: str


def code_in(reply: str) -> str:
    """Return the program in a reply: its longest Python block, preferring one that defines something.

    Fences may be of backticks or tildes, and indented or quoted. A reply without one is taken whole.
    """
    answer, _ = _without_drafts(re.sub(r"\r\n?", "\n", reply.removeprefix("\ufeff")))
    blocks = [block for block in _blocks(answer) if not block.label or _PYTHON_LABEL.match(block.label)]
    if not blocks:
        return answer
    return max(blocks, key=lambda block: (bool(_DEFINITION.search(block.code)), len(block.code))).code


def _blocks(text: str) -> Iterator[_Block]:
    """Yield the fenced blocks. CommonMark would lose one whose fence and code a model has indented differently."""
    lines = iter(re.findall(r".*\n|.+", text))
    for first in lines:
        if not (opening := _OPENING_FENCE.fullmatch(first)):
            continue
        padding = " \t>" if ">" in opening["margin"] else " \t"
        column = len(opening["margin"].expandtabs(4))
        body = list[str]()
        for line in lines:
            margin = _margin(line, padding)
            depth = len(margin.expandtabs(4))
            if not body:
                column = max(column, depth)
            if line.startswith(opening["fence"], len(margin)) and depth < column + _NESTED_COLUMNS:
                break
            body.append(line)
        else:
            if body and body[-1].rstrip().endswith(opening["fence"]):
                body[-1] = body[-1].rstrip().removesuffix(opening["fence"])
        yield _Block(opening["label"].strip(), _unindented(body, padding))


def _unindented(lines: list[str], padding: str) -> str:
    """Remove the indentation of the first statement. `textwrap.dedent` is misled by strings of several lines."""
    first = next((line for line in lines if line.lstrip(padding).strip()[:1] not in ("", "#")), "")
    margin = _margin(first, padding)
    return "".join("\n" if line.rstrip() == margin.rstrip() else line.removeprefix(margin) for line in lines)


def _margin(line: str, padding: str) -> str:
    return line[: len(line) - len(line.lstrip(padding))]
