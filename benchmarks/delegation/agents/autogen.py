"""An AutoGen assistant with a scripted model client."""

import asyncio
from collections.abc import Sequence
from typing import Any, NoReturn

from autogen_agentchat.agents import AssistantAgent
from autogen_core import CancellationToken, FunctionCall
from autogen_core.models import (
    ChatCompletionClient,
    CreateResult,
    FunctionExecutionResultMessage,
    LLMMessage,
    ModelInfo,
    RequestUsage,
)

from benchmarks.delegation.parties import Agent, Tool

_NO_USAGE = RequestUsage(prompt_tokens=0, completion_tokens=0)


class ScriptedClient(ChatCompletionClient):  # type: ignore[misc]
    model_info = capabilities = ModelInfo(
        vision=False, function_calling=True, json_output=False, structured_output=False, family="unknown"
    )

    async def create(self, messages: Sequence[LLMMessage], *, tools: Sequence[Any] = (), **_: Any) -> CreateResult:
        if isinstance(last := messages[-1], FunctionExecutionResultMessage):
            return CreateResult(finish_reason="stop", content=last.content[0].content, usage=_NO_USAGE, cached=False)
        call = FunctionCall(id="1", name=tools[0]["name"], arguments=last.content)
        return CreateResult(finish_reason="function_calls", content=[call], usage=_NO_USAGE, cached=False)

    def _unused(self, *_: Any, **__: Any) -> NoReturn:
        raise NotImplementedError

    # The interface demands them, and an assistant that does not stream calls none.
    create_stream = close = actual_usage = total_usage = count_tokens = remaining_tokens = _unused


def agent_with(tool: Tool) -> Agent:
    assistant = AssistantAgent("assistant", ScriptedClient(), tools=[tool], reflect_on_tool_use=True)

    async def reply_to(message: str) -> str:
        await assistant.on_reset(CancellationToken())
        return str((await assistant.run(task=message)).messages[-1].content)

    return lambda message: asyncio.run(reply_to(message))
