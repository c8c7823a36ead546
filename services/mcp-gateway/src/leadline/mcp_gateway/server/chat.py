"""`ask`: a whole turn of Leadline's own assistant, with its steps as progress."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

import mcp_types as types

from leadline.contracts.chat import DECIDE, START_TURN, ChatResult, Done, Failed, Thinking, ToolCalled
from leadline.contracts.errors import Conflict, NeedsConfirmation
from leadline.mcp_gateway.replies import for_a_model
from leadline.mcp_gateway.server.asking import decision_in, question_about
from leadline.mcp_gateway.server.exchange import Arguments, Exchange
from leadline.runtime.turns import Follower


async def ask(
    exchange: Exchange, arguments: Arguments, params: types.CallToolRequestParams
) -> dict[str, Any] | types.InputRequiredResult:
    async with exchange.progress() as tell:
        if params.request_state is None or not exchange.can_ask_the_user:
            result = await _start(exchange, arguments, tell)
        else:
            session_id, _, confirmation_id = params.request_state.partition(" ")
            if (action := decision_in(params)) is None:
                raise _left_to_the_web_app(exchange, arguments, session_id, "")
            decision = {"session_id": session_id, "confirmation_id": confirmation_id, "action": action}
            result = await _resume(exchange, decision, tell)
    if (waiting := result.confirmation) is None:
        return for_a_model(result)
    state = f"{result.session_id} {waiting.confirmation_id}"
    if exchange.can_ask_the_user and (question := question_about(waiting, state)):
        return question
    raise _left_to_the_web_app(exchange, arguments, result.session_id, f"{waiting.summary}\n")


def _left_to_the_web_app(exchange: Exchange, arguments: Arguments, session_id: str, summary: str) -> NeedsConfirmation:
    parts = {"project": arguments["project_id"], "scenario": arguments.get("scenario_id"), "session": session_id}
    place = urlencode({name: value for name, value in parts.items() if value})
    return NeedsConfirmation(
        f"{summary}Nothing is done until the user approves it in Leadline, where they will also see the outcome. "
        f"Give them this link: {exchange.settings.public_url.rstrip('/')}/?{place}\n"
        "Another message in this session cancels it.",
        session_id=session_id,
    )


async def _start(exchange: Exchange, arguments: Arguments, tell: Callable[[str], None]) -> ChatResult:
    caller, key = exchange.visit.caller, uuid4().hex
    follower = Follower(exchange.bus, caller, START_TURN.call_id(caller.user_id, key), after=0)
    async with follower.listening():
        await exchange.call(START_TURN, arguments, key)
        return await _follow(follower, tell)


async def _resume(exchange: Exchange, decision: Arguments, tell: Callable[[str], None]) -> ChatResult:
    resumed = await exchange.call(DECIDE, decision)
    follower = Follower(exchange.bus, exchange.visit.caller, resumed.turn_id, resumed.after)
    async with follower.listening():
        await follower.catch_up()
        return await _follow(follower, tell)


async def _follow(follower: Follower, tell: Callable[[str], None]) -> ChatResult:
    async for item in follower.events():
        match item and item.event:
            case Thinking(content=news) | ToolCalled(tool_name=news):
                tell(news)
            case Done() as done:
                return done
            case Failed() as failed:
                # The answer also says what was changed before the failure.
                failed.message = failed.result.answer if failed.result else failed.message
                raise failed.to_error()
    raise Conflict("This turn has ended already. Ask again.")
