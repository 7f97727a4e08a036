"""Reading a command from left to right, with the SNBT and JSON in it.

nbtlib's parser reads a whole text and not part of a line, and it lacks the escapes and mixed lists of 1.21.5.
"""

import re
from collections.abc import Iterator
from typing import Any

MAX_DEPTH = 64  # of lists and compounds

_BARE = re.compile(r"[A-Za-z0-9_.+-]+")
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'""")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|U000[0-9a-fA-F]{5}|.)")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "s": " ", "\\": "\\", "'": "'", '"': '"', "/": "/"}
_INTEGER = re.compile(r"([-+]?(?:0|[1-9][0-9]{0,18}))[bslBSL]?")
_DECIMAL = re.compile(r"([-+]?(?:[0-9]{1,40}(?:\.[0-9]{0,40})?|\.[0-9]{1,40})(?:[eE][-+]?[0-9]{1,3})?)[fdFD]?")
_ARRAY = re.compile(r"[BIL];")
_WORD = re.compile(r"[^ \t]+")
_SPACE = re.compile(r"[ \t]*")


class Malformed(ValueError):
    """The text is not what the game's grammar has at this place."""


class Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0

    @property
    def done(self) -> bool:
        return self.position == len(self.text)

    def peek(self) -> str:
        return self.text[self.position : self.position + 1]

    def rest(self) -> str:
        start = self.position
        self.position = len(self.text)
        return self.text[start:]

    def maybe(self, pattern: re.Pattern[str]) -> str:
        """Consume and return what matches here, or return the empty string."""
        matched = pattern.match(self.text, self.position)
        self.position = matched.end() if matched else self.position
        return matched[0] if matched else ""

    def take(self, pattern: re.Pattern[str], expected: str) -> str:
        """Consume and return what matches here, or raise `Malformed`."""
        if not (text := self.maybe(pattern)):
            raise self.error(expected)
        return text

    def error(self, expected: str) -> Malformed:
        actual = repr(self.text[self.position : self.position + 20]) if not self.done else "the end"
        return Malformed(f"expected {expected}, and found {actual}")

    def end_argument(self) -> None:
        if not self.maybe(_SPACE) and not self.done:
            raise self.error("a space")

    def end(self) -> None:
        if not self.done:
            raise self.error("the end of the command")

    def word(self, expected: str = "a word", shape: str = ".+") -> str:
        """Read one argument that holds no space, and must match the regular expression `shape`."""
        start = self.position
        if not re.fullmatch(shape, word := self.take(_WORD, expected)):
            self.position = start
            raise self.error(expected)
        self.end_argument()
        return word

    def choice(self, *choices: str) -> str:
        return self.word(" or ".join(choices), "|".join(choices))

    def whole_number(self) -> int:
        return int(self.word("a whole number", "[0-9]{1,10}"))

    def number(self) -> float:
        return float(self.word("a number", r"-?([0-9]{1,20}\.?[0-9]{0,20}|\.[0-9]{1,20})"))

    def skip(self, mark: str) -> bool:
        """Pass over a mark and the space round it, if it comes next."""
        self.maybe(_SPACE)
        if self.peek() != mark:
            return False
        self.position += 1
        self.maybe(_SPACE)
        return True

    def expect(self, mark: str) -> None:
        if not self.skip(mark):
            raise self.error(mark)

    def members(self, opening: str, closing: str) -> Iterator[None]:
        """Yield before each member of a list in brackets, so that the caller can read it."""
        self.expect(opening)
        while self.peek() != closing:
            yield
            if not self.skip(",") and self.peek() != closing:
                raise self.error(f"a comma or {closing}")
        self.position += 1

    def value(self, depth: int = 0) -> Any:
        """Read SNBT or JSON into dicts, lists, strings and numbers."""
        if depth > MAX_DEPTH:
            raise Malformed(f"its data is nested past the limit of {MAX_DEPTH} levels")
        if self.peek() == "{":
            return self._compound(depth)
        if self.peek() == "[":
            return self._list(depth)
        if self.peek() in ("'", '"'):
            return self.string()
        bare = self.take(_BARE, "a value")
        if number := _INTEGER.fullmatch(bare):
            return int(number[1])
        if number := _DECIMAL.fullmatch(bare):
            return float(number[1])
        return {"true": 1, "false": 0}.get(bare, bare)

    def string(self) -> str:
        if self.peek() not in ("'", '"'):
            return self.take(_BARE, "a name")
        return _ESCAPE.sub(_unescape, self.take(_QUOTED, "a closing quote")[1:-1])

    def _compound(self, depth: int) -> dict[str, Any]:
        compound: dict[str, Any] = {}
        for _ in self.members("{", "}"):
            if (key := self.string()) in compound:
                raise Malformed(f"the key {key} occurs twice")
            self.expect(":")
            compound[key] = self.value(depth + 1)
        return compound

    def _list(self, depth: int) -> list[Any]:
        values: list[Any] = []
        for _ in self.members("[", "]"):
            if not values and self.maybe(_ARRAY):
                self.maybe(_SPACE)
                if self.peek() == "]":
                    continue
            values.append(self.value(depth + 1))
        return values


def _unescape(escape: re.Match[str]) -> str:
    if len(code := escape[1]) > 1:
        return chr(int(code[1:], 16))
    if code not in _ESCAPED:
        raise Malformed(f"\\{code} is not an escape that the gate reads")
    return _ESCAPED[code]
