"""The model endpoint that every system calls: it knows each question's answer, and has a set pace.

Its prose is the rows that the system's tool gave it, so a reply shows whether those were right.
"""

import asyncio
import json
import sys
from collections import Counter
from datetime import date
from typing import Any

import uvloop
from aiohttp import web

from benchmarks.questions import questions

FIRST_TOKEN, TOKENS_A_SECOND, CALL_TOKENS, PROSE_TOKENS = 0.4, 80, 50, 40

Delta = dict[str, Any]


def _pieces(text: str, count: int) -> list[str]:
    return [text[len(text) * at // count : len(text) * (at + 1) // count] for at in range(count)]


def _event(delta: Delta, finish_reason: str | None = None) -> bytes:
    choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
    chunk = {"id": "reply", "object": "chat.completion.chunk", "created": 1, "model": "scripted", "choices": [choice]}
    return f"data: {json.dumps(chunk)}\n\n".encode()


class Model:
    def __init__(self, today: date, seed: int) -> None:
        self._questions = {question.text: question for question in questions(today, seed)}
        self._calls = Counter[str]()

    def _deltas(self, request: dict[str, Any], is_paced: bool) -> tuple[list[Delta], str]:
        last = request["messages"][-1]
        if last["role"] == "tool":
            rows = last["content"].partition("\n\n")[0]
            return [{"content": piece} for piece in _pieces(rows, PROSE_TOKENS if is_paced else 1)], "stop"
        question = self._questions[last["content"].splitlines()[-1]]
        if any(tool["function"]["name"] == "query_data" for tool in request["tools"]):
            name, arguments = "query_data", json.dumps({"query": question.query, "final": True})
        else:
            name, arguments = "run_sql", json.dumps({"sql": question.sql})
        calls: list[Delta] = [
            {"index": 0, "function": {"arguments": piece}}
            for piece in _pieces(arguments, CALL_TOKENS if is_paced else 1)
        ]
        calls[0] |= {"id": f"call_{self._calls.total()}", "type": "function"}
        calls[0]["function"]["name"] = name
        return [{"tool_calls": [call]} for call in calls], "tool_calls"

    async def complete(self, request: web.Request) -> web.StreamResponse:
        now, is_paced = asyncio.get_running_loop().time, request.match_info["pace"] == "paced"
        started = now()
        self._calls[request.match_info["system"]] += 1
        deltas, finish_reason = self._deltas(await request.json(), is_paced)
        deltas[0]["role"] = "assistant"
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        for at, delta in enumerate(deltas):
            if is_paced:
                await asyncio.sleep(started + FIRST_TOKEN + at / TOKENS_A_SECOND - now())
            await response.write(_event(delta))
        await response.write_eof(_event({}, finish_reason) + b"data: [DONE]\n\n")
        return response

    async def count_calls(self, _: web.Request) -> web.Response:
        return web.json_response(self._calls)


if __name__ == "__main__":
    model, app = Model(date.fromisoformat(sys.argv[2]), int(sys.argv[3])), web.Application()
    app.router.add_post("/{system}/{pace}/v1/chat/completions", model.complete)
    app.router.add_get("/calls", model.count_calls)
    loop = uvloop.new_event_loop()
    web.run_app(app, host="127.0.0.1", port=int(sys.argv[1]), backlog=2048, print=None, access_log=None, loop=loop)
