"""A LangGraph agent: a graph of a scripted chat model and a tool node."""

import json
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition

from benchmarks.delegation.parties import Agent, Tool


class ScriptedModel(BaseChatModel):  # type: ignore[misc]
    tool_name: str

    @property
    def _llm_type(self) -> str:
        return "scripted"

    def _generate(self, messages: list[BaseMessage], *_: Any, **__: Any) -> ChatResult:
        if isinstance(last := messages[-1], ToolMessage):
            reply = AIMessage(last.content)
        else:
            reply = AIMessage("", tool_calls=[{"id": "1", "name": self.tool_name, "args": json.loads(last.content)}])
        return ChatResult(generations=[ChatGeneration(message=reply)])


def agent_with(tool: Tool) -> Agent:
    model = ScriptedModel(tool_name=tool.__name__)
    graph = StateGraph(MessagesState)
    graph.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
    graph.add_node("tools", ToolNode([tool]))
    graph.add_edge(START, "model")
    graph.add_conditional_edges("model", tools_condition)
    graph.add_edge("tools", "model")
    agent = graph.compile()
    return lambda message: str(agent.invoke({"messages": [HumanMessage(message)]})["messages"][-1].content)
