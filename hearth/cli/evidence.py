"""What the commands of the evidence layer share."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hearth.cli.answers import BadInput, reporting
from hearth.evidence.errors import EvidenceError
from hearth.formats.nbt import MAX_UNPACKED_BYTES
from hearth.geometry import Pos


@contextmanager
def evidence_reporting(as_json: bool) -> Iterator[None]:
    """The layer's modules are imported inside, since their packages are an extra."""
    with reporting(as_json):
        try:
            yield
        except EvidenceError as error:
            raise BadInput(str(error)) from error
        except ModuleNotFoundError as error:
            raise BadInput(f'this needs {error.name}; install Hearth with the extra, as ".[evidence]"') from error


def bytes_of(file: Path) -> bytes:
    with file.open("rb") as stream:
        data = stream.read(MAX_UNPACKED_BYTES + 1)
    if len(data) > MAX_UNPACKED_BYTES:
        raise BadInput(f"{file} is past the limit of {MAX_UNPACKED_BYTES >> 20} MiB")
    return data


def position_of(text: str) -> Pos:
    if not (numbers := re.fullmatch(r"[\s,]+".join([r"([-+]?[0-9]{1,9})"] * 3), text.strip())):
        raise BadInput(f"--at takes three whole numbers, X,Y,Z, and not {text!r}")
    x, y, z = map(int, numbers.groups())
    return x, y, z
