"""Packages of components that come with a program, in a folder beside it whose name starts with hearth_.

Their source is read as the program's is. No other module beside a program is imported unless the policy names it,
since it may be the owner's own, with something private in it.
"""

import re
from pathlib import Path

from hearth.evidence.gate.policy import Program
from hearth.evidence.text import bytes_of

_IMPORTED = re.compile(rb"^[ \t]*(?:from|import)[ \t]+(hearth_[a-z0-9_]+)", re.MULTILINE)
#: Python could import any other kind of file without the gate having read it.
_READABLE = (".py", ".toml", ".json", ".txt", ".md", ".typed")
_MAX_FILES = 200


def extensions_of(code: bytes, file: Path, rules: Program) -> dict[str, dict[str, bytes]]:
    """Return the sources, by package and path, of the imported extensions that the policy does not already trust."""
    extensions = {}
    for name in sorted({each.decode() for each in _IMPORTED.findall(code)} - set(rules.imports)):
        folder = file.parent / name
        if not (folder / "__init__.py").is_file():
            continue
        paths = [each for each in sorted(folder.rglob("*")) if each.parent.name != "__pycache__"]
        is_plain = all(each.is_dir() or each.suffix in _READABLE for each in paths)
        if is_plain and len(paths) <= _MAX_FILES and not any(each.is_symlink() for each in (folder, *paths)):
            sources = (each for each in paths if each.suffix == ".py" and each.is_file())
            extensions[name] = {each.relative_to(file.parent).as_posix(): bytes_of(each) for each in sources}
    return extensions
