"""A report as a durable job: stored before it starts, and claimed with a lease and an epoch."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

import asyncpg
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from leadline.contracts.access import Scope
from leadline.contracts.errors import Conflict, QuotaExceeded
from leadline.contracts.reports import Planned, ReportInfo, ReportRequest, Source
from leadline.contracts.wire import encode
from leadline.report.execute.outcomes import Outcome
from leadline.report.wording import PHRASES
from leadline.runtime.database import Executor

SUBJECTS: dict[Source, str] = {"manual": "leadline.work.report", "subscription": "leadline.work.background_report"}
SUBJECTS["alert"] = SUBJECTS["subscription"]
"""Apart, so that a Monday morning's subscriptions do not hold up someone who is waiting."""
INFO = ", ".join((*(name for name in ReportInfo.model_fields if name != "url"), "position", "views"))
_MOST_UNFINISHED = 20
_CLAIMABLE = "NOT is_settled AND lease_until < now()"


class Job(BaseModel):
    """What a report was started with."""

    request: ReportRequest
    scope: Scope | None = None
    """Of the credential that started it."""
    channel_ids: list[UUID] = []
    name: str | None = None
    """Its subscription's."""
    wait_until: datetime | None = None
    holds_if_late: bool = False


class Superseded(Exception):
    """Another worker has claimed the report, or it was deleted."""


def url_of(public_url: str, project_id: str, **more: object) -> str:
    return f"{public_url.rstrip('/')}/reports?{urlencode({'project': project_id, **more})}"


def info_in(row: asyncpg.Record, public_url: str) -> ReportInfo:
    return ReportInfo.model_validate(dict(row) | {"url": url_of(public_url, row["project_id"], id=row["id"])})


async def add(
    db: Executor,
    report_id: UUID,
    owner_id: str,
    source: Source,
    source_id: UUID | None,
    job: Job,
    planned: Planned | None,
) -> asyncpg.Record:
    """The same id again gives the same report."""
    request, stored = job.request, job.model_dump(mode="json")
    if source == "manual":
        await require_room(db, owner_id, report_id)
    [row] = await db.fetch(
        f"""INSERT INTO reports (id, project_id, owner_id, source, source_id, job, is_shared, title, planned)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (id) DO UPDATE SET id = $1 RETURNING {INFO}, job""",
        *(
            report_id,
            request.project_id,
            owner_id,
            source,
            source_id,
            stored,
            bool(job.channel_ids) or source != "manual",
        ),
        job.name or (planned and planned.plan.title) or PHRASES[planned.language if planned else "en"]("title"),
        to_jsonable_python(planned),
    )
    if row["job"] != stored:
        raise Conflict("This idempotency key was used for a different request. Use a new key.")
    return row


async def require_room(db: Executor, owner_id: str, report_id: UUID) -> None:
    """Only what the user started counts, and no run of a schedule or an alert."""
    unfinished = """SELECT count(*) FROM reports WHERE owner_id = $1 AND NOT is_settled AND id <> $2
                    AND source <> 'alert' AND job->>'wait_until' IS NULL"""
    if await db.fetchval(unfinished, owner_id, report_id) >= _MOST_UNFINISHED:
        raise QuotaExceeded(f"You have {_MOST_UNFINISHED} reports under way. Wait for one to finish.", seconds=10)


async def hurry(db: Executor, subscription_id: UUID) -> asyncpg.Record | None:
    """Ends the wait of its waiting run, if it has one."""
    return await db.fetchrow(
        f"""UPDATE reports SET job = job || $2, status = 'queued', epoch = epoch + 1, lease_until = '-infinity'
            WHERE source_id = $1 AND status = 'waiting' RETURNING {INFO}""",
        subscription_id,
        {"wait_until": None, "holds_if_late": False},
    )


async def stranded(db: Executor, lease: timedelta) -> list[asyncpg.Record]:
    """Those whose worker died, whose message was lost, or whose wait is over. Each comes at most once in a lease."""
    return await db.fetch(
        f"""UPDATE reports SET nudged_at = now()
            WHERE nudged_at < now() - $1::interval AND {_CLAIMABLE} RETURNING id, source""",
        lease,
    )


@dataclass(frozen=True)
class Claim:
    db: Executor
    lease: timedelta
    row: asyncpg.Record
    """As it was when claimed."""

    @classmethod
    async def take(cls, db: Executor, report_id: UUID, lease: timedelta) -> "Claim | None":
        row = await db.fetchrow(
            f"""UPDATE reports SET epoch = epoch + 1, interruptions = interruptions + 1, lease_until = now() + $2
                WHERE id = $1 AND {_CLAIMABLE} RETURNING *""",
            report_id,
            lease,
        )
        return None if row is None else cls(db, lease, row)

    async def save(self, **columns: Any) -> asyncpg.Record:
        """Also renews the lease."""
        return await self._update(self.lease, columns)

    async def postpone(self, pause: timedelta, **columns: Any) -> asyncpg.Record:
        """Gives the report up, for any worker to claim after the pause."""
        return await self._update(pause, columns | {"interruptions": -1, "epoch": self.row["epoch"] + 1})

    async def release(self) -> None:
        """For the next sweep to find, without the wait for the lease."""
        sql = "UPDATE reports SET lease_until = '-infinity', nudged_at = '-infinity' WHERE id = $1 AND epoch = $2"
        await self.db.execute(sql, self.row["id"], self.row["epoch"])

    async def outcomes(self) -> dict[str, Outcome]:
        rows = await self.db.fetch("SELECT step_id, outcome FROM outcomes WHERE report_id = $1", self.row["id"])
        return {step_id: Outcome.model_validate_json(outcome) for step_id, outcome in rows}

    async def keep(self, step_id: str, outcome: Outcome) -> None:
        await self.db.execute(
            """INSERT INTO outcomes SELECT id, $3, $4 FROM reports WHERE id = $1 AND epoch = $2 FOR SHARE
               ON CONFLICT DO NOTHING""",
            *(self.row["id"], self.row["epoch"], step_id, encode(outcome)),
        )

    async def forget_outcomes(self) -> None:
        await self.db.execute(
            "DELETE FROM outcomes USING reports WHERE report_id = id AND id = $1 AND epoch = $2",
            self.row["id"],
            self.row["epoch"],
        )

    async def _update(self, lease: timedelta, columns: dict[str, Any]) -> asyncpg.Record:
        assignments = "".join(f", {name} = ${at}" for at, name in enumerate(columns, 4))
        values = (
            value if isinstance(value, bytes | datetime) else to_jsonable_python(value) for value in columns.values()
        )
        row = await self.db.fetchrow(
            f"UPDATE reports SET lease_until = now() + $3{assignments} WHERE id = $1 AND epoch = $2 RETURNING {INFO}",
            *(self.row["id"], self.row["epoch"], lease, *values),
        )
        if row is None:
            raise Superseded
        return row
