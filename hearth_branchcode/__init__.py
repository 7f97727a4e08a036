"""The taskset `hearth-branchcode` of Verifiers, which finds plugins only among top-level packages."""

# Verifiers has no types, and may not be installed.
# mypy: allow-subclassing-any, disable-error-code="import-untyped, import-not-found"

from collections.abc import Iterator

import verifiers.v1 as vf

from hearth.evidence.tasksets.verifiers_plugin import HearthTask, HearthTasksetConfig, OneTurnHarness, SubjectEnv

__all__ = ["BranchCodeTaskset", "OneTurnHarness", "SubjectEnv"]


class BranchCodeTask(HearthTask):
    TASKSET = "branchcode"


class BranchCodeTaskset(vf.Taskset[BranchCodeTask, HearthTasksetConfig]):
    def load(self) -> Iterator[BranchCodeTask]:
        return BranchCodeTask.every(self.config.task)
