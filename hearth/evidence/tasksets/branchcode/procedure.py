"""BranchCode v1, which turns a word into a token that cannot be guessed from the prompt."""

import re

from hearth.evidence.errors import EvidenceError

_MODULUS, _PER_LETTER = 97, 7


def checked_word(text: str) -> str:
    if not re.fullmatch("[a-z]+", word := text.strip().lower()):
        raise EvidenceError(f"BranchCode takes one word of the letters a to z, and not {text!r}")
    return word


def code_of(text: str) -> str:
    word = checked_word(text)
    return _token(_weighted(word) + _PER_LETTER * len(set(word)))


def naive_code_of(text: str) -> str:
    """Counts a repeated letter each time, so it is right only for words that repeat none."""
    word = checked_word(text)
    return _token(_weighted(word) + _PER_LETTER * len(word))


def next_code(token: str) -> str:
    return _token(int(token[-2:]) + 1)


def _weighted(word: str) -> int:
    return sum(place * (ord(letter) - ord("a") + 1) for place, letter in enumerate(word, 1))


def _token(total: int) -> str:
    return f"BRANCH-{total % _MODULUS:02}"
