"""What must reach the notifier or the report service. It is stored with the change that causes it, then carried."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from uuid import UUID, uuid5

import asyncpg
from pydantic import BaseModel

from leadline.contracts.access import SERVICE, Caller
from leadline.contracts.alerts import Event
from leadline.contracts.errors import DeadlineExceeded, LeadlineError
from leadline.contracts.identity import RESOLVE_USER, OfUser
from leadline.contracts.messages import SEND_MESSAGE, TELL_USER, Message, NewNotice, Sending
from leadline.contracts.records import OfRecord
from leadline.contracts.reports import GET_REPORT_STATUS, START_INCIDENT_REPORT, IncidentReport, ReportInfo
from leadline.contracts.wire import Language
from leadline.runtime.bus import Bus
from leadline.runtime.database import Executor, Pool
from leadline.watcher.telling import PHRASES

_AT_ONCE = 8
_LONGEST_PAUSE = 60.0
_REPORT_PATIENCE = timedelta(days=3)

# A rule's messages go in order, and its report only after the alert. A report also lets the checks that are under
# way go first for a while, since it would slow down their alerts.
_UNBLOCKED = """NOT EXISTS (
    SELECT FROM errands AS earlier
    WHERE earlier.rule_id = errands.rule_id AND earlier.position < errands.position AND earlier.is_a_message
) AND (
    errands.is_a_message OR errands.attempts > 0 OR errands.created_at < now() - interval '20 seconds'
    OR NOT EXISTS (SELECT FROM rules WHERE leased_until > now())
)"""
NEXT_DUE = f"SELECT min(due_at) FROM errands WHERE {_UNBLOCKED}"
_CLAIM = f"""
    WITH taken AS MATERIALIZED (
        SELECT id FROM errands WHERE due_at <= now() AND {_UNBLOCKED}
        ORDER BY is_a_message DESC, position LIMIT $1 FOR UPDATE SKIP LOCKED
    )
    UPDATE errands SET due_at = now() + make_interval(secs => $2), attempts = attempts + 1
    FROM taken, rules WHERE errands.id = taken.id AND rules.id = errands.rule_id
    RETURNING errands.*, rules.project_id, rules.owner_id, rules.language
"""


class Errand(BaseModel):
    """A message, a report to start, or one to follow."""

    incident_ids: list[UUID] = []
    channel_ids: list[UUID] = []
    """With none, it is the owner's notice."""
    message: Message | None = None
    report: IncidentReport | None = None
    report_id: UUID | None = None


async def add(db: Executor, errands: Sequence[tuple[UUID, Errand]]) -> None:
    await db.executemany(
        "INSERT INTO errands (rule_id, is_a_message, errand) VALUES ($1, $2, $3)",
        [(rule_id, errand.message is not None, errand.model_dump(mode="json")) for rule_id, errand in errands],
    )


