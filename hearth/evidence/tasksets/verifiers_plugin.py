"""Hearth's tasksets as a plugin for Verifiers 0.3.1. Only the packages that Verifiers loads import this.

They have Hearth's hashes and grades, and one seat, named `subject`. Compared with `hearth taskset run`:

- A reply that is no answer leaves its trace without a reward. Verifiers itself refuses content in parts, which is then
  an error too, and does not pass on `Retry-After`.
- Verifiers sends only the sampling that it is given. Give none to a reasoning model.
- `--env.subject.harness.skill` takes a file or the name of a taskset.
- Verifiers' subprocess runtime confines nothing, so the grader uses Hearth's sandbox, unless it is given
  `--env.taskset.task.unconfined`.
"""

# Verifiers has no types, and may not be installed.
# mypy: allow-subclassing-any, allow-untyped-decorators, disable-error-code="import-untyped, import-not-found"

import asyncio
import json
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, ClassVar, Self

import verifiers.v1 as vf
from openai import AsyncOpenAI

from hearth.evidence.errors import ATTEMPTS, UnfinishedReply
from hearth.evidence.replies import answer_in, reply_in
from hearth.evidence.tasksets import tasks
from hearth.evidence.tasksets.digests import hashed_fields
from hearth.evidence.tasksets.loading import SHIPPED, SKILL, load, read_skill
from hearth.evidence.tasksets.locks import current_lock, locked_tasks

#: Verifiers runs 128 episodes at once. That many sandboxes would slow each other past their time limits.
_GRADERS = ThreadPoolExecutor(os.cpu_count())


class HearthData(vf.TaskData):
    input_text: str
    answer: str


class HearthTaskConfig(vf.TaskConfig):
    unconfined: bool = False
    """Run a reply's code with your rights. The subprocess runtime confines nothing, so by default Hearth does."""


class HearthTasksetConfig(vf.TasksetConfig):
    task: HearthTaskConfig = HearthTaskConfig()


class HearthTask(vf.Task[HearthData, vf.State, HearthTaskConfig]):
    """Verifiers may rebuild a task from its data alone, so the class names its taskset."""

    TASKSET: ClassVar[str]

    async def setup(self, trace: vf.Trace, runtime: vf.Runtime) -> None:
        await asyncio.wrap_future(_GRADERS.submit(load(self.TASKSET).setup, self._original()))

    async def validate(self, runtime: vf.Runtime) -> bool:
        return await self._reward(self.data.answer) == 1 and await self._reward(self._original().near_miss) == 0

    @vf.reward
    async def passes(self, trace: vf.Trace) -> float:
        """An exception leaves the trace without a reward. Other harnesses than ours let cut-off replies through."""
        if trace.is_truncated:
            raise UnfinishedReply(f"the reply was cut off ({trace.stop_condition})")
        if not trace.assistant_messages or trace.assistant_messages[-1].tool_calls:
            raise UnfinishedReply("the model gave no final reply")
        return await self._reward(answer_in(trace.last_reply))

    async def _reward(self, reply: str) -> float:
        grading = _GRADERS.submit(load(self.TASKSET).score, self._original(), reply, not self.config.unconfined)
        return (await asyncio.wrap_future(grading)).reward

    def _original(self) -> tasks.Task:
        return load(self.TASKSET).tasks()[int(self.data.idx)]

    @classmethod
    def every(cls, config: HearthTaskConfig) -> Iterator[Self]:
        taskset = load(cls.TASKSET)
        for position, task in enumerate(locked_tasks(taskset, current_lock(taskset))):
            yield cls(HearthData(**hashed_fields(position, task)), config)


class OneTurnConfig(vf.HarnessConfig):
    skill: str | None = None
    """A file, or the name of one of Hearth's tasksets for its own. Unlike a system prompt, it changes no hash."""


class OneTurnHarness(vf.Harness[OneTurnConfig]):
    """Asks once, as `hearth taskset run` does. It has no tools, so it downloads none."""

    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    def __init__(self, config: OneTurnConfig) -> None:
        super().__init__(config)
        name = config.skill
        self._skill = read_skill(load(name).package / SKILL if name in SHIPPED else Path(name)) if name else ""

    async def launch(
        self,
        ctx: vf.ModelContext,
        trace: vf.Trace,
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: vf.TaskData,
    ) -> vf.ProgramResult:
        system, prompt = self.resolve_text_prompt(data)
        by_role = {"system": "\n\n".join(filter(None, (system, self._skill))), "user": prompt}
        messages: list[Any] = [{"role": role, "content": text} for role, text in by_role.items() if text]
        async with AsyncOpenAI(base_url=endpoint, api_key=secret, max_retries=ATTEMPTS - 1) as client:
            response = await client.chat.completions.with_raw_response.create(model=ctx.model, messages=messages)
        # The trace keeps only some values of `finish_reason`, so a reply that is no answer must be caught here.
        reply_in(json.loads(response.content))
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")


class SubjectConfig(vf.EnvConfig):
    #: The runtime would otherwise be a cloud's.
    subject: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())


class SubjectEnv(vf.Env[SubjectConfig]):
    """A seat has the name of its field, and traces record that name."""

    async def run(self, task: vf.Task, agents: vf.Agents) -> None:
        await agents.subject.run(task)
