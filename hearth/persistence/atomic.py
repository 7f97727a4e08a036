"""Writing files so that a failure leaves the earlier ones."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory


def write_together(contents: Mapping[Path, bytes]) -> None:
    """Replace some files in one folder, all of them or none."""
    folder = next(iter(contents)).parent
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".hearth-", dir=folder) as staging:
        staged = {path: (Path(staging, f"new{n}"), Path(staging, f"old{n}")) for n, path in enumerate(contents)}
        for path, (new, old) in staged.items():
            with new.open("wb") as file:
                file.write(contents[path])
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                shutil.copy2(path, old)
        try:
            for path, (new, _) in staged.items():
                new.replace(path)
        except BaseException:
            for path, (new, old) in staged.items():
                if not new.exists():
                    old.replace(path) if old.exists() else path.unlink()
            raise
