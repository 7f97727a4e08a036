"""A tool runner without a framework or a model."""

import json

from benchmarks.delegation.parties import Agent, Tool


def agent_with(tool: Tool) -> Agent:
    return lambda message: tool(**json.loads(message))
