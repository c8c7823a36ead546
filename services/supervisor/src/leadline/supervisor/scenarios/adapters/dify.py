"""A Dify chat app as the agent. Its API takes no tools, so it is told of them in words, and asks for one in JSON."""

import asyncio
import json
from uuid import uuid4

import httpx
from httpx_sse import aconnect_sse

from leadline.contracts.errors import ModelFailed
from leadline.contracts.scenarios import AgentResult, Scenario
from leadline.runtime.models import Message
from leadline.supervisor.prompt import compact, instruction
from leadline.supervisor.scenarios.adapters.options import Options
from leadline.supervisor.scenarios.shapes import object_in

_LONGEST_REPLY = 200_000


async def run_agent(scenario_config: Scenario, user_input: str, options: Options) -> AgentResult:
    settings = options.settings
    if not (settings.dify_url and (key := settings.dify_keys.get(scenario_config.id, settings.dify_key))):
        raise ModelFailed("This scenario runs on Dify. Set LEADLINE_DIFY_URL and LEADLINE_DIFY_KEY on the server.")
    system, *told = map(_in_words, options.messages)
    names = {tool["function"]["name"] for tool in options.tools}
    tools = instruction("dify_tools", tools="\n".join(compact(tool["function"]) for tool in options.tools))
    client = await asyncio.to_thread(
        httpx.AsyncClient,
        base_url=settings.dify_url,
        headers={"Authorization": f"Bearer {key.get_secret_value()}"},
        timeout=settings.model_timeout,
    )
    async with client:
        while True:
            offer = tools if options.may_call else instruction("answer_now") if names else ""
            answer = await _ask(client, "\n\n".join((system, offer, *told)), options)
            wish = object_in(answer) or {}
            if not (names and wish.keys() >= {"tool", "arguments"}):
                return AgentResult(raw_output=answer)
            if not options.may_call:
                raise ModelFailed("The Dify app kept calling tools without coming to an answer.")
            reply = await options.call(f"call_{uuid4().hex[:12]}", str(wish["tool"]), compact(wish["arguments"]))
            told += [f"# assistant\n{compact(wish)}", f"# tool\n{reply}"]


def _in_words(message: Message) -> str:
    calls = (call["function"] for call in message.get("tool_calls", ()))
    wishes = [compact({"tool": each["name"], "arguments": json.loads(each["arguments"])}) for each in calls]
    return "\n".join((f"# {message['role']}", *filter(None, (message.get("content"), *wishes))))


async def _ask(client: httpx.AsyncClient, query: str, options: Options) -> str:
    """Each request is a conversation of its own, so another replica can carry a turn on. Agent apps only stream."""
    body = {
        "query": query,
        "inputs": {},
        "user": options.user_id,
        "response_mode": "streaming",
        "auto_generate_name": False,
    }
    answer = ""
    try:
        async with (
            asyncio.timeout(options.settings.model_time_limit),
            aconnect_sse(client, "POST", "chat-messages", json=body) as stream,
        ):
            if stream.response.is_error:
                raise ModelFailed(
                    f"Dify answered with status {stream.response.status_code}. Check the app and its key."
                )
            async for item in stream.aiter_sse():
                match json.loads(item.data or "{}"):
                    case {"event": "message" | "agent_message", "answer": str(text)} if len(answer) < _LONGEST_REPLY:
                        answer += text
                    case {"event": "message_replace", "answer": str(text)}:
                        answer = text
                    case {"event": "message_end"}:
                        return answer
                    case {"event": "error"} as failure:
                        raise ModelFailed(f"Dify failed: {str(failure.get('message'))[:300]}")
    except (httpx.HTTPError, TimeoutError, ValueError) as error:
        raise ModelFailed(
            f"Dify could not be reached or read ({type(error).__name__}). Check LEADLINE_DIFY_URL."
        ) from None
    raise ModelFailed("Dify's reply broke off. Try again.")
