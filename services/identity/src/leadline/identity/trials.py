"""Trying an endpoint out, as a turn would use it."""

import asyncio
import json
import time

from leadline.contracts.endpoints import Agent, ModelAddress, ModelEndpoint, Trial, Trials
from leadline.contracts.errors import ModelFailed
from leadline.runtime.models import Embedder, LanguageModel, Message, load
from leadline.runtime.models.routes import route_to
from leadline.runtime.settings import Settings

_SECONDS_PER_CALL = 60
_QUESTION = {"role": "user", "content": "Call get_stock for the item `pencil`, then tell me the count."}
_TOOL = {
    "type": "function",
    "function": {
        "name": "get_stock",
        "description": "Count how many of an item are in stock.",
        "parameters": {"type": "object", "properties": {"item": {"type": "string"}}, "required": ["item"]},
    },
}
_NO_TOOLS = "Chat needs a model that calls tools. Choose one that does, or turn tool calling on in its server."


async def try_out(endpoint: ModelEndpoint, agent: Agent, settings: Settings) -> Trials:
    addresses = filter(None, [endpoint, endpoint.fallback])
    trials = await asyncio.gather(*(_trial(address, endpoint, agent, settings) for address in addresses))
    return Trials(ok=not any(trial.problem for trial in trials), trials=trials)


async def _trial(address: ModelAddress, endpoint: ModelEndpoint, agent: Agent, settings: Settings) -> Trial:
    routes, tuning = [route_to(address)], endpoint.model_copy(update={"retries": 0, "time_limit": _SECONDS_PER_CALL})
    trial = Trial(model=address.model, is_fallback=address is not endpoint)
    await load()
    started = time.perf_counter()
    try:
        if agent == "embedding":
            await Embedder(routes, tuning, settings).embed(["pencil"])
            trial.answers = True
        else:
            await _converse(LanguageModel(routes, tuning, settings), trial, needs_tools=agent != "query")
    except ModelFailed as failure:
        trial.problem = failure.message
    trial.seconds = round(time.perf_counter() - started, 2)
    return trial


async def _converse(model: LanguageModel, trial: Trial, needs_tools: bool) -> None:
    """Two rounds, since some servers fail only when a tool's result comes back."""
    reply = (await model.complete([_QUESTION], [_TOOL] if needs_tools else [])).message
    trial.answers = True
    if not needs_tools:
        return
    calls, trial.calls_tools = reply.get("tool_calls") or [], False
    if not calls or not all(_is_the_call(call["function"]) for call in calls):
        raise ModelFailed(f"The model {model.name} answers, but did not call the tool that it was told to. {_NO_TOOLS}")
    results: list[Message] = [{"role": "tool", "tool_call_id": call["id"], "content": "42"} for call in calls]
    await model.complete([_QUESTION, reply, *results], [_TOOL])
    trial.calls_tools = True


def _is_the_call(function: dict[str, str]) -> bool:
    try:
        return function.get("name") == "get_stock" and "item" in json.loads(function["arguments"])
    except (ValueError, TypeError):
        return False
