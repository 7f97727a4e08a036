"""Signing and verifying receipts. docs/evidence/gate.md specifies the format."""

import hashlib
import json
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from pydantic import Field, ValidationError

from hearth.evidence.keys import public_hex
from hearth.evidence.nonces import spend
from hearth.evidence.strict_parsing import StrictModel, key_of, with_distinct_keys
from hearth.evidence.text import printable

Verdict = Literal["ALLOW", "DENY", "REVIEW"]

#: The recipient of a receipt that is for whoever holds it.
ANYONE = "*"
MAX_RECEIPT_BYTES = 1 << 16
_MAX_CLOCK_SKEW = 60  # seconds

RUN_PROGRAM = "run_program"
RUN_COMMANDS = "run_commands"
RUN_FUNCTION = "run_function"
RUN_PACK = "run_data_pack"
#: Starts the action of a result.
RESULT = "result."
#: Ends the action of a permission that the owner gave after a REVIEW.
APPROVED = ".approved"
#: The action that each file extension implies. The same bytes can be harmless as one kind and not as another.
ACTIONS = {
    **{suffix: f"paste_schematic{suffix}" for suffix in (".litematic", ".schem", ".schematic", ".nbt")},
    ".py": RUN_PROGRAM,
    ".mcfunction": RUN_FUNCTION,
    ".txt": RUN_COMMANDS,
    ".zip": RUN_PACK,
}

_Digest = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class Attestation(StrictModel):
    """The signed part of a receipt."""

    protocol_version: Literal["2.2"]
    authority_pubkey: _Digest
    nonce: Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
    issued_at_unix: int
    expires_at_unix: int
    originating_agent: str
    target_recipient: str
    action_type: str
    action_payload_hash: _Digest
    policy_hash: _Digest
    verdict: Verdict
    reason: str


class Receipt(StrictModel):
    attestation: Attestation
    signature: Annotated[str, Field(pattern="^[0-9a-f]{128}$")]


class Decision(NamedTuple):
    """The gate's verdict on an action, ready to be signed."""

    action_type: str
    payload: Mapping[str, Any]
    policy_hash: str
    verdict: Verdict
    reason: str
    #: What the action does, as data: blocks, area, entities and gifts. The reason summarises it.
    effects: Mapping[str, Any] | None = None


class Redemption(NamedTuple):
    """Whether a receipt was accepted, and why."""

    ok: bool
    reason: str
    #: Whether it was accepted because the owner approved it after a REVIEW.
    approved: bool = False


def canonical(value: Mapping[str, Any]) -> bytes:
    """Return the JSON bytes that are hashed and signed: sorted keys, no spaces, ASCII only."""
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def hash_of(value: Mapping[str, Any]) -> str:
    return hashlib.sha256(canonical(value)).hexdigest()


def payload_of(data: bytes) -> dict[str, str]:
    """Return the object whose hash ties a receipt to a file."""
    return {"sha256": hashlib.sha256(data).hexdigest()}


def signed(
    decision: Decision, key: Ed25519PrivateKey, now: int, lifetime: int, agent: str, recipient: str = ANYONE
) -> bytes:
    """Return the receipt for a decision, valid for `lifetime` seconds from `now`."""
    attestation = Attestation(
        protocol_version="2.2",
        authority_pubkey=public_hex(key),
        nonce=secrets.token_hex(16),
        issued_at_unix=now,
        expires_at_unix=now + lifetime,
        originating_agent=agent,
        target_recipient=recipient,
        action_type=decision.action_type,
        action_payload_hash=hash_of(decision.payload),
        policy_hash=decision.policy_hash,
        verdict=decision.verdict,
        reason=decision.reason,
    ).model_dump()
    return json.dumps(
        {"attestation": attestation, "signature": key.sign(canonical(attestation)).hex()}, indent=1
    ).encode()


def redeem(
    data: bytes,
    payload: Mapping[str, Any],
    authority: str,
    ledger: Path,
    now: float,
    recipient: str = ANYONE,
    action: str = "",
    policy_hash: str | None = None,
) -> Redemption:
    """Check that a receipt allows this payload, and if so mark a permission as used.

    An empty `action` accepts any kind of action, and a `policy_hash` of None any policy.
    """
    try:
        claim = authentic(data, payload, authority)
    except ValueError as error:
        return Redemption(False, printable(error))
    objections = (
        (not claim.action_type.startswith(action), f"it is for {claim.action_type}, and the file's name says {action}"),
        (policy_hash not in (None, claim.policy_hash), "it was judged under another policy"),
        (claim.issued_at_unix > now + _MAX_CLOCK_SKEW, "it is dated in the future"),
        (claim.expires_at_unix < now, "it has expired"),
        (claim.target_recipient not in (ANYONE, recipient), f"it is for the recipient {claim.target_recipient!r}"),
        (claim.verdict != "ALLOW", f"it is authentic, and its verdict is {claim.verdict}: {claim.reason}"),
    )
    if objection := next((why for holds, why in objections if holds), None):
        return Redemption(False, objection)
    if claim.action_type.startswith(RESULT) or spend(ledger, authority, claim.nonce):
        return Redemption(True, claim.reason, claim.action_type.endswith(APPROVED))
    return Redemption(False, "it has been used already")


def authentic(data: bytes, payload: Mapping[str, Any], authority: str) -> Attestation:
    """Return the attestation if `authority` signed it for this payload, whatever its verdict. Else raise ValueError."""
    try:
        receipt = _parsed(data)
    except ValueError as error:
        raise ValueError(f"this is not a well-formed receipt: {error}") from error
    claim = receipt.attestation
    if claim.authority_pubkey != authority:
        raise ValueError("it was issued under another key")
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(authority))
        key.verify(bytes.fromhex(receipt.signature), canonical(claim.model_dump()))
    except InvalidSignature as error:
        raise ValueError("its signature does not match its content") from error
    if claim.action_payload_hash != hash_of(payload):
        message = "it is for another file, or the file has changed"
        if claim.action_type.startswith(RESULT):
            message += "; a result's receipt is for the .json file beside it"
        raise ValueError(message)
    return claim


def _parsed(data: bytes) -> Receipt:
    if len(data) > MAX_RECEIPT_BYTES:
        raise ValueError(f"it is larger than {MAX_RECEIPT_BYTES >> 10} KiB")
    try:
        return Receipt.model_validate(json.loads(data, object_pairs_hook=with_distinct_keys))
    except UnicodeDecodeError as error:
        raise ValueError("it is not text") from error
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{key_of(first)!r}: {first['msg']}") from error
