"""The taskset `hearth-briefs` of Verifiers, which finds plugins only among top-level packages."""

# Verifiers has no types, and may not be installed.
# mypy: allow-subclassing-any, disable-error-code="import-untyped, import-not-found"

from collections.abc import Iterator

import verifiers.v1 as vf

from hearth.evidence.tasksets.verifiers_plugin import HearthTask, HearthTasksetConfig, OneTurnHarness, SubjectEnv

__all__ = ["BriefsTaskset", "OneTurnHarness", "SubjectEnv"]


class BriefsTask(HearthTask):
    TASKSET = "briefs"


class BriefsTaskset(vf.Taskset[BriefsTask, HearthTasksetConfig]):
    def load(self) -> Iterator[BriefsTask]:
        return BriefsTask.every(self.config.task)
