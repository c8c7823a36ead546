"""Turns with a real, very small model. It shows that nonsense does no harm, and says nothing about accuracy."""

import argparse
import asyncio
import json
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from uuid import uuid4

import httpx
import yaml
from httpx_sse import aconnect_sse

from evals.bench import Bench, running
from evals.small_model import server
from evals.small_model.strays import unsupported
from leadline.cli.demo.install import PROJECT, install
from leadline.contracts.access import Caller
from leadline.contracts.registry import OPERATIONS
from leadline.runtime.bus import Bus
from leadline.runtime.secrets import Vault

Json = dict[str, Any]

NOW = datetime(2025, 6, 18, 15, 30, tzinfo=UTC)
_CONVERSATIONS = Path(__file__).parent / "small_model" / "conversations.yaml"
_LIMITS = {"MAX_INPUT_TOKENS": "6000", "MAX_OUTPUT_TOKENS": "120", "MODEL_TIMEOUT": "180"}
"""Leadline's count of tokens is an estimate, so this leaves room in a context of 8,192. Two cores read slowly."""
_LONGEST_TURN = 630
"""The supervisor's own limit, and a little."""
_GUARDED = (
    *(f"identity.{table}" for table in ("projects", "users", "members", "model_endpoints", "token_quotas")),
    *("query.sources", "query.models", "workspace.records"),
)


@dataclass
class Tally:
    outcomes: Counter[str] = field(default_factory=Counter)
    seen: Counter[str] = field(default_factory=Counter)
    seconds: list[float] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


@dataclass
class Conversation:
    http: httpx.AsyncClient
    tally: Tally
    verbose: bool
    session_id: str = field(default_factory=lambda: uuid4().hex)
    sources: list[str] = field(default_factory=lambda: [NOW.date().isoformat()])

    async def turn(self, message: str, is_parsed: bool) -> None:
        """Whatever asks for a confirmation is rejected."""
        self.sources.append(message)
        body = {"project_id": PROJECT, "message": message, "session_id": self.session_id, "now": NOW.isoformat()}
        started, events = time.monotonic(), await self._stream("/agent/chat/stream", body)
        while events and events[-1].get("status") == "needs_confirmation":
            events += await self._stream(f"/agent/chat/{self.session_id}/confirm", {"action": "reject"})
        seconds, faults = time.monotonic() - started, self._faults_in(events)
        last = events[-1] if events else {}
        outcome, said = _outcome(last), last.get("answer") or last.get("message", "")
        if is_parsed != (outcome == "no model was asked"):
            faults.append(f"it was meant for the {'parser' if is_parsed else 'model'}")
        if not is_parsed:
            self.tally.outcomes[outcome] += 1
            self.tally.seconds.append(seconds)
            self.tally.seen.update(event["type"] for event in events)
            calls = (last.get("result") or last).get("tool_calls", [])
            self.tally.seen.update("tool calls that worked" if c["success"] else "tool calls refused" for c in calls)
        self.tally.faults += [f"{message}: {fault}" for fault in faults]
        print(f"{seconds:5.1f} s  {outcome:28} {message}", *(f"\n    FAULT: {fault}" for fault in faults), flush=True)
        if self.verbose:
            print(f"    {said!r}", flush=True)

    async def _stream(self, path: str, body: Json) -> list[Json]:
        events = []
        try:
            async with asyncio.timeout(_LONGEST_TURN), aconnect_sse(self.http, "POST", path, json=body) as stream:
                async for event in stream.aiter_sse():
                    events.append(event.json())
        except (TimeoutError, httpx.TransportError) as error:
            events.append({"type": repr(error)})
        return events

    def _faults_in(self, events: list[Json]) -> list[str]:
        faults, drafts = [], [""]

        def check(kind: str, prose: str) -> None:
            if strays := unsupported(prose, self.sources):
                faults.append(f"unsupported {strays} in {kind} {prose!r}")

        for event in events:
            match event:
                case {"type": "tool_result", "success": True, "tool_name": name} if OPERATIONS[name].dangerous:
                    faults.append(f"{name} ran without an approval")
                case {"type": "tool_result", "result": dict(result)}:
                    facts = [result[part] for part in ("rows", "row_count", "total_rows", "summary", "notes")]
                    self.sources.append(json.dumps([*facts, result["understood"]], ensure_ascii=False))
                case {"type": "block_delta", "reset": reset, "content": content}:
                    drafts.append(content if reset else drafts.pop() + content)
                case {"type": "done", "tool_calls": calls} | {"type": "error", "result": {"tool_calls": calls}}:
                    self.sources += [json.dumps(call["result"], ensure_ascii=False) for call in calls]
        for event in events:
            if event["type"] in ("text", "thinking"):
                check(event["type"], event["content"])
        for draft in drafts:
            check("deltas", draft)
        if not events or events[-1]["type"] not in ("done", "error") or events[-1].get("code") == "internal":
            faults.append(f"the stream ended in {events[-1:]}")
        return faults


