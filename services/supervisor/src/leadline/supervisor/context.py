"""All that the model is sent in a round: the system prompt, what came before, and the turn so far."""

import json
from typing import Any

from leadline.analysis.prose.briefs import brief
from leadline.contracts.data import DESCRIBE_DATA, DataDescription
from leadline.contracts.errors import NotFound
from leadline.runtime.models import LanguageModel, Message
from leadline.supervisor import attachments, conversations
from leadline.supervisor.desk import Desk
from leadline.supervisor.prompt import Setting, instruction, system_prompt

_REMEMBERED_TURNS = 5


class Context:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._opening: list[Message] = []

    async def messages(self, model: LanguageModel, tools: list[dict[str, Any]]) -> list[Message]:
        desk = self._desk
        if not self._opening:
            history = await conversations.history(desk.service.pool, desk.turn, _REMEMBERED_TURNS)
            self._opening = [{"role": "system", "content": await self._system()}, *history, await self._question()]
        return [*self._opening, *desk.turn.state.messages[1:]]

    async def _system(self) -> str:
        desk, turn = self._desk, self._desk.turn
        setting = Setting(
            message=turn.request.message,
            now=turn.request.now,
            data=await self._data(in_attachments=False),
            attached=await self._data(in_attachments=True) if turn.thread.tables else None,
            categories=sorted({tool.category for tool in desk.tools.permitted.values()}),
            memory="",
        )
        # A model may say what day it is, and what the project's rules are.
        known = [setting.today, *(setting.data.rules if setting.data else ())]
        turn.state.sources = list(dict.fromkeys((*turn.state.sources, *known)))
        return system_prompt(setting, desk.settings)

    async def _data(self, in_attachments: bool) -> DataDescription | None:
        desk, query = self._desk, self._desk.turn.thread.query
        # A follow-up names nothing itself.
        about = " ".join((desk.turn.request.message[:3000], *(query.metrics if query else ())))[:4000]
        call = desk.tools.plan("context", DESCRIBE_DATA.name, {"about": about, "in_attachments": in_attachments})
        outcome = await desk.tools.run(call)
        if outcome.error and not isinstance(outcome.error, NotFound):
            raise outcome.error
        return outcome.reply if isinstance(outcome.reply, DataDescription) else None

    async def _question(self) -> Message:
        """With what it refers to: other people's text, so quoted as JSON and kept out of the system prompt."""
        desk, state = self._desk, self._desk.turn.state
        earlier = await desk.earlier_results()
        material: list[object] = [brief(f"r{number}", earlier[number]) for number in state.references]
        for passages in await attachments.relevant_passages(desk):
            material.append(passages.model_dump())
            state.sources = list(dict.fromkeys((*state.sources, *passages.passages)))
        text = desk.turn.request.message
        if material:
            text = instruction("material", material=json.dumps(material, ensure_ascii=False), message=text)
        return {"role": "user", "content": text}
