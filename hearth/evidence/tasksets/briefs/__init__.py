"""Building briefs of rising difficulty. The subject writes a Hearth program, which is graded on its blocks."""

from pathlib import Path

from hearth.evidence.tasksets.briefs.catalogue import tasks
from hearth.evidence.tasksets.briefs.grading import score, setup
from hearth.evidence.tasksets.tasks import Taskset

TASKSET = Taskset("briefs", Path(__file__).parent, tasks, setup, score, runs_code=True)
