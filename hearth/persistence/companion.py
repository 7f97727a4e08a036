"""The companion file: a zip of versioned JSON and arrays, which is trusted only beside its own schematic."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterable
from typing import Literal

import numpy as np

from hearth.formats import Schematic
from hearth.formats.encoding.compression import zipped
from hearth.kernel import Limits, Rule, Structure
from hearth.kernel.gc_pause import collecting_seldom
from hearth.kernel.queries.structure import state_of
from hearth.kernel.store.state import SceneState
from hearth.persistence.companion_land import LAND, land_members, read_land_members
from hearth.persistence.decoding import Decoder, upgrade_format_1
from hearth.persistence.encoding import Encoder
from hearth.persistence.existing_land import lands_from_operations, lands_of
from hearth.persistence.land_changes import Changes
from hearth.persistence.stored_scene import StoredScene
from hearth.version import VERSION

FORMAT = "hearth-companion"
FORMAT_VERSION = 2
MAX_UNPACKED = 1 << 30  # bytes
#: Faster than zlib's default.
_COMPRESSION_LEVEL = 3
_OTHER_BLOCKS = "it was written for other blocks than the schematic now holds"

_MALFORMED = (KeyError, IndexError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)

Problem = Literal["missing", "damaged", "newer", "mismatched"]


class CompanionError(Exception):
    """A schematic's .hearth file cannot be used. `problem` is missing, damaged, newer or mismatched."""

    def __init__(self, problem: Problem, why: str) -> None:
        super().__init__(problem, why)
        self.problem = problem
        self.why = why

    def __str__(self) -> str:
        return f"the companion is {self.problem}: {self.why}"


@collecting_seldom()
def write_companion(scene: Structure) -> bytes:
    volume = scene.volume()
    encoded = Encoder(state_of(scene))
    manifest = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "hearth": VERSION,
        "seed": str(scene.seed),
        "origin": volume.box.low,
        "digest": volume.digest(),
    }
    members = {
        "manifest.json": json.dumps(manifest, indent=1).encode(),
        "scene.json": json.dumps(encoded.document, separators=(",", ":"), default=np.generic.item).encode(),
        "cells.i64": encoded.cells.tobytes(),
        "states.u16": encoded.states.tobytes(),
    }
    if lands := lands_of(scene):
        members |= land_members(volume, lands)
    return zipped(members, _COMPRESSION_LEVEL)


@collecting_seldom()
def read_companion(data: bytes, schematic: Schematic, rules: Iterable[Rule]) -> StoredScene:
    """Restore the scene that a companion describes. Raise `CompanionError` unless it matches the schematic."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _restored(archive, schematic, rules)
    except _UNREADABLE as error:
        raise CompanionError("damaged", f"it is truncated, corrupt or not a zip archive ({error})") from error
    except _MALFORMED as error:
        raise CompanionError("damaged", f"its contents are malformed ({type(error).__name__}: {error})") from error


def holds_land(data: bytes) -> bool:
    """Whether it is the companion of a scene on saved land. This reads little, and checks nothing."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return LAND in archive.namelist()
    except (*_UNREADABLE, *_MALFORMED):
        return False


def _restored(archive: zipfile.ZipFile, schematic: Schematic, rules: Iterable[Rule]) -> StoredScene:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
        raise CompanionError("damaged", f"it unpacks to more than the limit of {MAX_UNPACKED >> 20} MiB")
    manifest = json.loads(archive.read("manifest.json"))
    if manifest["format"] != FORMAT:
        raise CompanionError("damaged", "it is not a Hearth companion")
    if manifest["version"] > FORMAT_VERSION:
        why = f"it has format version {manifest['version']}, and Hearth {VERSION} reads up to {FORMAT_VERSION}"
        raise CompanionError("newer", why)
    pasted = schematic.volume.moved(*map(int, manifest["origin"]))
    # On saved land the schematic may hold only the changes, and the companion has all the blocks.
    volume, lands = read_land_members(archive.read) if LAND in archive.namelist() else (pasted, {})
    if schematic.problems or manifest["digest"] != volume.digest():
        raise CompanionError("mismatched", _OTHER_BLOCKS)
    volume.states.flags.writeable = False
    state = SceneState(int(manifest["seed"]), Limits(), rules)
    cells = np.frombuffer(archive.read("cells.i64"), "<i8")
    states = np.frombuffer(archive.read("states.u16"), "<u2")
    document = json.loads(archive.read("scene.json"))
    if manifest["version"] == 1:
        upgrade_format_1(document)
    Decoder(state, cells).restore(document, states, volume)
    scene = StoredScene(state, volume, lands)
    if lands and not Changes(scene, lands).are_in(pasted):
        raise CompanionError("mismatched", _OTHER_BLOCKS)
    if manifest["version"] == 1:
        scene.lands = lands_from_operations(scene)
    return scene