@dataclass(frozen=True)
class Courier:
    pool: Pool
    bus: Bus
    lease: float

    async def carry(self) -> None:
        """Everything that is due. An errand's id is its idempotency key, so carrying one twice changes nothing."""
        while rows := await self.pool.fetch(_CLAIM, _AT_ONCE, self.lease):
            await asyncio.gather(*map(self._carry, rows))

    async def _carry(self, row: asyncpg.Record) -> None:
        errand = Errand.model_validate(row["errand"])
        try:
            if errand.message:
                await self._send(row, errand.message, errand.channel_ids)
                await self.pool.execute("DELETE FROM errands WHERE id = $1", row["id"])
            else:
                await self._write_back(row, errand, await self._report(row, errand))
        except LeadlineError as error:
            may_pass = error.retryable or isinstance(error, DeadlineExceeded) or type(error) is LeadlineError
            if may_pass and (errand.message or datetime.now(UTC) - row["created_at"] < _REPORT_PATIENCE):
                await self._postpone(self.pool, row)
            else:
                await self._give_up(row, errand, error)

    async def _send(self, row: asyncpg.Record, message: Message, channel_ids: list[UUID]) -> None:
        project_id, key = row["project_id"], str(row["id"])
        if channel_ids:
            sending = Sending(project_id=project_id, channel_ids=channel_ids, message=message)
            await self.bus.call(SEND_MESSAGE, sending, await self._owner(row), key=key)
        else:
            notice = NewNotice(project_id=project_id, user_id=row["owner_id"], message=message)
            await self.bus.call(TELL_USER, notice, SERVICE, key=key)

    async def _report(self, row: asyncpg.Record, errand: Errand) -> ReportInfo:
        owner = await self._owner(row)
        if errand.report_id:
            return await self.bus.call(
                GET_REPORT_STATUS, OfRecord(project_id=row["project_id"], id=errand.report_id), owner
            )
        assert errand.report
        return await self.bus.call(START_INCIDENT_REPORT, errand.report, owner, key=str(row["id"]))

    async def _write_back(self, row: asyncpg.Record, errand: Errand, report: ReportInfo) -> None:
        async with self.pool.acquire() as db, db.transaction():
            if not await self._hold(db, row):
                return
            await db.execute(
                """UPDATE incidents SET report_id = $2, report_status = $3, report_url = $4, report_summary = $5
                   WHERE id = ANY($1)""",
                errand.incident_ids,
                report.id,
                report.status,
                report.url,
                [report.error.message] if report.error and report.status == "failed" else report.summary,
            )
            if report.status not in ("done", "failed"):
                followed = errand.model_copy(update={"report_id": report.id}).model_dump(mode="json")
                await db.execute("UPDATE errands SET errand = $2 WHERE id = $1", row["id"], followed)
                await self._postpone(db, row)
                return
            await db.execute("DELETE FROM errands WHERE id = $1", row["id"])
            if report.status == "done" and not errand.channel_ids:
                await self._tell_owner(db, row, report.title, report.summary, report.url)

    async def _give_up(self, row: asyncpg.Record, errand: Errand, error: LeadlineError) -> None:
        language: Language = row["language"]
        failure = [Event(at=datetime.now(UTC), what="failed", text=error.message).model_dump(mode="json")]
        async with self.pool.acquire() as db, db.transaction():
            if not await self._hold(db, row):
                return
            await db.execute("DELETE FROM errands WHERE id = $1", row["id"])
            await db.execute(
                """UPDATE incidents SET failures = failures || $2::jsonb,
                       report_status = CASE WHEN $3 AND report_status <> 'done' THEN 'failed' ELSE report_status END
                   WHERE id = ANY($1)""",
                errand.incident_ids,
                failure,
                errand.message is None,
            )
            if errand.message and errand.channel_ids:
                await self._tell_owner(db, row, PHRASES[language]("not_sent"), [error.message], errand.message.link)

    async def _hold(self, db: Executor, row: asyncpg.Record) -> bool:
        """False if another replica has finished it. The rule is locked first, as a check and a deletion do."""
        await db.execute("SELECT FROM rules WHERE id = $1 FOR SHARE", row["rule_id"])
        return bool(await db.fetchval("SELECT true FROM errands WHERE id = $1 FOR UPDATE", row["id"]))

    async def _tell_owner(
        self, db: Executor, row: asyncpg.Record, title: str, lines: list[str], link: str | None
    ) -> None:
        message = Message(
            id=uuid5(row["id"], "notice"),
            kind="notice",
            language=row["language"],
            title=title,
            lines=[line[:4000] for line in lines],
            link=link,
        )
        await add(db, [(row["rule_id"], Errand(message=message))])

    async def _postpone(self, db: Executor, row: asyncpg.Record) -> None:
        pause = min(0.2 * 1.5 ** min(row["attempts"], 20), _LONGEST_PAUSE)
        await db.execute(
            "UPDATE errands SET due_at = now() + make_interval(secs => $2) WHERE id = $1", row["id"], pause
        )

    async def _owner(self, row: asyncpg.Record) -> Caller:
        return await self.bus.call(RESOLVE_USER, OfUser(user_id=row["owner_id"]), SERVICE)
