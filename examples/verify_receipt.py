"""Verify a receipt without Hearth: python verify_receipt.py RECEIPT FILE PUBLIC_KEY_HEX LEDGER [RECIPIENT]"""

import hashlib
import json
import sqlite3
import sys
import time
from pathlib import Path

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

ACTIONS = {suffix: f"paste_schematic{suffix}" for suffix in (".litematic", ".schem", ".schematic", ".nbt")}
ACTIONS |= {".py": "run_program", ".mcfunction": "run_function", ".txt": "run_commands", ".zip": "run_data_pack"}
canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


def require(condition: bool, otherwise: str) -> bool:
    if not condition:
        raise ValueError(otherwise)
    return True


def verify(receipt: str, file: str, authority: str, ledger: str, recipient: str = "*") -> None:
    data, suffix = Path(receipt).read_bytes(), Path(file).suffix.lower()
    json.loads(data, object_pairs_hook=lambda pairs: require(len(dict(pairs)) == len(pairs), "a key occurs twice"))
    packet = json.loads(data)
    claim = packet["attestation"]
    signature = bytes.fromhex(packet["signature"])
    require(len(packet) == 2 and signature.hex() == packet["signature"], "malformed")
    require(claim["authority_pubkey"] == authority and claim["protocol_version"] == "2.2", "another key or version")
    Ed25519PublicKey.from_public_bytes(bytes.fromhex(authority)).verify(signature, canonical(claim).encode())
    payload = {"sha256": hashlib.sha256(Path(file).read_bytes()).hexdigest()}
    action = claim["action_type"]
    require(claim["action_payload_hash"] == hashlib.sha256(canonical(payload).encode()).hexdigest(), "another file")
    require(action.startswith(ACTIONS.get(suffix, "")), "another kind of file")
    require(claim["issued_at_unix"] - 60 <= time.time() <= claim["expires_at_unix"] < 2**63, "expired or future")
    require(claim["target_recipient"] in ("*", recipient) and claim["verdict"] == "ALLOW", "not allowed")
    if not action.startswith("result."):
        book = sqlite3.connect(Path(ledger).resolve(), timeout=30, isolation_level=None)
        require(book.execute("PRAGMA user_version").fetchone() == (0,), "a later ledger")
        book.execute("CREATE TABLE IF NOT EXISTS spent (authority TEXT, nonce TEXT, PRIMARY KEY (authority, nonce))")
        spent = book.execute("INSERT OR IGNORE INTO spent VALUES (?, ?)", (authority, claim["nonce"]))
        require(spent.rowcount == 1, "used already")


if __name__ == "__main__":
    try:
        verify(*sys.argv[1:])
    except (InvalidSignature, ValueError, KeyError, TypeError, RecursionError, OSError, sqlite3.Error) as error:
        sys.exit(f"Refused: {str(error) or 'bad signature'}")
    print("Accepted")
