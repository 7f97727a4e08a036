"""Ed25519 keys, in PEM files that only their owner can read."""

import os
import re
from pathlib import Path
from tempfile import NamedTemporaryFile

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, load_pem_private_key

from hearth.evidence.errors import EvidenceError

_GROUP_AND_OTHERS = 0o077  # permission bits


def new_key(path: Path) -> Ed25519PrivateKey:
    """Create a key file. It never overwrites a file, and gets its name only once it is completely written."""
    key = Ed25519PrivateKey.generate()
    try:
        with NamedTemporaryFile(prefix=".hearth-key-", dir=path.parent) as file:  # which only its owner can read
            file.write(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
            file.flush()
            os.fsync(file.fileno())
            path.hardlink_to(file.name)
    except FileExistsError as error:
        raise EvidenceError(f"{path} exists, and a key is never overwritten") from error
    except OSError as error:
        raise EvidenceError(f"no key was written to {path}: {error.strerror}") from error
    return key


def read_key(path: Path) -> Ed25519PrivateKey:
    try:
        key = load_pem_private_key(path.read_bytes(), password=None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise EvidenceError(f"{path} is not an unencrypted Ed25519 key in PEM, as `hearth keygen` writes")
    if os.name == "posix" and path.stat().st_mode & _GROUP_AND_OTHERS:
        raise EvidenceError(f"other users have access to {path}; restrict it with chmod 600")
    return key


def public_hex(key: Ed25519PrivateKey) -> str:
    return key.public_key().public_bytes_raw().hex()


def checked_public_key(text: str) -> str:
    """Return a public key in lower case, or raise if it is not 64 hexadecimal digits."""
    if not re.fullmatch("[0-9a-f]{64}", key := text.strip().lower()):
        raise EvidenceError("a public key is the 64 hexadecimal digits that `hearth keygen` prints")
    return key
