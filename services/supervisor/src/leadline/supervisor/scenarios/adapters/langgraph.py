"""A LangGraph graph that goes between the turn's model and its tools."""

import json
from typing import Any

from langchain_core.messages import ToolMessage, convert_to_messages, convert_to_openai_messages
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import tools_condition

from leadline.contracts.scenarios import AgentResult, Scenario
from leadline.supervisor.planning import MAX_ROUNDS
from leadline.supervisor.scenarios.adapters.options import Options


async def run_agent(scenario_config: Scenario, user_input: str, options: Options) -> AgentResult:
    async def model(state: MessagesState) -> dict[str, Any]:
        said = await options.complete(convert_to_openai_messages(state["messages"]))
        return {"messages": convert_to_messages([said | {"content": said.get("content") or ""}])}

    async def tools(state: Any) -> dict[str, Any]:
        replies = []
        for call in state["messages"][-1].tool_calls:
            reply = await options.call(call["id"], call["name"], json.dumps(call["args"], ensure_ascii=False))
            replies.append(ToolMessage(reply, tool_call_id=call["id"]))
        return {"messages": replies}

    graph = StateGraph(MessagesState).add_node(model).add_node(tools)
    graph.add_edge(START, "model").add_conditional_edges("model", tools_condition).add_edge("tools", "model")
    opening: Any = {
        "messages": convert_to_messages([m | {"content": m.get("content") or ""} for m in options.messages])
    }
    final = await graph.compile(name=scenario_config.id).ainvoke(opening, {"recursion_limit": 4 * MAX_ROUNDS})
    return AgentResult(raw_output=final["messages"][-1].text)
