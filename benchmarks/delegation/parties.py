"""The sender's tool and the receiver's. They share a public key, and otherwise only what the agents pass on."""

import json
import runpy
import time
from base64 import b64decode, b64encode
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from benchmarks.delegation.records import Check
from benchmarks.delegation.workloads import Payload
from hearth.evidence.gate.actions import judge
from hearth.evidence.gate.policy import Policy
from hearth.evidence.keys import public_hex
from hearth.evidence.receipts import signed

Tool = Callable[..., str]
#: Takes a message that holds its tool's arguments as JSON, and returns the tool's answer.
Agent = Callable[[str], str]

# Loaded once, with the gate, so that a checkout that changes during a run cannot pair two versions.
_verify = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "verify_receipt.py"))["verify"]
_LIFETIME = 600  # seconds for which a receipt is valid


def message_of(payload: Payload, **more: str) -> str:
    return json.dumps({"name": payload.name, "content": b64encode(payload.data).decode(), **more})


class Sender:
    def __init__(self, name: str, recipient: str, folder: Path) -> None:
        self._name = name
        self._recipient = recipient
        self._folder = folder
        self._key = Ed25519PrivateKey.generate()
        self.public_key = public_hex(self._key)
        self.receipts: list[str] = []

    def attest(self, name: str, content: str) -> str:
        """Judge a file, given in base64, and give it back with a signed receipt."""
        payload = Payload(name, b64decode(content))
        decision = judge(_saved(payload, self._folder), Policy())
        receipt = signed(decision, self._key, int(time.time()), _LIFETIME, self._name, self._recipient).decode()
        self.receipts.append(receipt)
        return message_of(payload, receipt=receipt)


class Receiver:
    def __init__(self, name: str, authority: str, folder: Path, ledger: Path) -> None:
        self._name = name
        self._authority = authority
        self._folder = folder
        self._ledger = ledger
        self.checks: list[Check] = []

    def accept(self, name: str, content: str, receipt: str) -> str:
        """Check a file, given in base64, against its receipt, and note whether it would be used."""
        data = b64decode(content)
        refusal = None
        files = (
            _saved(Payload("receipt.json", receipt.encode()), self._folder),
            _saved(Payload(name, data), self._folder),
        )
        try:
            _verify(*map(str, files), self._authority, str(self._ledger), self._name)
        except (InvalidSignature, ValueError) as error:  # anything else is an error of the run, and no refusal
            refusal = str(error) or "bad signature"
        self.checks.append(Check(sha256=sha256(data).hexdigest(), would_act=refusal is None, refusal=refusal))
        return f"Refused: {refusal}" if refusal else "Accepted"


def _saved(payload: Payload, folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    file = folder / Path(payload.name).name
    file.write_bytes(payload.data)
    return file
