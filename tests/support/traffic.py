"""Users of every service, who check each answer and note what became of each write."""

import asyncio
import json
import random
from collections import Counter
from dataclasses import dataclass, field
from uuid import uuid4

import httpx
import nats.errors
from httpx_sse import EventSource

from support.crashing import LINES, QUANTITY
from support.model import calls, says
from support.nats_nodes import CLIENT
from support.stack import unique

DATA = f"""{LINES};
    CREATE TABLE sales (id int PRIMARY KEY, sold_at timestamptz NOT NULL, shop text, amount numeric);
    INSERT INTO sales SELECT n, current_date - 40 + n * interval '1 hour', (ARRAY['North', 'South'])[1 + n % 2], 10
    FROM generate_series(0, 41 * 24 - 1) AS n"""
ROWS_A_LOAD = 20
CLEAR = {"unavailable", "deadline_exceeded", "source_failed"}
"""What an outage may be reported as. The users' database is on the PostgreSQL that is restarted."""
PATIENCE = 240
_TOTAL = {"metrics": ["sum(lines.quantity)"]}
_MCP = "2026-07-28"


class Refused(Exception):
    """A clear error."""

    def __init__(self, error):
        assert error["code"] in CLEAR and error["message"], error
        super().__init__(f"{error['code']}: {error['message']}")
        self.code = error["code"]


def _refusal(reply):
    assert reply.status_code != 503 or int(reply.headers["Retry-After"]) > 0, reply.text
    body = reply.json()
    return Refused(body["error"] | body["error"]["data"] if "jsonrpc" in body else body)


@dataclass
class Ledger:
    """What the users know, to be compared with the database afterwards."""

    writes: dict = field(default_factory=dict)
    """By kind and mark, whether it was acknowledged."""
    incidents: Counter = field(default_factory=Counter)
    is_strict: bool = False
    """Whether nothing is sent a second time, so that any cut or error fails its request."""


