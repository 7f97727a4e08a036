"""Reading, comparing and showing untrusted text."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from hearth.evidence.errors import EvidenceError

MAX_TEXT_BYTES = 1 << 20
#: Invisible, though not in Unicode's category of format characters: a joiner, fillers and variation selectors.
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def printable(text: object, longest: int = 400) -> str:
    """Return text as one short line, with the control codes that could redraw a terminal escaped."""
    line = " ".join(str(text)[: 4 * longest].split())
    line = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)
    return line if len(line) <= longest else f"{line[: longest - 1]}…"


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """Normalise a name for comparison, ignoring case, Unicode form, stray spaces, invisible marks and kind of dash."""
    stand_ins = {"Cf": "", "Pd": "-"}
    letters = _INVISIBLE.sub("", unicodedata.normalize("NFKD", name)).replace("\N{MINUS SIGN}", "-")
    plain = "".join(stand_ins.get(unicodedata.category(each), each) for each in letters)
    # Folding case can undo a normal form, so that comes last.
    return " ".join(unicodedata.normalize("NFKC", plain.casefold()).split())


def bytes_of(file: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    """Read a file, refusing one of more than `limit` bytes."""
    with file.open("rb") as stream:
        data = stream.read(limit + 1)
    if len(data) > limit:
        raise EvidenceError(f"{file} is past the limit of {limit >> 20} MiB")
    return data


def decoded(data: bytes, name: object) -> str:
    """Decode UTF-8, with or without a BOM. `name` is for the error message."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise EvidenceError(f"{name} is not UTF-8 text; save it as UTF-8") from error


def text_of(file: Path, limit: int = MAX_TEXT_BYTES) -> str:
    return decoded(bytes_of(file, limit), file)
