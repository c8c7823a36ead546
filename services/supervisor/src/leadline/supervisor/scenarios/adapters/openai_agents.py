"""The OpenAI Agents SDK's runner, with the turn's model and tools."""

from collections.abc import Iterator
from typing import Any, NoReturn

from agents import Agent, FunctionTool, Model, ModelResponse, RunConfig, Runner, Usage
from agents.models.chatcmpl_converter import Converter
from agents.tool_context import ToolContext
from openai.types.chat import ChatCompletionMessage

from leadline.contracts.scenarios import AgentResult, Scenario
from leadline.runtime.models import Message
from leadline.supervisor.planning import MAX_ROUNDS
from leadline.supervisor.scenarios.adapters.options import Options


class _TurnModel(Model):
    def __init__(self, options: Options) -> None:
        self._options = options

    async def get_response(self, system_instructions: str | None, input: Any, *_: Any, **__: Any) -> ModelResponse:
        messages: list[Any] = [
            {"role": "system", "content": system_instructions},
            *map(dict, Converter.items_to_messages(input)),
        ]
        said = await self._options.complete(messages)
        calls = [
            call | {"function": call["function"] | {"arguments": call["function"].get("arguments") or "{}"}}
            for call in said.get("tool_calls", [])
        ]
        # With nothing at all, the runner would ask again.
        message = ChatCompletionMessage(
            role="assistant", content=said.get("content") or (None if calls else " "), tool_calls=calls
        )
        return ModelResponse(Converter.message_to_output_items(message), Usage(), response_id=None)

    def stream_response(self, *_: Any, **__: Any) -> NoReturn:
        raise NotImplementedError("An answer is checked whole, so it is never streamed.")


def _items(messages: list[Message]) -> Iterator[Any]:
    for message in messages:
        if message["role"] == "tool":
            yield {"type": "function_call_output", "call_id": message["tool_call_id"], "output": message["content"]}
        elif message.get("content"):
            yield {"role": message["role"], "content": message["content"]}
        for call in message.get("tool_calls", ()):
            yield {"type": "function_call", "call_id": call["id"], **call["function"]}


async def run_agent(scenario_config: Scenario, user_input: str, options: Options) -> AgentResult:
    async def invoke(context: ToolContext[Any], arguments: str) -> str:
        return await options.call(context.tool_call_id, context.tool_name, arguments)

    system, *messages = options.messages
    agent = Agent[None](
        name=scenario_config.id,
        instructions=system["content"],
        model=_TurnModel(options),
        tools=[
            FunctionTool(each["name"], each["description"], each["parameters"], invoke, strict_json_schema=False)
            for each in (tool["function"] for tool in options.tools)
        ],
    )
    # The SDK's tracing would send the prompts to OpenAI.
    result = await Runner.run(
        agent, list(_items(messages)), max_turns=2 * MAX_ROUNDS, run_config=RunConfig(tracing_disabled=True)
    )
    return AgentResult(raw_output=result.final_output)
