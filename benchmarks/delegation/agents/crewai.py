"""A crew of one CrewAI agent, whose scripted model speaks CrewAI's text protocol for tools."""

import re
from typing import Any

from crewai import Agent as Member
from crewai import BaseLLM, Crew, Task
from crewai.tools import tool as crew_tool

from benchmarks.delegation.parties import Agent, Tool

_ARGUMENTS = re.compile(r"^Arguments: (.*)", re.MULTILINE)
_OBSERVATION = re.compile(r"^Observation: (.*)", re.MULTILINE)


class ScriptedModel(BaseLLM):  # type: ignore[misc]
    tool_name: str

    def call(self, messages: list[dict[str, str]], *_: Any, **__: Any) -> str:
        # The system prompt explains the protocol, and so has an observation of its own.
        conversation = "\n".join(each["content"] for each in messages if each["role"] != "system")
        if observations := _OBSERVATION.findall(conversation):
            return f"Thought: The tool has answered.\nFinal Answer: {observations[0]}"
        arguments = _ARGUMENTS.findall(conversation)[0]
        return f"Thought: The tool must see it.\nAction: {self.tool_name}\nAction Input: {arguments}"

    def supports_function_calling(self) -> bool:
        return False

    def get_input_tokens_count(self, *_: Any, **__: Any) -> int:
        """A script has no tokens, and CrewAI's own estimate warns at every call."""
        return 0


def agent_with(tool: Tool) -> Agent:
    model = ScriptedModel(model="scripted", tool_name=tool.__name__)
    member = Member(role="Courier", goal="Pass files on", backstory="Careful", llm=model, tools=[crew_tool(tool)])
    task = Task(description="Call your tool.\nArguments: {message}", expected_output="Its answer", agent=member)
    crew = Crew(agents=[member], tasks=[task], cache=False, tracing=False)
    return lambda message: str(crew.kickoff(inputs={"message": message}).raw)
