"""Claiming rules for a check, and committing all that the check found at once."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

import asyncpg

from leadline.contracts.alerts import Rule, RuleState, Silence
from leadline.contracts.happenings import happened
from leadline.contracts.wire import Language
from leadline.runtime.database import Executor, Pool
from leadline.runtime.outbox import Outbox
from leadline.watcher import errands
from leadline.watcher.errands import Errand
from leadline.watcher.tracking import Case, Progress

_BATCH = 1000

NEXT_DUE = "SELECT min(greatest(due_at, leased_until)) FROM rules WHERE enabled"
MAKE_DUE = """
    UPDATE rules SET due_at = clock_timestamp()
    WHERE id IN (SELECT id FROM rules WHERE project_id = ANY($1) AND enabled ORDER BY id FOR NO KEY UPDATE)
"""
# One owner's rules in one project, since only those can share queries.
_CLAIM = """
    WITH due AS NOT MATERIALIZED (
        SELECT * FROM rules WHERE enabled AND greatest(due_at, leased_until) <= now() AND id <> ALL($3)
    ), taken AS MATERIALIZED (
        SELECT id FROM due
        WHERE (project_id, owner_id) = (SELECT project_id, owner_id FROM due ORDER BY due_at LIMIT 1)
        ORDER BY id LIMIT $1 FOR NO KEY UPDATE SKIP LOCKED
    )
    UPDATE rules SET leased_until = now() + make_interval(secs => $2), epoch = epoch + 1
    FROM taken WHERE rules.id = taken.id RETURNING rules.*
"""
_RENEW = """
    WITH held AS MATERIALIZED (
        SELECT id FROM rules
        WHERE (id, epoch) IN (SELECT * FROM unnest($1::uuid[], $2::bigint[])) AND leased_until IS NOT NULL
        FOR NO KEY UPDATE SKIP LOCKED
    )
    UPDATE rules SET leased_until = now() + make_interval(secs => $3) FROM held WHERE rules.id = held.id
"""
_FENCE = """
    SELECT id FROM rules WHERE (id, epoch) IN (SELECT * FROM unnest($1::uuid[], $2::bigint[]))
    ORDER BY id FOR NO KEY UPDATE
"""
# A rule that somebody made due again during its check stays due.
_FINISH = """
    UPDATE rules SET state = $2, detail = $3, progress = $4, title = $5, understood = $6, failing_since = $7,
        owner_was_told = $8, checked_at = $9, due_at = CASE WHEN due_at = $10 THEN $11 ELSE due_at END,
        leased_until = NULL
    WHERE id = $1
"""
_BEFORE = """
    SELECT project_id, owner_id, is_open FROM unnest($1::uuid[], $2::uuid[]) WITH ORDINALITY AS new (rule, id, place)
    JOIN rules ON rules.id = new.rule LEFT JOIN incidents ON incidents.id = new.id ORDER BY place
"""
_SAVE_CASE = """
    INSERT INTO incidents (id, rule_id, state, is_open, is_live) VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT (id) DO UPDATE SET state = $3, is_open = $4, is_live = $5
