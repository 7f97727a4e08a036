"""Signing the result of a run or a test. Unlike a permission, a result never expires and is never used up."""

import hashlib
import json
import time
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from hearth.evidence.keys import public_hex
from hearth.evidence.receipts import RESULT, Decision, Verdict, canonical, hash_of, payload_of, signed

#: The last second of the year 9999. The format has no way to say never.
_NEVER_EXPIRES = 253_402_300_799
_IN_TOTO = "application/vnd.in-toto+json"


class Result(NamedTuple):
    """A report to be written as JSON, with what its receipt will say."""

    #: What was done and how it was confined, such as `ladder.bubblewrap`.
    kind: str
    document: Mapping[str, Any]
    passed: bool
    summary: str
    #: The SHA-256 of each file that it is about, by name.
    subjects: Mapping[str, str]
    agent: str = "unknown"
    #: The hash of the rules that it was judged under.
    policy_hash: str = hash_of({})

    @property
    def data(self) -> bytes:
        return json.dumps(self.document, indent=1, allow_nan=False).encode() + b"\n"


def receipt_of(file: Path) -> Path:
    """Return the path of a result file's receipt."""
    return file.with_suffix(".receipt.json")


def files_of(result: Result, file: Path, key: Ed25519PrivateKey | None) -> dict[Path, bytes]:
    """Return the files to write: the result and, given a key, its receipt and its in-toto statement."""
    if key is None:
        return {file: result.data}
    statement = json.dumps(envelope(result, file.name, key), indent=1).encode()
    return {file: result.data, receipt_of(file): receipt_for(result, key), file.with_suffix(".dsse.json"): statement}


def receipt_for(result: Result, key: Ed25519PrivateKey) -> bytes:
    """Sign a result, with ALLOW if it passed and DENY if not."""
    verdict: Verdict = "ALLOW" if result.passed else "DENY"
    now = int(time.time())
    decision = Decision(RESULT + result.kind, payload_of(result.data), result.policy_hash, verdict, result.summary)
    return signed(decision, key, now, _NEVER_EXPIRES - now, result.agent)


def envelope(result: Result, name: str, key: Ed25519PrivateKey) -> dict[str, Any]:
    """Return the result as a signed in-toto statement of version 1, in a DSSE envelope."""
    subjects = {name: hashlib.sha256(result.data).hexdigest(), **result.subjects}
    body = canonical(
        {
            "_type": "https://in-toto.io/Statement/v1",
            "subject": [{"name": each, "digest": {"sha256": digest}} for each, digest in subjects.items()],
            "predicateType": f"urn:hearth:{RESULT}{result.kind}:1",
            "predicate": result.document,
        }
    )
    signature = key.sign(b"DSSEv1 %d %b %d %b" % (len(_IN_TOTO), _IN_TOTO.encode(), len(body), body))
    return {
        "payloadType": _IN_TOTO,
        "payload": b64encode(body).decode(),
        "signatures": [{"keyid": public_hex(key), "sig": b64encode(signature).decode()}],
    }
