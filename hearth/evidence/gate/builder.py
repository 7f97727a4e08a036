"""Runs a program inside the sandbox. The program could tamper with this code, so only its objections are trusted."""

import os
import sys
from pathlib import Path, PurePath
from typing import Any

from hearth.components import Terrain
from hearth.environment import from_json
from hearth.evidence.confinement.guest import Host
from hearth.formats import RawSchematic, encode
from hearth.kernel import Structure
from hearth.persistence.companion import write_companion
from hearth.persistence.export import require_valid

#: Python's audit events that a generator has no use for, by their first word or in full.
_FORBIDDEN = {
    **dict.fromkeys(("socket", "smtplib", "ftplib", "urllib", "http", "webbrowser"), "use the network"),
    **dict.fromkeys(
        ("subprocess", "os.system", "os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn", "os.kill"),
        "start or stop a process",
    ),
    "ctypes": "call native code",
}
_CHANGING = {"os.remove", "os.rename", "os.rmdir", "os.mkdir", "os.chmod", "os.truncate", "os.link", "os.symlink"}


def terrain_of(land: dict[str, Any]) -> Terrain:
    """Make a `Terrain` from its arguments, whose height is given as JSON."""
    return Terrain(**land | {"height": from_json(land["height"])})


class Builder:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._scratch = Path.cwd()
        self._readable = [Path(each).resolve() for each in (*sys.path, sys.prefix, sys.base_prefix)]

    def build(self, name: str, source: bytes, seed: int, land: dict[str, Any] | None) -> list[bytes]:
        """Run a program, on `land` if given. Returns its schematic and companion, or nothing if it has no `build`."""
        terrain = [terrain_of(land)] if land else []
        sys.addaudithook(self._watch)
        if not callable(build := getattr(self._host.load(name, source), "build", None)):
            return []
        if not isinstance(scene := build(seed, *terrain), Structure):
            raise TypeError(f"build must return the Scene, and returned a {type(scene).__name__}")
        require_valid(scene)
        file = PurePath(name).with_suffix(".litematic")
        return [encode(RawSchematic.of(scene.volume(), file.stem), file), write_companion(scene)]

    def _watch(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Abort on a forbidden audit event. The sandbox blocks it anyway, but the program could hide that error."""
        if what := _FORBIDDEN.get(event) or _FORBIDDEN.get(event.partition(".")[0]):
            self._host.abort(f"it tried to {what} ({event})")
        if (event == "open" or event in _CHANGING) and not isinstance(arguments[0], int):
            path = Path(os.fsdecode(arguments[0])).resolve()
            reading = event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR)
            allowed = [self._scratch, *self._readable] if reading else [self._scratch]
            if not any(map(path.is_relative_to, allowed)):
                self._host.abort(f"it tried to {'read' if reading else 'change'} {path}")
