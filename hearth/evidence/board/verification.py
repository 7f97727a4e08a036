"""Checking rows against the results that a trusted key has signed.

A row is verified if its result has a receipt under a pinned key, whether the task passed or failed, and the two agree
on the agent, credited builder, task, reward, taskset, arm and the build's hash. One receipt verifies one row.
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from hearth.evidence.board.attribution import UNATTRIBUTED, RuleTable, tokens
from hearth.evidence.board.runs import RecordedRun, RunClaim, inside
from hearth.evidence.errors import EvidenceError
from hearth.evidence.receipts import RESULT, Attestation, authentic, payload_of
from hearth.evidence.results import receipt_of
from hearth.evidence.tasksets.records import SourceEpisode
from hearth.evidence.text import bytes_of, folded, printable
from hearth.formats.encoding.nbt import MAX_UNPACKED_BYTES

MAX_RESULT_BYTES = 16 << 20


class Reply(BaseModel):
    """What a result says of the reply that it grades. Another tool's results may say nothing."""

    episode_digest: str | None = None
    source: SourceEpisode | None = None

    @property
    def digests(self) -> set[str]:
        """Two results that share one of these grade the same reply."""
        return {digest for digest in (self.episode_digest, self.source and self.source.episode_digest) if digest}

    @property
    def regrades(self) -> int:
        return self.source.regrades if self.source else 0


class CheckedRun(NamedTuple):
    """A row, with the outcome of verifying it."""

    run: RecordedRun
    #: Why it is not verified, or None if it is.
    doubt: str | None
    #: The signed digest of the lock, skill and sampling that it ran under.
    settings: str | None = None
    #: The digest of the lock that its receipt names, if `hearth taskset` signed it.
    lock_digest: str | None = None
    #: When its receipt was issued, in Unix seconds.
    signed_at: int = 0
    reply: Reply = Reply()

    @property
    def task(self) -> str:
        return folded(self.run.claim.task)

    @property
    def verified(self) -> bool:
        return self.doubt is None


class _Signed(RunClaim):
    build_sha256: str | None = None
    settings_digest: str | None = None
    task_hash: str | None = None


def checked(runs: Iterable[RecordedRun], keys: Sequence[str], table: RuleTable) -> Iterator[CheckedRun]:
    """Verify each row under the pinned keys."""
    counted = set[tuple[str, str]]()
    for run in runs:
        try:
            attestation, signed = _evidence(run, keys, table)
        except (ValueError, EvidenceError) as error:
            yield CheckedRun(run, printable(error), reply=_reply_of(run))
        except OSError as error:
            yield CheckedRun(run, f"one of its files cannot be read: {error.strerror}", reply=_reply_of(run))
        else:
            receipt = attestation.authority_pubkey, attestation.nonce
            doubt = "its receipt has been counted already" if receipt in counted else None
            lock_digest = f"sha256:{attestation.policy_hash}" if signed.task_hash else None
            yield CheckedRun(
                run,
                doubt,
                settings=signed.settings_digest,
                lock_digest=lock_digest,
                signed_at=attestation.issued_at_unix,
                reply=_reply_of(run),
            )
            counted.add(receipt)


def _reply_of(run: RecordedRun) -> Reply:
    """Identify the reply that a row grades, even if unverified, so that a board without keys also finds repeats."""
    try:
        return Reply.model_validate_json(_read(run.result, "result", MAX_RESULT_BYTES)) if run.result else Reply()
    except (ValueError, OSError):
        return Reply()


def _evidence(run: RecordedRun, keys: Sequence[str], table: RuleTable) -> tuple[Attestation, _Signed]:
    """Return a row's attestation and signed result. Raises `ValueError` with the reason if it is not verified."""
    if not run.result:
        raise ValueError("it names no signed result")
    if not keys:
        raise ValueError("no key is pinned with --public-key")
    document = _read(run.result, "result", MAX_RESULT_BYTES)
    receipt = _read(inside(run.folder, receipt_of(run.result.relative_to(run.folder))), "receipt", MAX_RESULT_BYTES)
    # The receipt only helps to choose among the pinned keys; it never brings one of its own.
    key = next((each for each in keys if each.encode() in receipt), keys[0])
    try:
        attestation = authentic(receipt, payload_of(document), key)
    except ValueError as error:
        raise ValueError(f"its receipt fails: {error}") from error
    if not attestation.action_type.startswith(RESULT):
        raise ValueError("its receipt is a permission, not a result")
    try:
        signed = _Signed.model_validate_json(document)
    except ValidationError as error:
        raise ValueError("what was signed is not the result of a run") from error
    in_row = _meaning(run.claim, table) | {"build": _digest(run.build)}
    in_result = _meaning(signed, table) | {"build": signed.build_sha256 and signed.build_sha256.removeprefix("sha256:")}
    if differing := [field for field in in_row if in_row[field] != in_result[field]]:
        raise ValueError(f"it differs from the signed result in its {' and '.join(differing)}")
    return attestation, signed


def _meaning(claim: RunClaim, table: RuleTable) -> dict[str, object]:
    """Return the normalised fields on which a row and its result must agree."""
    label = claim.credited(table).folded()
    return {
        "agent": folded(claim.agent),
        "provider": label.provider,
        # Unattributed templates share one label, so they are compared by their own names.
        "model": tokens(claim.model) if label == UNATTRIBUTED else label.model,
        "task": folded(claim.task),
        "reward": claim.reward,
        "taskset": folded(claim.taskset or ""),
        "arm": folded(claim.arm or ""),
    }


def _digest(build: Path | None) -> str | None:
    return hashlib.sha256(_read(build, "build", MAX_UNPACKED_BYTES)).hexdigest() if build else None


def _read(file: Path, role: str, limit: int) -> bytes:
    if not file.is_file():
        raise ValueError(f"its {role} is missing")
    try:
        return bytes_of(file, limit)
    except EvidenceError as error:
        raise ValueError(f"its {role} is past the limit of {limit >> 20} MiB") from error
