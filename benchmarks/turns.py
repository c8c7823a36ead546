"""Turns of chat, one at a time and many at once. Every answer is compared with the rows of the question's SQL."""

import asyncio
import json
import time
from collections import defaultdict
from dataclasses import dataclass
from itertools import islice
from statistics import median
from uuid import uuid4

import psutil

from benchmarks.arena import Arena
from benchmarks.questions import Question, Rows, as_rows

PEERS = ("agents", "langgraph", "vanna")
SYSTEMS = ("leadline", *PEERS)
_USERS = 4
_TURNS_IN_A_CONVERSATION = 4


@dataclass(frozen=True)
class Answer:
    question: Question
    rows: Rows
    seconds: float


def _of_csv(text: str) -> Rows:
    return as_rows(line.split(",") for line in text.splitlines()[1:])


class Chats:
    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._keys: list[str] = []
        self._pace = ""

    async def prepare(self) -> None:
        arena = self._arena
        for user_id in (uuid4().hex for _ in range(_USERS)):
            await arena.call("create_user", user_id=user_id, roles={"demo": "analyst"})
            self._keys.append((await arena.call("create_api_key", user_id=user_id))["key"])
        await asyncio.gather(*map(arena.start_peer, PEERS))
        await self._set_pace("instant")
        for question in islice(arena.unasked, 20):
            await asyncio.gather(*(self._over_http(system, question) for system in SYSTEMS))
            await asyncio.gather(*(self._in_process(peer, question) for peer in PEERS))

    async def parsed(self) -> None:
        print("A question that Leadline's parser reads. It stores the turn; peers run in process with an instant model")
        times = await self._one_at_a_time("instant", self._next(150, needs_model=False), model_calls=0)
        self._arena.judge("A parsed question", times["leadline"] / min(times[peer] for peer in PEERS), most=1.5)

    async def modelled(self) -> None:
        print("A question that needs the model")
        times = await self._one_at_a_time("paced", self._next(5, needs_model=True), model_calls=1)
        self._arena.judge("A question for the model", times["leadline"] / min(times[peer] for peer in PEERS), most=0.6)

    async def crowded(self) -> None:
        for conversations, seconds, least in ((50, 15, 2), (200, 15, 1)):
            print(f"{conversations} conversations at once, half of each kind, all over HTTP and stored")
            await self._set_pace("paced")
            asked = list(islice(self._arena.unasked, 2000))
            rates = {system: await self._rate(system, asked, conversations, seconds) for system in SYSTEMS}
            best = max(rates[peer] for peer in PEERS)
            self._arena.judge(f"Turns a second with {conversations}", rates["leadline"] / best, least=least)

    async def streams(self) -> None:
        await self._set_pace("paced")
        started, asked = time.perf_counter(), list(islice(self._arena.unasked, 1000))
        answers = await asyncio.gather(*(self._over_http("leadline", each, user=at) for at, each in enumerate(asked)))
        print(f"1,000 streams opened at once all ended within {time.perf_counter() - started:.1f} s", flush=True)
        await self._check("leadline", answers)

    def _next(self, count: int, needs_model: bool) -> list[Question]:
        return list(islice((each for each in self._arena.unasked if each.needs_model == needs_model), count))

    async def _set_pace(self, pace: str) -> None:
        self._pace, url = pace, f"{self._arena.urls['model']}/leadline/{pace}/v1"
        await self._arena.call("set_model_endpoint", model="openai/scripted", base_url=url)

    async def _model_calls(self) -> dict[str, int]:
        async with self._arena.http.get(f"{self._arena.urls['model']}/calls") as reply:
            return defaultdict(int, await reply.json())

    async def _one_at_a_time(self, pace: str, asked: list[Question], model_calls: int) -> dict[str, float]:
        """The systems take turns, so that a slow moment of the machine falls on all of them."""
        await self._set_pace(pace)
        before, answers = await self._model_calls(), defaultdict[str, list[Answer]](list)
        for at in range(0, len(asked), 15):
            for system in SYSTEMS:
                ask = self._over_http if system == "leadline" else self._in_process
                answers[system] += [await ask(system, question) for question in asked[at : at + 15]]
                await asyncio.sleep(0.2)  # For what it does after its last reply.
        after, times = await self._model_calls(), {}
        for system, own in answers.items():
            await self._check(system, own)
            times[system], calls = median(each.seconds for each in own), (after[system] - before[system]) / len(own)
            assert calls == (model_calls if system == "leadline" else 2), (system, calls)
            print(f"  {system:10} {times[system] * 1000:7.1f} ms, median of {len(own)}; {calls:g} model calls")
        return times

    async def _rate(self, system: str, asked: list[Question], conversations: int, seconds: float) -> float:
        """Counts the turns that end in the window, which opens once the first have had time to."""
        left, answers, opens = iter(asked), [], time.perf_counter() + 5
        process, counted = psutil.Process(self._arena.processes[system].pid), []

        async def converse(user: int) -> None:
            while True:
                session_id = uuid4().hex
                for _ in range(_TURNS_IN_A_CONVERSATION):
                    answers.append(answer := await self._over_http(system, next(left), session_id, user))
                    if time.perf_counter() > opens + seconds:
                        return
                    if time.perf_counter() > opens:
                        counted.append(answer)

        used = sum(process.cpu_times()[:2])
        users = asyncio.gather(*map(converse, range(conversations)))
        if system == "vanna":
            # Its model client blocks its process, so the turns that are still open would take minutes.
            await asyncio.wait([users], timeout=5 + seconds)
            users.cancel()
            self._arena.processes[system].kill()
            await self._arena.start_peer(system)
        else:
            await users
            cost = (sum(process.cpu_times()[:2]) - used) / len(answers)
        await self._check(system, answers)
        note = "" if system == "vanna" else f"; {cost * 1000:.0f} ms of its process's time a turn"
        print(f"  {system:10} {len(counted) / seconds:7.1f} turns a second{note}", flush=True)
        return len(counted) / seconds

    async def _check(self, system: str, answers: list[Answer]) -> None:
        for answer, rows in zip(answers, await self._arena.expected([a.question for a in answers]), strict=True):
            assert answer.rows == rows, f"{system} disagrees with the SQL: {answer} against {rows}"

    async def _in_process(self, peer: str, question: Question) -> Answer:
        url = f"{self._arena.urls[peer]}/timed/{self._pace}"
        async with self._arena.http.post(url, json={"message": question.text}, raise_for_status=True) as reply:
            timed = await reply.json()
        return Answer(question, _of_csv(timed["answer"]), timed["seconds"])

    async def _over_http(self, system: str, question: Question, session_id: str = "", user: int = 0) -> Answer:
        body = {"project_id": "demo", "message": question.text, "session_id": session_id or uuid4().hex}
        path, headers = f"/chat/{self._pace}", {}
        if system == "leadline":
            path, headers = "/agent/chat/stream", {"Authorization": f"Bearer {self._keys[user % _USERS]}"}
        started = time.perf_counter()
        async with self._arena.http.post(self._arena.urls[system] + path, json=body, headers=headers) as reply:
            text = await reply.text()
        seconds = time.perf_counter() - started
        assert reply.status == 200, text
        events = [json.loads(line[6:]) for line in text.splitlines() if line.startswith("data: ")]
        if system != "leadline":
            return Answer(question, _of_csv("".join(events)), seconds)
        assert events[-1].get("status") == "success", events[-1]
        return Answer(question, as_rows(events[-1]["results"][0]["rows"]), seconds)