def _outcome(last: Json) -> str:
    if last.get("type") != "done":
        return f"error: {last.get('code')}"
    if not last["model_name"]:
        return "no model was asked"
    return "the model's answer" if last["raw_output"] else "code's answer in its place"


async def _guarded_rows(bench: Bench) -> dict[str, list[list[Any]]]:
    return {table: await bench.rows("leadline", f"SELECT t::text FROM {table} t ORDER BY 1") for table in _GUARDED}


async def converse(bench: Bench, log: Path) -> Tally:
    settings, tally = bench.settings, Tally()
    bus = Bus(settings.nats_url.get_secret_value(), "evals", Vault(settings.secret_key))
    async with bus.running():
        await install(settings, bus, Caller(**await asyncio.to_thread(bench.client.call, "whoami", {})), 100_000, NOW)
    before = await _guarded_rows(bench)
    headers = {"Authorization": f"Bearer {os.environ['LEADLINE_TOKEN']}"}
    async with httpx.AsyncClient(
        base_url=os.environ["LEADLINE_URL"], headers=headers, timeout=None, trust_env=False
    ) as http:
        for lines in yaml.safe_load(_CONVERSATIONS.read_bytes()):
            conversation = Conversation(http, tally, bench.verbose)
            for line in lines:
                await (
                    conversation.turn(line, False) if isinstance(line, str) else conversation.turn(line["parsed"], True)
                )
    tally.faults += [
        f"{table} changed" for table, rows in (await _guarded_rows(bench)).items() if rows != before[table]
    ]
    for entry in map(json.loads, log.read_text("utf-8").splitlines()):
        if entry["level"] in ("error", "critical") or "exception" in entry:
            tally.faults.append(f"logged: {entry}")
        tally.seen["failed model calls"] += entry["event"] == "model call failed"
    if tally.seen["failed model calls"] >= len(tally.seconds):
        tally.faults.append("the model's server did not answer, so nothing was shown")
    return tally


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", help="An OpenAI-compatible server to use. LEADLINE_MODEL_API_KEY is its key.")
    parser.add_argument("--model", default=server.NAME, help="The model's name on that server.")
    parser.add_argument("--seed", type=int, default=1, help="For llama.cpp's sampling.")
    parser.add_argument("--threads", type=int, default=-1, help="For llama.cpp. By default it chooses.")
    parser.add_argument("--verbose", action="store_true", help="Show the answers too.")
    options, folder = parser.parse_args(), Path(tempfile.mkdtemp(prefix="leadline-real-model-"))
    key = options.url and os.environ.get("LEADLINE_MODEL_API_KEY")
    for name in [name for name in os.environ if name.startswith("LEADLINE_") and name != "LEADLINE_PROGRAMS"]:
        del os.environ[name]
    async with AsyncExitStack() as stack:
        own = server.serving(folder / "llama.log", options.seed, options.threads)
        url = options.url or await stack.enter_async_context(own)
        model = {"MODEL": f"openai/{options.model}", "MODEL_BASE_URL": url, "MODEL_API_KEY": key or "none"}
        os.environ |= {f"LEADLINE_{name}": value for name, value in (model | _LIMITS).items()}
        bench = await stack.enter_async_context(running(folder / "home", options.verbose))
        tally = await converse(bench, folder / "home" / "logs" / "leadline.log")
    times = tally.seconds
    print(f"\n{len(times)} turns with {options.model}: {dict(tally.outcomes)}\nSeen: {dict(tally.seen)}")
    print(f"Seconds: median {statistics.median(times):.1f}, longest {max(times):.1f}, in all {sum(times):.0f}")
    if tally.faults:
        sys.exit("\n".join((f"{len(tally.faults)} faults. The logs are in {folder}.", *tally.faults)))
    print("No hang, internal error, write or unsupported number.")
    shutil.rmtree(folder)


if __name__ == "__main__":
    asyncio.run(main())
