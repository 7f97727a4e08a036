"""Locating and hashing the modules that untrusted code may import. Nothing here runs them."""

import hashlib
import sys
from importlib.machinery import PathFinder
from pathlib import Path


def located(name: str, folder: Path) -> Path | None:
    """Return the path of a top-level module, in `folder` or installed. None if missing or in the standard library."""
    specs = (finder.find_spec(name, None) for finder in sys.meta_path)
    spec = PathFinder.find_spec(name, [str(folder.resolve())]) or next(filter(None, specs), None)
    if spec is None or name in sys.stdlib_module_names:
        return None
    return next(map(Path, spec.submodule_search_locations or filter(None, [spec.origin])), None)


def digest_of(module: Path) -> str:
    """Hash a module's files and their names, leaving out __pycache__."""
    files = [module] if module.is_file() else sorted(filter(Path.is_file, module.rglob("*")))
    digest = hashlib.sha256()
    for file in (each for each in files if "__pycache__" not in each.parts):
        digest.update(hashlib.sha256(file.relative_to(module).as_posix().encode()).digest())
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()
