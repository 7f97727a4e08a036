"""Packing the installed library as a wheel, so that the page runs exactly the same code."""

import hashlib
from base64 import urlsafe_b64encode
from pathlib import Path

from hearth.formats.encoding.compression import zipped
from hearth.version import VERSION

_PACKAGE = Path(__file__).parent.parent
_NAME = f"hearth_mc-{VERSION}"
_SHIPPED = (".py", ".gz", ".toml", ".typed")


def write_wheel(folder: Path) -> Path:
    files = sorted(file for file in _PACKAGE.rglob("*") if file.suffix in _SHIPPED)
    members = {file.relative_to(_PACKAGE.parent).as_posix(): file.read_bytes() for file in files}
    members[f"{_NAME}.dist-info/METADATA"] = f"Metadata-Version: 2.1\nName: hearth-mc\nVersion: {VERSION}\n".encode()
    members[f"{_NAME}.dist-info/WHEEL"] = (
        b"Wheel-Version: 1.0\nGenerator: hearth\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    )
    record = "".join(f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in members.items())
    members[f"{_NAME}.dist-info/RECORD"] = f"{record}{_NAME}.dist-info/RECORD,,\n".encode()
    path = folder / f"{_NAME}-py3-none-any.whl"
    path.write_bytes(zipped(members))
    return path


def _digest(data: bytes) -> str:
    return urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
