"""Exporting and reloading a scene as a pair of files."""

import os
from collections.abc import Iterable
from pathlib import Path

from hearth.formats import FormatError, Schematic, Verbatim, decode, encode
from hearth.formats.extensions import DATA_PACK, output_format
from hearth.formats.nbt import MAX_UNPACKED_BYTES
from hearth.kernel import Report, Rule, Structure
from hearth.persistence.atomic import write_together
from hearth.persistence.companion import CompanionError, StoredScene, read_companion, write_companion
from hearth.rules import STANDARD_RULES

PathLike = str | os.PathLike[str]


class InvalidScene(Exception):
    """A scene that has faults or unfinished obligations was to be exported."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        return f"the scene is not valid, so nothing was written: {self.report}"


def semantic_digest(scene: Structure) -> str:
    """SHA-256 of the size, block states, block entities and entities. It does not depend on how a file holds them."""
    return scene.volume().digest()


def companion_of(path: Path) -> Path:
    return path.with_suffix(".hearth")


def require_valid(scene: Structure) -> None:
    if not (report := scene.validate()).ok:
        raise InvalidScene(report)


def export_scene(scene: Structure, path: PathLike, schem_version: int = 3) -> None:
    """Validate a scene, then write it in the format that the extension names. If that fails, earlier files stay intact.

    A .litematic, .schem or .nbt gets `NAME.hearth` beside it. A .zip is a data pack, and has no companion.
    """
    path = Path(path)
    extension = output_format(path)
    require_valid(scene)
    blocks = {path: encode(Verbatim.of(scene.volume(), path.stem), path, schem_version)}
    companion = {} if extension == DATA_PACK else {companion_of(path): write_companion(scene)}
    write_together(companion | blocks)


def load_scene(path: PathLike, rules: Iterable[Rule] = ()) -> StoredScene:
    """Reload an exported scene. `rules` adds to the standard ones; a contract that names any other is unverified."""
    return with_structure(Path(path), read_schematic(path), rules)


def read_schematic(path: PathLike) -> Schematic:
    return Schematic.of(read_verbatim(path))


def read_verbatim(path: PathLike) -> Verbatim:
    file = Path(path)
    if file.suffix.lower() == ".hearth":
        raise FormatError(f"{file} is a companion; give its schematic, such as {file.with_suffix('.litematic')}")
    try:
        if file.stat().st_size > MAX_UNPACKED_BYTES:
            raise FormatError(f"the file is past the limit of {MAX_UNPACKED_BYTES >> 20} MiB")
        return decode(file.read_bytes(), file)
    except FormatError as error:
        raise FormatError(f"{file}: {error}") from error


def with_structure(path: Path, schematic: Schematic, rules: Iterable[Rule]) -> StoredScene:
    companion = companion_of(path)
    if not companion.is_file():
        raise CompanionError("missing", f"there is no {companion.name} beside {path.name}")
    return read_companion(companion.read_bytes(), schematic, (*STANDARD_RULES, *rules))
