"""Summarising and embedding a conversation's older turns, between its turns. Until then, extraction stands in."""

import asyncio
import json
from dataclasses import dataclass

import structlog

from leadline.contracts.errors import LeadlineError
from leadline.runtime import models
from leadline.runtime.database import Executor
from leadline.runtime.models import count_tokens
from leadline.runtime.models.tokens import count_text
from leadline.runtime.service import Service
from leadline.runtime.settings import Settings
from leadline.supervisor.memory import history, metrics
from leadline.supervisor.memory.fitting import clipped
from leadline.supervisor.memory.history import SUMMARY_TOKENS, History
from leadline.supervisor.prompt import instruction

log = structlog.get_logger(__name__)

# A claim only puts the work off, so that another replica takes it up if this one dies.
_CLAIM = """
    UPDATE conversations SET tidy_at = now() + interval '10 minutes' WHERE id IN (
        SELECT id FROM conversations WHERE tidy_at <= now() AND NOT EXISTS (
            SELECT FROM turns WHERE conversation_id = conversations.id AND finished_at IS NULL
        ) ORDER BY tidy_at LIMIT 10 FOR UPDATE SKIP LOCKED
    ) RETURNING id, user_id, tidy_at
"""
_SAVE = """
    UPDATE conversations SET summary = $3, summarised_through = $4
    WHERE id = $1 AND summarised_through = $2 RETURNING true
"""
_SAVE_VECTOR = """
    INSERT INTO turn_vectors SELECT id, $2, $3 FROM turns WHERE id = $1
    ON CONFLICT (turn_id) DO UPDATE SET embedder = $2, vector = $3
"""


async def ask_for(db: Executor, conversation_id: int) -> None:
    await db.execute("UPDATE conversations SET tidy_at = now() WHERE id = $1 AND tidy_at IS NULL", conversation_id)


@dataclass(frozen=True)
class Compactor:
    service: Service
    settings: Settings

    async def sweep(self) -> None:
        await asyncio.gather(*(self._tidy(*row) for row in await self.service.pool.fetch(_CLAIM)))

    async def _tidy(self, conversation_id: int, user_id: str, claim: object) -> None:
        db = self.service.pool
        past = await history.read(db, conversation_id)
        if past.due:
            summary = await self._summarise(past, user_id) or past.extract()
            if await db.fetchval(_SAVE, conversation_id, past.summarised_through, summary, past.due[-1].position):
                before = count_text(past.summary) + sum(count_tokens(turn.messages) for turn in past.due)
                await metrics.record(db, before, count_text(summary), is_compaction=True)
        await self._embed(past, user_id)
        await db.execute(
            "UPDATE conversations SET tidy_at = NULL WHERE (id, tidy_at) = ($1, $2)", conversation_id, claim
        )

    async def _summarise(self, past: History, user_id: str) -> str:
        settings, turns = self.settings, list[str]()
        room = settings.input_budget - SUMMARY_TOKENS - 300
        for turn in reversed(past.due):
            if (room := room - count_text(json.dumps(turn.gist, ensure_ascii=False)) - 2) > 0:
                turns.insert(0, turn.gist)
        material = json.dumps({"summary": past.summary, "turns": turns}, ensure_ascii=False)
        messages = [
            {"role": "system", "content": instruction("memory_summarise")},
            {"role": "user", "content": material},
        ]
        try:
            model = metrics.metered(
                await models.find(self.service.bus, settings, "supervisor", user_id), self.service.pool
            )
            reply = model and await model.complete(messages, max_tokens=settings.max_output_tokens)
        except LeadlineError as error:
            log.warning("summary by extraction", code=error.code)
            return ""
        text = reply.message.get("content") if reply and not reply.cut_off else ""
        return clipped(str(text or "").replace("\0", "").strip(), SUMMARY_TOKENS)

    async def _embed(self, past: History, user_id: str) -> None:
        try:
            embedder = await models.find_embedder(self.service.bus, self.settings, user_id)
            if embedder and (turns := [turn for turn in past.older if turn.embedder != embedder.name]):
                vectors = await embedder.embed([turn.gist for turn in turns])
                rows = [(turn.id, embedder.name, history.packed(v)) for turn, v in zip(turns, vectors, strict=True)]
                await self.service.pool.executemany(_SAVE_VECTOR, rows)
        except LeadlineError as error:
            log.warning("turns not embedded", code=error.code)
