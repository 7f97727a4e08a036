"""Small pictures of builds, to be embedded in a page."""

import hashlib
import io
from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from hearth.evidence.errors import EvidenceError
from hearth.evidence.text import bytes_of
from hearth.formats import FormatError, Schematic, decode
from hearth.formats.encoding.nbt import MAX_UNPACKED_BYTES
from hearth.render.mesh import mesh_of
from hearth.render.picture import picture

SIZE = (320, 240)  # pixels
_PROGRESS_EVERY = 20  # builds


class Thumbnail(NamedTuple):
    data_url: str = ""
    why_missing: str = ""


def thumbnails(builds: Iterable[Path], max_builds: int) -> dict[Path, Thumbnail]:
    """Draw the first `max_builds` builds. An unreadable one gets a message instead, and equal files are drawn once."""
    files = list(dict.fromkeys(builds))
    by_content: dict[bytes, Thumbnail] = {}
    by_file: dict[Path, Thumbnail] = {}
    for number, file in enumerate(files[:max_builds], 1):
        if number % _PROGRESS_EVERY == 0:
            print(f"Drawing build {number} of {min(max_builds, len(files))}")
        try:
            if not file.is_file():
                by_file[file] = Thumbnail(why_missing="The file is missing")
                continue
            data = bytes_of(file, MAX_UNPACKED_BYTES)
            if (digest := hashlib.sha256(data).digest()) not in by_content:
                by_content[digest] = _drawn(data, file)
            by_file[file] = by_content[digest]
        except (FormatError, EvidenceError, OSError):
            by_file[file] = Thumbnail(why_missing="The file is not a readable schematic")
    return by_file


def _drawn(data: bytes, file: Path) -> Thumbnail:
    stream = io.BytesIO()
    picture(mesh_of(Schematic.of(decode(data, file)).volume), size=SIZE).save(stream, "WEBP", quality=80)
    return Thumbnail(f"data:image/webp;base64,{b64encode(stream.getvalue()).decode()}")
