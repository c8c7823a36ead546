"""A conversation's earlier turns: which go to a model whole, which as a summary, and which are recalled."""

import asyncio
import math
import operator
from array import array
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

import asyncpg

from leadline.runtime.database import Executor
from leadline.runtime.models import Message, count_tokens
from leadline.supervisor.checkpoint import Transcript
from leadline.supervisor.memory import keywords
from leadline.supervisor.memory.fitting import clipped

WHOLE_TURNS = 5
MOST_MESSAGES = 20
MOST_TOKENS = 6_000
SUMMARY_TOKENS = 800
RECALLED = 3
_SEARCHED_TURNS = 500
_GIST_TOKENS = 150
_LINE_TOKENS = 40
_TURNS = """
    SELECT id, position, checkpoint, embedder, vector FROM turns LEFT JOIN turn_vectors ON turn_id = id
    WHERE conversation_id = $1 AND position > $2 AND state IN ('done', 'failed', 'waiting') AND checkpoint IS NOT NULL
    ORDER BY position DESC LIMIT $3
"""


@dataclass(frozen=True)
class Past:
    id: UUID
    position: int
    messages: list[Message]
    embedder: str | None = None
    vector: bytes = b""

    def told(self, tokens: int) -> str:
        """The question and its answer, without what tools returned."""
        last = self.messages[-1]
        answer = last.get("content") or "" if last["role"] == "assistant" else ""
        return f"Q: {clipped(self.messages[0]['content'], tokens)} A: {clipped(answer, tokens)}".replace("\n", " ")

    @cached_property
    def gist(self) -> str:
        return self.told(_GIST_TOKENS)


@dataclass(frozen=True)
class History:
    turns: list[Past]
    summary: str
    summarised_through: int

    @cached_property
    def due(self) -> list[Past]:
        """Turns are compacted in batches, so that in between the prompt only grows at its end."""
        unsummarised = [turn for turn in self.turns if turn.position > self.summarised_through]
        older = unsummarised[:-WHOLE_TURNS]
        is_long = sum(len(turn.messages) for turn in older) >= MOST_MESSAGES
        return older if is_long or sum(count_tokens(turn.messages) for turn in unsummarised) > MOST_TOKENS else []

    @property
    def whole(self) -> list[Past]:
        return [turn for turn in self.turns if turn.position > self.summarised_through][len(self.due) :]

    @property
    def older(self) -> list[Past]:
        return self.turns[: len(self.turns) - len(self.whole)]

    def extract(self) -> str:
        """A summary with no model: the start of the one before, and a line for each of the latest turns since."""
        lines, room = list[str](), SUMMARY_TOKENS // 2 if self.summary else SUMMARY_TOKENS
        for turn in reversed(self.due):
            line = turn.told(_LINE_TOKENS)
            if (room := room - count_tokens([{"content": line}])) < 0:
                break
            lines.insert(0, line)
        return "\n".join(filter(None, (clipped(self.summary, SUMMARY_TOKENS // 2), *lines))) if lines else self.summary

    def by_keyword(self, message: str) -> list[str]:
        return keywords.best(list(dict.fromkeys(turn.gist for turn in reversed(self.older))), message)[:RECALLED]

    def by_vector(self, embedder: str, wanted: list[float]) -> list[str]:
        vectors = {turn.gist: array("f", turn.vector) for turn in reversed(self.older) if turn.embedder == embedder}
        scores = {gist: sum(map(operator.mul, v, wanted)) for gist, v in vectors.items() if len(v) == len(wanted)}
        return sorted(scores, key=lambda gist: -scores[gist])[:RECALLED]


def packed(vector: list[float]) -> bytes:
    """Of length one, so that a dot product ranks as the cosine does."""
    length = math.hypot(*vector) or 1
    return array("f", (value / length for value in vector)).tobytes()


async def read(db: Executor, conversation_id: int) -> History:
    sql = "SELECT cleared_through, summary, summarised_through FROM conversations WHERE id = $1"
    cleared, summary, through = await db.fetchrow(sql, conversation_id) or (0, "", 0)
    rows = await db.fetch(_TURNS, conversation_id, cleared, _SEARCHED_TURNS)
    return History(await asyncio.to_thread(_turns, rows), summary, through)


def _turns(rows: list[asyncpg.Record]) -> list[Past]:
    read = ((row, Transcript.model_validate_json(row["checkpoint"]).closed()) for row in reversed(rows))
    return [Past(row["id"], row["position"], own, row["embedder"], row["vector"] or b"") for row, own in read if own]
