"""Reading a schematic, and the scene that its companion describes."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from hearth.blocks import BlockVolume
from hearth.blocks.volume import at_origin
from hearth.formats import FormatError, RawSchematic, Schematic
from hearth.formats.by_extension import decode_file, file_bytes
from hearth.kernel import Rule, Structure
from hearth.persistence.companion import CompanionError, holds_land, read_companion
from hearth.persistence.file_names import COMPANION, companion_of
from hearth.persistence.stored_scene import StoredScene
from hearth.rules import STANDARD_RULES

PathLike = str | os.PathLike[str]


def semantic_digest(scene: Structure) -> str:
    """Return the SHA-256 of a scene's size, blocks, block entities and entities, whatever file format holds them."""
    return scene.volume().digest()


def load_scene(path: PathLike, rules: Iterable[Rule] = ()) -> StoredScene:
    """Reload an exported scene. `rules` adds to the standard ones; a contract that names any other is unverified."""
    return load_with_companion(Path(path), read_schematic(path), rules)


def read_schematic(path: PathLike) -> Schematic:
    """Read a schematic as blocks of 1.21.1."""
    return Schematic.of(read_raw_schematic(path))


def read_raw_schematic(path: PathLike) -> RawSchematic:
    """Read a schematic, keeping the blocks of its own version. A `FormatError` names the file."""
    file = Path(path)
    if file.suffix.lower() == COMPANION:
        raise FormatError(f"{file} is a companion; give its schematic, such as {file.with_suffix('.litematic')}")
    return decode_file(file_bytes(file), file)


def scene_on_land(path: Path, schematic: Schematic) -> StoredScene | None:
    """Return the scene of a schematic that was built on saved land. Otherwise, or with a bad companion, None."""
    with suppress(CompanionError):
        if (companion := companion_of(path)).is_file() and holds_land(companion.read_bytes()):
            return load_with_companion(path, schematic, ())
    return None


def blocks_in_land(path: Path, schematic: Schematic) -> BlockVolume:
    """Return a schematic's blocks, together with the saved land round them if its companion holds any."""
    scene = scene_on_land(path, schematic)
    return at_origin(scene.volume()) if scene else schematic.volume


def load_with_companion(path: Path, schematic: Schematic, rules: Iterable[Rule]) -> StoredScene:
    """Restore the scene of a schematic that has been read from `path`, or raise `CompanionError`."""
    companion = companion_of(path)
    if not companion.is_file():
        raise CompanionError("missing", f"there is no {companion.name} beside {path.name}")
    return read_companion(companion.read_bytes(), schematic, (*STANDARD_RULES, *rules))
