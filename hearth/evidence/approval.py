"""The owner's approval of a file that the gate sent to review."""

from collections.abc import Mapping
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from hearth.evidence.errors import EvidenceError
from hearth.evidence.keys import public_hex
from hearth.evidence.receipts import APPROVED, RESULT, Decision, authentic, signed
from hearth.evidence.text import printable

_MAX_NOTE_LENGTH = 400  # characters


class NotApprovable(Exception):
    """The receipt is not a REVIEW of this file signed with this key."""


def approved(
    review: bytes, payload: Mapping[str, Any], key: Ed25519PrivateKey, now: int, lifetime: int, note: str = ""
) -> tuple[Decision, bytes]:
    """Turn a REVIEW receipt into an ALLOW on the same terms. Returns the decision and its signed receipt.

    Starting from that receipt ties the approval to the bytes and the objections that the owner was shown.
    """
    if len(note) > _MAX_NOTE_LENGTH:
        raise EvidenceError(f"a note has at most {_MAX_NOTE_LENGTH} characters")
    try:
        claim = authentic(review, payload, public_hex(key))
    except ValueError as error:
        raise NotApprovable(printable(error)) from error
    if claim.action_type.startswith(RESULT):
        raise NotApprovable("it is the receipt of a result, which records what happened; give one from `hearth attest`")
    if claim.verdict == "DENY":
        raise NotApprovable(f"its verdict is DENY, which only another policy can change: {claim.reason}")
    if claim.verdict == "ALLOW":
        raise NotApprovable("its verdict is ALLOW already")
    remark = f" ({printable(note)})" if note else ""
    decision = Decision(
        action_type=claim.action_type + APPROVED,
        payload=payload,
        policy_hash=claim.policy_hash,
        verdict="ALLOW",
        reason=f"the owner looked at it and approved it{remark}, after the gate said REVIEW: {claim.reason}",
    )
    receipt = signed(decision, key, now, lifetime, agent=claim.originating_agent, recipient=claim.target_recipient)
    return decision, receipt
