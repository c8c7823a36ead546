"""All that the model is sent in a round: the system prompt, what came before, and the turn so far, within budget."""

import asyncio
import json
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from leadline.analysis.prose.briefs import brief
from leadline.contracts.data import DESCRIBE_DATA, DataDescription
from leadline.contracts.errors import LeadlineError, NotFound
from leadline.runtime import models
from leadline.runtime.models import Message, count_tokens
from leadline.supervisor import attachments, catalogue
from leadline.supervisor.desk import Desk
from leadline.supervisor.memory import compaction, history, notes
from leadline.supervisor.memory.fitting import Prompt, cost, fit, stub_of
from leadline.supervisor.prompt import Setting, instruction, question_with, system_prompt
from leadline.supervisor.scenarios.retrieving import material_of

_MEMORY_SHARE = 0.1
_WORKING_SHARE = 0.2
"""Of the budget, which the fixed part leaves for the turn's calls and results if it can."""
_EMBEDDING_SECONDS = 2


class Context:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._opened: tuple[Setting, Prompt] | None = None
        self._systems: dict[tuple[str, str, float], Message] = {}

    @cached_property
    def _budget(self) -> int:
        return self._desk.settings.input_budget

    @property
    def described(self) -> list[DataDescription]:
        """The data that the prompt tells of, once there is a prompt."""
        setting = self._opened and self._opened[0]
        return [data for data in (setting.data, setting.attached) if data] if setting else []

    async def messages(self, tools: list[dict[str, Any]]) -> list[Message]:
        """Where there is no other way to fit, `tools` loses some. Those can still be called."""
        turn, budget = self._desk.turn, self._budget
        memory = await self._memory() if turn.scenario.is_an_analyst else ""
        setting, prompt = self._opened = self._opened or await self._open()
        setting = replace(setting, memory=memory and instruction("memory", memory=memory))
        room = budget - cost({"role": "user", "content": instruction("answer_now")})
        system = self._system(setting, tools, room - cost(prompt.questions[-1]) - int(budget * _WORKING_SHARE))
        return fit(replace(prompt, system=system, work=turn.state.messages[1:]), room - count_tokens([], tools) - 1)

    async def _memory(self) -> str:
        turn, facts = self._desk.turn, await self._desk.recall()
        # A model may repeat what the user has told it, but not what a summary says.
        turn.state.sources = list(dict.fromkeys((*turn.state.sources, *(fact.value for fact in facts))))
        return notes.for_the_prompt(turn.thread.notes, facts, turn.request.message, int(self._budget * _MEMORY_SHARE))

    def _system(self, setting: Setting, tools: list[dict[str, Any]], room: int) -> Message:
        """Short of room, it describes less of the data, then offers fewer tools, then leaves skills to be loaded."""
        for share in (1, 0.5, 0.25):
            if cost(system := self._written(setting, share)) + count_tokens([], tools) <= room:
                return system
        while cost(system) + count_tokens([], tools) > room:
            if not (optional := tools[len(catalogue.ALWAYS) :]):
                return self._written(replace(setting, message=""), 0.1)
            tools.remove(max(optional, key=lambda tool: count_tokens([], [tool])))
        return system

    def _written(self, setting: Setting, share: float) -> Message:
        if (key := (setting.message, setting.memory, share)) not in self._systems:
            less = self._desk.settings.model_copy(update={"max_input_tokens": int(self._budget * share)})
            self._systems[key] = {"role": "system", "content": system_prompt(setting, less)}
        return self._systems[key]

    async def _open(self) -> tuple[Setting, Prompt]:
        desk = self._desk
        past = await history.read(desk.service.pool, desk.turn.conversation_id)
        summary: list[Message] = []
        if text := past.extract():
            quoted = instruction("memory_summary", summary=json.dumps(text, ensure_ascii=False))
            summary = [
                {"role": "user", "content": quoted},
                {"role": "assistant", "content": instruction("memory_noted")},
            ]
        questions = await self._questions(await self._recalled(past))
        return await self._setting(), Prompt({}, summary, [turn.messages for turn in past.whole], questions, [])

    async def _recalled(self, past: history.History) -> list[str]:
        desk, turn, found = self._desk, self._desk.turn, []
        # A caller who brings their own model has not agreed to the server's.
        if past.older and turn.own_model is None:
            await compaction.ask_for(desk.service.pool, turn.conversation_id)
            with suppress(LeadlineError, TimeoutError):
                async with asyncio.timeout(_EMBEDDING_SECONDS):
                    embedder = await models.find_embedder(desk.service.bus, desk.settings, turn.user_id)
                    if embedder and any(item.embedder == embedder.name for item in past.older):
                        [wanted] = await embedder.embed([turn.request.message])
                        found = await asyncio.to_thread(past.by_vector, embedder.name, wanted)
        return found or await asyncio.to_thread(past.by_keyword, turn.request.message)

    async def _setting(self) -> Setting:
        desk, turn = self._desk, self._desk.turn
        setting = Setting(
            scenario=turn.scenario,
            message=turn.request.message,
            now=turn.request.now,
            data=await self._data(in_attachments=False) if desk.tools.reach_data else None,
            attached=await self._data(in_attachments=True) if turn.thread.tables else None,
            categories=sorted({tool.category for tool in desk.tools.permitted.values()}),
            memory="",
        )
        # A model may say what day it is, and what the project's rules are.
        known = [setting.today, *(setting.data.rules if setting.data else ())]
        turn.state.sources = list(dict.fromkeys((*turn.state.sources, *known)))
        return setting

    async def _data(self, in_attachments: bool) -> DataDescription | None:
        desk, query = self._desk, self._desk.turn.thread.query
        # A follow-up names nothing itself.
        about = " ".join((desk.turn.request.message[:3000], *(query.metrics if query else ())))[:4000]
        call = desk.tools.plan("context", DESCRIBE_DATA.name, {"about": about, "in_attachments": in_attachments})
        outcome = await desk.tools.run(call)
        if outcome.error and not isinstance(outcome.error, NotFound):
            raise outcome.error
        return outcome.reply if isinstance(outcome.reply, DataDescription) else None

    async def _questions(self, recalled: list[str]) -> list[Message]:
        """With what it refers to: other people's text, so quoted as JSON and kept out of the system prompt."""
        desk, state, text = self._desk, self._desk.turn.state, self._desk.turn.request.message
        if not desk.turn.scenario.is_an_analyst:
            # In one version only: an answer made without its passages would pass for one made with them.
            return [question_with(material_of(desk), text)]
        earlier = await desk.earlier_results()
        material: list[object] = [brief(f"r{number}", earlier[number]) for number in state.references]
        for passages in await attachments.relevant_passages(desk):
            material.append(passages.model_dump())
            state.sources = list(dict.fromkeys((*state.sources, *passages.passages)))
        versions = [[{"related_earlier_turns": recalled}, *material]] if recalled else []
        versions += [[*map(stub_of, material[:at]), *material[at:]] for at in range(len(material) + 1)]
        return [question_with(items, text) for items in versions]
