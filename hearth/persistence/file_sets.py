"""Writing an output with its companion and undo file, so that no file in the folder is left with a wrong one."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from hearth.formats import FormatError, Schematic, decode
from hearth.formats.by_extension import SCHEMATICS
from hearth.persistence.atomic_write import name_refused, sole_writer, write_together
from hearth.persistence.companion import CompanionError, read_companion
from hearth.persistence.file_names import companion_names, companion_of, is_undo, name_for_earlier, undo_of

#: The new content of each file, or None to delete it.
_Files = dict[Path, bytes | None]


class FileSet(NamedTuple):
    """The paths of the files that go with an output."""

    companion: Path | None
    undo: Path | None
    #: The new name of an undo file that was there before.
    earlier_undo: Path | None


def write_file_set(
    output: Path,
    blocks: bytes,
    companion: bytes | None = None,
    undo: bytes | None = None,
    inputs: Iterable[Path | None] = (),
    others: Mapping[Path, bytes] | None = None,
) -> FileSet:
    """Write an output together with its companion, its undo file and any `others` in the same folder."""
    refuse_undo_name(output)
    with sole_writer(output.parent):
        earlier, files = _undo_files(output, blocks, undo)
        if output.suffix.lower() in SCHEMATICS:
            files |= _without_companion(output, blocks) if companion is None else _with_companion(output, companion)
        write_together({**(others or {}), **files, output: blocks}, inputs)
        return FileSet(companion_of(output) if companion else None, undo_of(output) if undo else None, earlier)


def refuse_undo_name(output: Path) -> None:
    if is_undo(output):
        raise name_refused(output, "a name with .undo before its extension is for the undo file of a build")


def _undo_files(output: Path, blocks: bytes, undo: bytes | None) -> tuple[Path | None, _Files]:
    """Return the new name of an earlier undo file, if there is one, and the undo files to write.

    An earlier one is renamed and never overwritten: it may be the only way to remove a village that was pasted.
    """
    path = undo_of(output)
    if undo is None and output.is_file() and output.read_bytes() == blocks:
        return None, {}
    if not path.is_file() or path.read_bytes() == undo:
        return None, {path: undo} if undo else {}
    earlier = name_for_earlier(path)
    return earlier, {earlier: path.read_bytes(), path: undo}


def _with_companion(output: Path, companion: bytes) -> _Files:
    """Put the companion in `NAME.hearth`, or in `NAME.EXT.hearth` if another schematic needs the first."""
    shared, own = companion_names(output)
    if shared.is_file() and shared.read_bytes() != companion and _used_by_another(shared, output):
        return {own: companion}
    return {shared: companion, own: None}


def _without_companion(output: Path, blocks: bytes) -> _Files:
    """Delete the companion of the file that is replaced, unless it matches the new one too."""
    shared, own = companion_names(output)
    if own.is_file() and _matches(own, output, blocks):
        return {}
    if not shared.is_file() or _matches(shared, output, blocks):
        return {own: None}
    if own.is_file() or not output.is_file() or _used_by_another(shared, output):
        raise name_refused(output, f"{shared.name} describes another scene, and would be taken for its companion")
    return {shared: None}


def _used_by_another(companion: Path, output: Path) -> bool:
    """Whether a companion belongs to a schematic that has the output's name and another extension."""
    for file in output.parent.iterdir():
        if file.stem.casefold() != output.stem.casefold() or file.suffix.lower() not in SCHEMATICS:
            continue
        another = file.is_file() and not (output.exists() and file.samefile(output))
        theirs = companion_of(file)
        if another and theirs.exists() and theirs.samefile(companion) and _matches(companion, file, file.read_bytes()):
            return True
    return False


def _matches(companion: Path, schematic: Path, blocks: bytes) -> bool:
    """Whether a companion describes some blocks. One from a later Hearth cannot be read, and is assumed to."""
    try:
        read_companion(companion.read_bytes(), Schematic.of(decode(blocks, schematic)), ())
    except CompanionError as error:
        return error.problem == "newer"
    except FormatError:
        return False
    return True