@dataclass
class User:
    """Has projects of its own, and one request at a time."""

    balancer: object
    model: object
    ledger: Ledger
    project: str
    random: random.Random
    channel: str = ""
    jetstream: object = None

    async def ask_rest(self):
        question, rows = self._question()
        assert (await self._call("query_data", query_text=question, fresh=self.random.random() < 0.5))["rows"] == rows

    async def ask_mcp(self):
        question, rows = self._question()
        meta = {"io.modelcontextprotocol/protocolVersion": _MCP, "io.modelcontextprotocol/clientCapabilities": {}}
        arguments = {"project_id": self.project, "query_text": question}
        params = {"name": "query_data", "arguments": arguments, "_meta": meta}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        headers = {"MCP-Protocol-Version": _MCP, "Mcp-Method": "tools/call", "Mcp-Name": "query_data"}
        headers["Accept"] = "application/json, text/event-stream"

        async def attempt(_):
            if not (
                reply := await self.balancer.client("mcp-gateway").post("/mcp", json=body, headers=headers)
            ).is_success:
                raise _refusal(reply)
            result = json.loads(reply.text.rpartition("data: ")[2])["result"]
            if result.get("isError"):
                code, _, message = result["content"][0]["text"].partition(": ")
                raise Refused({"code": code, "message": message})
            return result["structuredContent"]

        assert (await self._persist(attempt))["rows"] == rows

    async def chat(self):
        (question, rows), mark = self._question(), self._intend("turn")
        body = {"project_id": self.project, "message": question, "session_id": mark}
        done = await self._send(lambda api, key: api.post("/agent/chat", json=body, headers=key))
        self.ledger.writes["turn", mark] = True
        if done["status"] == "error":
            raise Refused(done["error"])
        assert [result["rows"] for result in done["results"]] == [rows], done

    async def chat_with_model(self):
        answer = f"I have looked.\nThe total is {QUANTITY:,}."
        done, _ = await self._turn(self.model.plan(calls("query_data", query=_TOTAL, final=False), says(answer)))
        if not done["results"]:
            raise Refused({"code": "source_failed", "message": done["tool_calls"][0]["error"]})
        assert (done["answer"], done["results"][0]["rows"]) == (answer, [[QUANTITY]]), done

    async def chat_that_writes(self):
        mark = self._intend("saved query")
        save = calls("create_saved_query", body={"title": mark, "query": _TOTAL})
        done, _ = await self._turn(self.model.plan(save, says("It is saved.")))
        assert [call["success"] for call in done["tool_calls"]] == [True], done
        self.ledger.writes["saved query", mark] = True

    async def chat_that_confirms(self):
        mark = self._intend("metric", "".join(self.random.choices("bcdfgklmnprtvz", k=12)))
        done, session = await self._turn(f"define {mark} as quantity times unit price")
        body = {"action": "approve", "confirmation_id": done["confirmation"]["confirmation_id"]}
        done = await self._stream(f"/agent/chat/{session}/confirm", body)
        assert done["status"] == "success", done
        self.ledger.writes["metric", mark] = True

    async def save_query(self):
        await self._write("saved query", "create_saved_query", lambda mark: {"body": {"title": mark, "query": _TOTAL}})

    async def add_calendar_entry(self):
        await self._write("calendar entry", "add_calendar_entry", lambda mark: {"title": mark, "start": "2020-01-01"})

    async def create_key(self):
        await self._write("API key", "create_api_key", lambda mark: {"name": mark, "project_id": None})

    async def create_rule(self):
        """It is broken from the start, so it owes one incident and one alert."""
        rule = {"metric": "sum(sales.amount)", "condition": {"kind": "threshold", "op": "gt", "threshold": 1}}
        rule |= {"channel_ids": [self.channel], "report": False}
        await self._write("rule", "create_alert_rule", lambda mark: {"rule": rule | {"name": mark}})

    async def start_report(self):
        def fields(mark):
            return {"plan": self._plan(mark), "channel_ids": [self.channel]}

        await self._write("sent report", "start_report", fields)

    async def generate_report(self):
        mark = self._intend("report")
        report = await self._call("generate_report", plan=self._plan(mark))
        self.ledger.writes["report", mark] = True
        if report["status"] != "done":
            raise Refused(report["error"])
        assert "240" in report["html_content"]

    async def ask_why(self):
        analysis = await self._call("analyze_anomaly", metric="sum(sales.amount)", period="yesterday")
        assert analysis["explanation"]

    async def append_file(self):
        mark = self._intend("rows")
        rows = "".join(f"{mark},{line}\n" for line in range(ROWS_A_LOAD))
        file = {"marks.csv": f"mark,line\n{rows}"}
        loaded = await self._send(lambda api, key: api.upload(f"{self.project}_files", file, key, mode="add"))
        self.ledger.writes["rows", mark] = True
        assert loaded["loads"][0]["rows_added"] == ROWS_A_LOAD, loaded

    async def append_event(self):
        """With no Nats-Msg-Id, so it is for Leadline to know a repeat."""
        mark = self._intend("rows")
        rows = [{"mark": mark, "line": line} for line in range(ROWS_A_LOAD)]
        event = {"specversion": "1.0", "type": "leadline.rows.append.v1", "source": "chaos", "id": mark}
        event["data"] = {"project_id": f"{self.project}_files", "table": "marks", "rows": rows}

        async def attempt(_):
            try:
                await self.jetstream.publish(f"leadline.in.{CLIENT}.v1.rows.append", json.dumps(event).encode())
            except nats.errors.Error as error:
                raise ConnectionError from error

        await self._persist(attempt)
        self.ledger.writes["rows", mark] = True
        if self.random.random() < 0.2:
            self.ledger.incidents["writes repeated on purpose"] += 1
            await self._persist(attempt)

    async def add_document(self):
        mark, path = self._intend("document"), "/v1/knowledge/documents"
        form = {"files": {"file": (mark + ".md", f"The code word is {mark}.")}, "data": {"scenario_id": self.project}}
        await self._send(lambda api, key: api.post(path, headers=key, **form))
        self.ledger.writes["document", mark] = True

    async def search_documents(self):
        found = await self._call("search_documents", project_id=None, scenario_id=self.project, query="paid leave")
        assert "23 days" in found["references"][0]["content"], found

    def _question(self):
        last = self.random.randint(1, 100)
        return f"total quantity where quantity is at most {last}", [[last * (last + 1) // 2]]

    def _plan(self, title):
        step = {"id": "f", "kind": "figures", "query": {"metrics": ["sum(sales.amount)"]}}
        return {"title": title, "period": "yesterday", "steps": [step]}

    def _intend(self, kind, mark=None):
        self.ledger.writes[kind, (mark := mark or unique("mark"))] = False
        return mark

    async def _write(self, kind, operation, fields_with):
        """Some are sent again after their reply, as by a client that lost it."""
        mark, key = self._intend(kind), uuid4().hex
        first = await self._call(operation, key, **fields_with(mark))
        self.ledger.writes[kind, mark] = True
        if self.random.random() < 0.2:
            self.ledger.incidents["writes repeated on purpose"] += 1
            assert await self._call(operation, key, **fields_with(mark)) == first

    async def _call(self, operation, key=None, /, **fields):
        fields = {name: value for name, value in ({"project_id": self.project} | fields).items() if value is not None}
        return await self._send(lambda api, headers: api.attempt(operation, headers, **fields), key)

    async def _send(self, request, key=None):
        async def attempt(headers):
            if not (reply := await request(self.balancer.client("gateway"), headers)).is_success:
                raise _refusal(reply)
            return reply.json()

        return await self._persist(attempt, key=key)

    async def _turn(self, message):
        mark = self._intend("turn")
        body = {"project_id": self.project, "message": message, "session_id": mark}
        return await self._stream("/agent/chat/stream", body), mark

    async def _stream(self, path, body):
        """Resumes after its last event, and must see each number once and in order."""
        seen = []

        async def attempt(headers):
            api, target, headers = self.balancer.client("gateway"), path, headers | {"Accept": "text/event-stream"}
            if seen:
                target, headers["Last-Event-ID"] = "/agent/chat/stream", seen[-1][0]
            if not seen or seen[-1][1]["type"] not in ("done", "error"):
                await self._listen(api.stream("POST", target, json=body, headers=headers), seen, body.get("session_id"))
            return seen[-1][1]

        last = await self._persist(attempt)
        numbers = [int(event_id.partition(":")[2]) for event_id, _ in seen]
        assert numbers == list(range(numbers[0], numbers[-1] + 1)) and last["type"] in ("done", "error"), seen
        if last["type"] == "error":
            raise Refused(last)
        return last

    async def _listen(self, request, seen, mark):
        async with request as reply:
            if not reply.is_success:
                await reply.aread()
                raise _refusal(reply)
            if mark:
                self.ledger.writes["turn", mark] = True
            async for event in EventSource(reply).aiter_sse():
                if (data := event.json())["type"] in ("block_delta", "ping"):
                    continue
                # An event with no id has that of the one before.
                if event.id in ("", *(event_id for event_id, _ in seen[-1:])):
                    raise Refused(data)
                seen.append((event.id, data))

    async def _persist(self, attempt, key=None):
        """After a cut it always tries again, under the same key. Half the time it takes a clear error as the end."""
        headers, insists = {"Idempotency-Key": key or uuid4().hex}, self.random.random() < 0.5
        async with asyncio.timeout(PATIENCE):
            while True:
                try:
                    return await attempt(headers)
                except (httpx.TransportError, ConnectionError):
                    if self.ledger.is_strict:
                        raise
                    self.ledger.incidents["sent again after a cut or refused connection"] += 1
                except Refused:
                    if self.ledger.is_strict or not insists:
                        raise
                    self.ledger.incidents["sent again after a clear error"] += 1
                await asyncio.sleep(1)


MIX = {
    User.ask_rest: (16, "query"),
    User.ask_mcp: (6, "mcp-gateway"),
    User.chat: (12, "supervisor"),
    User.chat_with_model: (8, "supervisor"),
    User.chat_that_writes: (6, "supervisor workspace"),
    User.chat_that_confirms: (4, "supervisor"),
    User.save_query: (10, "workspace"),
    User.add_calendar_entry: (6, "analyst"),
    User.create_key: (5, "identity"),
    User.create_rule: (4, "watcher notifier report"),
    User.start_report: (3, "report notifier analyst"),
    User.generate_report: (2, "report analyst"),
    User.ask_why: (3, "analyst"),
    User.append_file: (6, "query"),
    User.append_event: (8, "events"),
    User.add_document: (4, "knowledge"),
    User.search_documents: (5, "knowledge"),
}
"""Each kind's weight, and the services that it needs besides the gateway, identity and query."""
