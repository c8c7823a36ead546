"""Tokens and compactions over the last hour, kept in PostgreSQL so that every replica counts."""

from dataclasses import dataclass
from typing import Any

from leadline.contracts.memory import ContextMetrics
from leadline.runtime.database import Executor
from leadline.runtime.models import Completion, LanguageModel

_TOTALS = """
    SELECT count(*) FILTER (WHERE NOT is_compaction) AS model_calls,
           coalesce(sum(tokens_in) FILTER (WHERE NOT is_compaction), 0)::bigint AS input_tokens,
           coalesce(sum(tokens_out) FILTER (WHERE NOT is_compaction), 0)::bigint AS output_tokens,
           count(*) FILTER (WHERE is_compaction) AS compactions,
           avg(tokens_out::float8 / nullif(tokens_in, 0)) FILTER (WHERE is_compaction) AS mean_compression_ratio
    FROM context_use WHERE at > now() - interval '1 hour'
"""
_MOST = 10**9
"""A caller's own server may report anything."""


async def record(db: Executor, tokens_in: int, tokens_out: int, *, is_compaction: bool = False) -> None:
    sql = "INSERT INTO context_use (is_compaction, tokens_in, tokens_out) VALUES ($1, $2, $3)"
    await db.execute(sql, is_compaction, min(tokens_in, _MOST), min(tokens_out, _MOST))


async def totals(db: Executor) -> ContextMetrics:
    [row] = await db.fetch(_TOTALS)
    return ContextMetrics(**row)


async def drop_old(db: Executor) -> None:
    await db.execute("DELETE FROM context_use WHERE at < now() - interval '1 hour'")


@dataclass(frozen=True, kw_only=True)
class Metered(LanguageModel):
    db: Executor

    async def complete(self, *arguments: Any, **options: Any) -> Completion:
        completion = await super().complete(*arguments, **options)
        await record(self.db, completion.input_tokens, completion.output_tokens)
        return completion


def metered(model: LanguageModel | None, db: Executor) -> LanguageModel | None:
    return model and Metered(**vars(model), db=db)