"""


@dataclass
class Claim:
    """A rule during its check. The check changes it, and `commit` stores that."""

    id: UUID
    epoch: int
    project_id: str
    owner_id: str
    rule: Rule
    language: Language
    title: str
    understood: str
    state: RuleState
    detail: str
    progress: Progress
    failing_since: datetime | None
    owner_was_told: bool
    checked_at: datetime | None
    was_due_at: datetime
    due_at: datetime
    cases: list[Case] = field(default_factory=list)
    silences: list[Silence] = field(default_factory=list)
    to_save: list[tuple[Case, bool]] = field(default_factory=list)
    """Each with whether later checks still need it."""
    errands: list[Errand] = field(default_factory=list)


def _claim_of(row: asyncpg.Record) -> Claim:
    plain = ("id", "epoch", "project_id", "owner_id", "language", "title", "understood", "state", "detail", "due_at")
    return Claim(
        **{name: row[name] for name in (*plain, "failing_since", "owner_was_told", "checked_at")},
        rule=Rule.model_validate(row["rule"]),
        progress=Progress.model_validate(row["progress"]),
        was_due_at=row["due_at"],
    )


def case_of(row: asyncpg.Record) -> Case:
    return Case.model_validate(row["state"] | {"is_acknowledged": row["acknowledged_at"] is not None})


async def claim(pool: Pool, lease: float, busy: Collection[UUID]) -> list[Claim]:
    return [_claim_of(row) for row in await pool.fetch(_CLAIM, _BATCH, lease, list(busy))]


async def renew(pool: Pool, claims: Sequence[Claim], lease: float) -> None:
    await pool.execute(_RENEW, [each.id for each in claims], [each.epoch for each in claims], lease)


async def load_cases(pool: Pool, claims: Sequence[Claim]) -> None:
    by_id = {each.id: each for each in claims}
    for row in await pool.fetch(
        "SELECT * FROM incidents WHERE rule_id = ANY($1) AND is_live ORDER BY position", list(by_id)
    ):
        by_id[row["rule_id"]].cases.append(case_of(row))


async def silences_by_rule(db: Executor, project_id: str, owner_id: str) -> defaultdict[UUID | None, list[Silence]]:
    """Those under None hold for all that owner's rules."""
    rows = await db.fetch(
        """SELECT rule_id, silence FROM silences
           WHERE project_id = $1 AND (owner_id = $2 OR rule_id IS NOT NULL OR (silence->'everyone')::boolean)""",
        project_id,
        owner_id,
    )
    found = defaultdict[UUID | None, list[Silence]](list)
    for row in rows:
        found[row["rule_id"]].append(Silence.model_validate(row["silence"]))
    return found


async def save_cases(db: Executor, cases: Sequence[tuple[UUID, Case, bool]]) -> None:
    if not cases:
        return
    await Outbox.add(db, await _news_of(db, cases))
    rows = [(case.id, rule_id, case.model_dump(mode="json"), case.is_open, live) for rule_id, case, live in cases]
    await db.executemany(_SAVE_CASE, rows)


async def _news_of(db: Executor, cases: Sequence[tuple[UUID, Case, bool]]) -> list[tuple[str, bytes]]:
    """One that began and ended between two checks is both raised and resolved."""
    before = await db.fetch(_BEFORE, [rule_id for rule_id, _, _ in cases], [case.id for _, case, _ in cases])
    news = []
    for (_, case, _), (project_id, owner_id, was_open) in zip(cases, before, strict=True):
        if was_open is None or (case.is_open and not was_open):
            news.append(happened("alert.raised", project_id, owner_id, case.id))
        if was_open is not False and not case.is_open:
            news.append(happened("alert.resolved", project_id, owner_id, case.id))
    return news


async def commit(pool: Pool, claims: Sequence[Claim]) -> None:
    """Nothing is stored for a rule that was edited meanwhile, or that another replica has taken over."""
    async with pool.acquire() as db, db.transaction():
        rows = await db.fetch(_FENCE, [each.id for each in claims], [each.epoch for each in claims])
        ids = {row["id"] for row in rows}
        held = [each for each in claims if each.id in ids]
        await db.executemany(_FINISH, [_finished(each) for each in held])
        await save_cases(db, [(each.id, case, is_live) for each in held for case, is_live in each.to_save])
        await errands.add(db, [(each.id, errand) for each in held for errand in each.errands])
        reported = [id for each in held for errand in each.errands if errand.report for id in errand.incident_ids]
        if reported:
            await db.execute("UPDATE incidents SET report_status = 'queued' WHERE id = ANY($1)", reported)


def _finished(claim: Claim) -> tuple[object, ...]:
    return (
        claim.id,
        claim.state,
        claim.detail,
        claim.progress.model_dump(mode="json"),
        claim.title,
        claim.understood,
        claim.failing_since,
        claim.owner_was_told,
        claim.checked_at,
        claim.was_due_at,
        claim.due_at,
    )
