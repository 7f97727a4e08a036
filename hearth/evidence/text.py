"""Text that comes from users and strangers."""

from pathlib import Path

from hearth.evidence.errors import EvidenceError

MAX_TEXT_BYTES = 1 << 20


def printable(text: object, longest: int = 400) -> str:
    """On one short line, without the control codes that could redraw a terminal."""
    line = " ".join(str(text)[: 4 * longest].split())
    line = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)
    return line if len(line) <= longest else f"{line[: longest - 1]}…"


def bytes_of(file: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    with file.open("rb") as stream:
        data = stream.read(limit + 1)
    if len(data) > limit:
        raise EvidenceError(f"{file} is past the limit of {limit >> 20} MiB")
    return data


def decoded(data: bytes, name: object) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise EvidenceError(f"{name} is not UTF-8 text; save it as UTF-8") from error


def text_of(file: Path, limit: int = MAX_TEXT_BYTES) -> str:
    return decoded(bytes_of(file, limit), file)
