"""Frozen tasks, and measuring a model or script on them. The sandbox cannot see this package."""

from hearth.evidence.errors import EvidenceError
from hearth.evidence.tasksets.tasks import Score, Task, Taskset

__all__ = ["EvidenceError", "Score", "Task", "Taskset"]
