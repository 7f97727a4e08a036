"""Verify a receipt without Hearth: python verify_receipt.py RECEIPT FILE PUBLIC_KEY_HEX LEDGER [RECIPIENT]"""

import hashlib
import json
import sqlite3
import sys
import time
from pathlib import Path
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey


def canonical(value: object) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise ValueError(otherwise)


def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    require(len(dict(pairs)) == len(pairs), "a key occurs twice")
    return dict(pairs)


def verify(receipt: str, file: str, authority: str, ledger: str, recipient: str = "*") -> None:
    packet = json.loads(Path(receipt).read_bytes(), object_pairs_hook=unique)
    claim, signature = packet["attestation"], bytes.fromhex(packet["signature"])
    require(len(packet) == 2 and signature.hex() == packet["signature"], "malformed")
    require(claim["authority_pubkey"] == authority and claim["protocol_version"] == "2.2", "another key or version")
    Ed25519PublicKey.from_public_bytes(bytes.fromhex(authority)).verify(signature, canonical(claim))
    payload = {"sha256": hashlib.sha256(Path(file).read_bytes()).hexdigest()}
    require(claim["action_payload_hash"] == hashlib.sha256(canonical(payload)).hexdigest(), "another file")
    require(claim["issued_at_unix"] - 60 <= time.time() <= claim["expires_at_unix"] < 2**63, "expired or future")
    require(claim["target_recipient"] in ("*", recipient) and claim["verdict"] == "ALLOW", "not allowed")
    with sqlite3.connect(ledger, timeout=30) as database:
        database.execute(
            "CREATE TABLE IF NOT EXISTS spent (authority TEXT, nonce TEXT, PRIMARY KEY (authority, nonce))"
        )
        fresh = database.execute("INSERT OR IGNORE INTO spent VALUES (?, ?)", (authority, claim["nonce"])).rowcount
    require(fresh == 1, "used already")


if __name__ == "__main__":
    try:
        verify(*sys.argv[1:])
    except (InvalidSignature, ValueError, KeyError, TypeError, RecursionError, OSError, sqlite3.Error) as error:
        sys.exit(f"Refused: {str(error) or 'bad signature'}")
    print("Accepted")
