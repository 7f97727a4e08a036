"""The names of the files that go with a schematic."""

import re
from itertools import count
from pathlib import Path

COMPANION = ".hearth"


def companion_names(schematic: Path) -> tuple[Path, Path]:
    """Return `NAME.hearth`, which all formats share, and `NAME.EXT.hearth`, used when that is another scene's."""
    return schematic.with_suffix(COMPANION), schematic.with_name(schematic.name + COMPANION)


def companion_of(schematic: Path) -> Path:
    shared, own = companion_names(schematic)
    return own if own.is_file() else shared


def undo_of(output: Path) -> Path:
    return output.with_stem(f"{output.stem}.undo")


def is_undo(path: Path) -> bool:
    return re.search(r"\.undo(-\d+)?$", path.stem, re.IGNORECASE) is not None


def name_for_earlier(undo: Path) -> Path:
    """Return the first of `NAME.undo-1.EXT`, `NAME.undo-2.EXT`... that is free or holds the same bytes already."""
    names = (undo.with_stem(f"{undo.stem}-{n}") for n in count(1))
    return next(name for name in names if not name.exists() or name.read_bytes() == undo.read_bytes())
