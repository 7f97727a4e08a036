"""A program as a value that can be sent to another process."""

from __future__ import annotations

import hashlib
import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from types import ModuleType
from typing import Any

from hearth.corpus.user_errors import BadInput
from hearth.kernel import Structure
from hearth.programs import PROGRAMS
from hearth.scene import without_now


@dataclass(frozen=True)
class Program:
    """A bundled program, or a .py file. The file is read once, so editing it does not affect a running batch."""

    name: str
    source: bytes | None = field(default=None, repr=False)

    @classmethod
    def named(cls, name: str) -> Program:
        """Find a bundled program by its name, or read a .py file."""
        if name in PROGRAMS:
            return cls(name)
        if not name.lower().endswith(".py"):
            hint = "".join(f"did you mean {near!r}? " for near in get_close_matches(name, PROGRAMS, 1))
            advice = f"{hint}Give" if hint else "give"
            raise BadInput(f"no program {name!r}; {advice} a .py file or one of: {', '.join(PROGRAMS)}")
        return cls(name, source_of(Path(name)))

    @property
    def sha256(self) -> str:
        """The SHA-256 of the file that defines the program."""
        if self.source is not None:
            return hashlib.sha256(self.source).hexdigest()
        build = self.load()
        defined = inspect.unwrap(getattr(build, "func", build))  # a partial has no file of its own
        return hashlib.sha256(Path(inspect.getfile(defined)).read_bytes()).hexdigest()

    def load(self) -> Callable[..., Any]:
        """Return the program's `build`. A file is run afresh each time, so that no state carries over between calls."""
        if self.source is None:
            return PROGRAMS[self.name].build
        build = names_in(Path(self.name), self.source).get("build")
        if not callable(build):
            raise BadInput(f"{self.name} defines no function build(seed)")
        return build  # type: ignore[no-any-return]


def checked_scene(returned: object, program: str) -> Structure:
    if not isinstance(returned, Structure):
        raise BadInput(f"build(seed) in {program} must return the Scene, and returned {returned!r}")
    if not set(without_now()) <= set(returned.without):
        raise BadInput(f"blocks can be banned only from a Scene that build(seed) makes, and {program} returned another")
    return returned


def source_of(file: Path) -> bytes:
    if not file.is_file():
        raise BadInput(f"{file}: no such file")
    return file.read_bytes()


def names_in(file: Path, source: bytes) -> dict[str, Any]:
    """Run a user's Python file, and return its global names."""
    folder = str(file.resolve().parent)
    if sys.path[:1] != [folder]:
        sys.path.insert(0, folder)  # so that it can import the files beside it, as when Python runs it
    module = ModuleType("hearth_program")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module  # dataclasses look their module up while they are defined
    try:
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    finally:
        sys.modules.pop(module.__name__, None)
    return vars(module)
