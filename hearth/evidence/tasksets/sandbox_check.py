"""How a taskset's replies are confined while they are graded."""

from hearth.evidence.confinement.sandbox import SandboxLimits, require_bubblewrap
from hearth.evidence.tasksets.tasks import Taskset


def confinement_of(taskset: Taskset, confined: bool) -> str:
    """Its name in records and receipts. A sandbox that is needed and missing is refused before any work."""
    if not taskset.runs_code:
        return "no-code"
    if confined:
        require_bubblewrap()
    return SandboxLimits(confined).name
