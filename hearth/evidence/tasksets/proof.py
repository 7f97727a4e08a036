"""The proof bundle: all that is needed to check a report offline. It holds no replies."""

import io
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from hearth.evidence.archives import unzipped
from hearth.evidence.errors import EvidenceError
from hearth.evidence.keys import public_hex
from hearth.evidence.results import files_of
from hearth.evidence.tasksets.digests import digest_of_bytes, membership_digest
from hearth.evidence.tasksets.documents import MAX_DOCUMENT_BYTES
from hearth.evidence.tasksets.loading import SKILL
from hearth.evidence.tasksets.locks import Lock
from hearth.evidence.tasksets.records import (
    LOCK,
    REPORT,
    RunReport,
    name_of,
    receipt_name,
    require_signed,
    signed_outcome,
)
from hearth.evidence.tasksets.run_folder import RunFolder
from hearth.evidence.text import bytes_of, printable
from hearth.persistence.atomic_write import write_together

PROOF = "proof.zip"


def write_report_and_proof(folder: RunFolder, key: Ed25519PrivateKey) -> RunReport:
    """Write the board's rows, the signed report and the bundle, for the results that there are."""
    if public_hex(key) != folder.settings.public_key:
        raise EvidenceError(f"the results in {folder.path} are signed with another key")
    outcomes = folder.outcomes()
    report = folder.report(outcomes)
    summary = f"{report.uplift.verdict}, on {report.uplift.pairs} of {folder.settings.tasks} pairs"
    signable = folder.settings.signable("uplift", report, passed=report.complete, summary=summary, files={})
    signed = files_of(signable, folder.path / REPORT, key)
    members = {name: signed.get(folder.path / name) or bytes_of(folder.path / name) for name in _published(report)}
    verified(members, folder.settings.public_key)
    folder.write_rows(outcomes)
    write_together(signed | {folder.path / PROOF: _zipped(members)})
    return report


def members_of(bundle: Path) -> dict[str, bytes]:
    return unzipped(bytes_of(bundle, MAX_DOCUMENT_BYTES), MAX_DOCUMENT_BYTES, f"{bundle} is not a proof bundle")


def verified(members: Mapping[str, bytes], authority: str) -> RunReport:
    """Return the report if it follows from results that `authority` signed. Otherwise raise `EvidenceError`."""

    def member(name: str) -> bytes:
        _require(name in members, f"{name} is missing")
        return members[name]

    require_signed(REPORT, member(REPORT), member(receipt_name(REPORT)), authority)
    report = RunReport.parsed(member(REPORT), REPORT)
    lock = Lock.parsed(member(LOCK), LOCK)
    settings = report.settings
    hashes = lock.ordered_task_hashes
    _require(settings.public_key == authority, "the results are signed with another key than the report")
    _require(lock.identity == settings.lock_digest, f"{LOCK} is not the lock of this run")
    _require(membership_digest(hashes) == lock.membership_digest, f"{LOCK} commits to other tasks than it lists")
    _require(settings.tasks <= lock.task_count == len(hashes), f"{LOCK} lists too few tasks")
    _require(digest_of_bytes(member(SKILL)) == settings.skill_digest, f"{SKILL} is not the skill of this run")
    extra = sorted(members.keys() - _published(report))
    _require(not extra, f"it holds files that do not belong in a proof: {', '.join(extra)}")
    outcomes = {
        slot: signed_outcome(slot, member(name), member(receipt_name(name)), settings)
        for slot in settings.slots
        if (name := name_of(slot)) in report.results
    }
    for slot, outcome in outcomes.items():
        _require(outcome.task_hash == hashes[slot[0]], f"{name_of(slot)} is of a task that is not locked")
    changed = report.differences(RunReport.of(settings, outcomes, report.errors, report.failed_attempts))
    _require(not changed, f"the report differs from the signed results in its {' and '.join(changed)}")
    return report


def _published(report: RunReport) -> list[str]:
    """Return the names of the only files that a proof may hold."""
    signed = [REPORT, *report.results]
    return [LOCK, SKILL, *signed, *map(receipt_name, signed)]


def _zipped(members: Mapping[str, bytes]) -> bytes:
    with ZipFile(buffer := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise EvidenceError(printable(otherwise))
