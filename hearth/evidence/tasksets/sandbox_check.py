"""Checking for the sandbox that grading a taskset needs."""

from hearth.evidence.confinement.sandbox import SandboxLimits, require_bubblewrap
from hearth.evidence.tasksets.tasks import Taskset


def confinement_of(taskset: Taskset, confined: bool) -> str:
    """Return the name of the confinement, for records and receipts. Raises if a needed sandbox is missing."""
    if not taskset.runs_code:
        return "no-code"
    if confined:
        require_bubblewrap()
    return SandboxLimits(confined).name
