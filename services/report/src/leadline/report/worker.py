"""Takes a stored report through its stages, committing after each, so that any replica can carry on."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID, uuid5

import asyncpg
import nats.errors
import structlog

from leadline.contracts.access import SERVICE, Permission
from leadline.contracts.errors import DeadlineExceeded, ErrorBody, LeadlineError, SourceFailed
from leadline.contracts.happenings import Kind, happened
from leadline.contracts.identity import RESOLVE_USER, OfUser
from leadline.contracts.messages import SEND_MESSAGE, TELL_USER, Message, NewNotice, Sending
from leadline.contracts.outlines import Frame
from leadline.contracts.plans import Step
from leadline.contracts.reports import Planned, ReportInfo, progress_subject
from leadline.contracts.wire import encode
from leadline.report import jobs
from leadline.report.asking import Asker
from leadline.report.assemble.content import title_of
from leadline.report.desk import Desk
from leadline.report.jobs import Claim, Job, Superseded
from leadline.report.plan.planner import Planner
from leadline.report.reading import report_in
from leadline.report.render.pages import as_message
from leadline.report.wording import PHRASES
from leadline.report.writing import states_of
from leadline.runtime.database import CONNECTION_LOST
from leadline.runtime.lifetime import is_cut_off
from leadline.runtime.patience import call_patiently
from leadline.runtime.service import Service
from leadline.runtime.telemetry import agent_span
from leadline.runtime.wrapper import as_leadline_error, outage_in

log = structlog.get_logger(__name__)

_MOST_INTERRUPTIONS = 5
_MAX_SECONDS = 1800
_LOOKS = 24
_ENDINGS: dict[str, Kind] = {"done": "report.ready", "failed": "report.failed"}
_PAUSES = (timedelta(seconds=1), timedelta(minutes=5))
"""The shortest and the longest, between looks for late data."""


class Worker:
    def __init__(self, service: Service, desk: Desk) -> None:
        self._service = service
        self._desk = desk
        self._lease = timedelta(seconds=desk.settings.turn_lease)

    async def take(self, report_id: bytes) -> None:
        if not (claim := await Claim.take(self._service.pool, UUID(bytes=report_id), self._lease)):
            return
        with agent_span("agent.report", claim.row["owner_id"], claim.row["project_id"]):
            try:
                async with asyncio.TaskGroup() as tasks:
                    lease = tasks.create_task(self._hold(claim))
                    await _Attempt(self._service, self._desk, claim).run()
                    lease.cancel()
            except* Superseded:
                log.info("report taken over", report_id=str(claim.row["id"]))
            finally:
                if is_cut_off():
                    await claim.release()

    async def nudge_the_stranded(self) -> None:
        for report_id, source in await jobs.stranded(self._service.pool, self._lease):
            await self._service.bus.enqueue(jobs.SUBJECTS[source], report_id.bytes)

    async def _hold(self, claim: Claim) -> None:
        while True:
            await asyncio.sleep(min(1, self._lease.total_seconds() / 3))
            with suppress(*CONNECTION_LOST):
                await claim.save()


class _Attempt:
    def __init__(self, service: Service, desk: Desk, claim: Claim) -> None:
        self._bus, self._desk, self._claim, row = service.bus, desk, claim, claim.row
        self._service = service
        self._job = Job.model_validate(row["job"])
        self._info = jobs.info_in(row, desk.settings.public_url)
        self._planned = Planned.model_validate(row["planned"]) if row["planned"] else None
        self._frame = Frame.model_validate(row["frame"]) if row["frame"] else None
        self._report = report_in(row, desk.settings.public_url) if row["status"] == "done" else None

    async def run(self) -> None:
        """A lost server ends this attempt only: the lease runs out, and the report resumes."""
        if self._info.status not in ("done", "failed") and not await self._end():
            return
        await self._settle()
        await self._claim.forget_outcomes()
        await self._claim.save(is_settled=True)

    async def _end(self) -> bool:
        """False if the report is put off."""
        error = None
        try:
            async with asyncio.timeout(_MAX_SECONDS) as timer:
                if await self._write():
                    return True
        except Exception as raised:
            if not timer.expired() and (isinstance(raised, Superseded) or outage_in(raised)):
                raise
            slow = DeadlineExceeded(f"The report took more than {_MAX_SECONDS // 60} minutes. Give it fewer steps.")
            error = slow if timer.expired() else as_leadline_error(raised)
        if error and not (self._can_wait and (error.retryable or isinstance(error, SourceFailed | DeadlineExceeded))):
            await self._finish(status="failed", error=error.body(), finished_at=datetime.now(UTC))
            return True
        await self._wait(error.body() if error else None)
        return False

    @property
    def _can_wait(self) -> bool:
        return self._job.wait_until is not None and datetime.now(UTC) < self._job.wait_until

    async def _owner(self) -> Asker:
        owner = await call_patiently(self._bus, RESOLVE_USER, OfUser(user_id=self._info.owner_id), SERVICE)
        caller = owner.within(self._job.scope)
        caller.require(Permission.EDIT if self._job.channel_ids else Permission.VIEW, self._info.project_id)
        return Asker(self._bus, caller)

    async def _write(self) -> bool:
        """False while the data is late."""
        request, claim = self._job.request, self._claim
        if claim.row["interruptions"] >= _MOST_INTERRUPTIONS:
            raise LeadlineError(f"This report was interrupted {_MOST_INTERRUPTIONS} times, and was given up.")
        asker = await self._owner()
        if not self._planned:
            await self._save(status="running")
            self._planned = await self._desk.plan_by_model(request, asker)
            await claim.save(planned=self._planned)
        frame = self._frame or await Planner(request, asker).frame_to_run(self._planned)
        if not self._frame and frame.is_late and self._can_wait:
            return False
        self._frame, outcomes = frame, await claim.outcomes()
        steps, views = frame.plan.steps, {frame.project_id: frame.view}
        title = self._job.name or title_of(frame, PHRASES[self._planned.language])
        await self._save(
            status="running", frame=frame, title=title, period=frame.period, steps=states_of(steps, outcomes)
        )

        async def record(step: Step) -> None:
            await claim.keep(step.id, outcomes[step.id])
            await self._save(steps=states_of(steps, outcomes))

        is_fresh = self._info.source != "manual"
        writer = await self._desk.writer(claim.db, request, self._planned, frame, outcomes, asker, is_fresh)
        await writer.execute(record, self._can_wait)
        self._report = report = await writer.finish(self._info)
        await self._finish(
            **{name: getattr(report, name) for name in ("status", "summary", "steps", "error", "finished_at")},
            views=views
            | {project: view for outcome in outcomes.values() for project, view in outcome.projects.items()},
            content=report.model_dump_json(exclude={*ReportInfo.model_fields, "html_content"}).encode(),
            html=report.html_content.encode(),
        )
        return True

    async def _wait(self, error: ErrorBody | None) -> None:
        """The next attempt starts afresh, so that all its figures are of one moment."""
        assert self._job.wait_until
        whole, left = (self._job.wait_until - start for start in (self._info.created_at, datetime.now(UTC)))
        await self._claim.forget_outcomes()
        pause = min(left, max(_PAUSES[0], min(whole / _LOOKS, _PAUSES[1])))
        await self._claim.postpone(pause, status="waiting", frame=None, steps=[], error=error)

    async def _settle(self) -> None:
        """Each message has an id that follows from the report's, so a repeat of this sends nothing twice."""
        job, info, report = self._job, self._info, self._report
        is_late = bool(self._frame and self._frame.is_late)
        is_held = is_late and job.holds_if_late
        try:
            if report and info.status == "done" and job.channel_ids and not is_held:
                message = await asyncio.to_thread(as_message, report, report.id)
                sending = Sending(project_id=info.project_id, channel_ids=job.channel_ids, message=message)
                await (await self._owner()).ask(SEND_MESSAGE, sending)
        except Exception as raised:
            error = as_leadline_error(raised)
            if error.retryable or isinstance(error, DeadlineExceeded):
                raise
            await self._tell("notice_unsent", [error.message])
            return
        if info.error and (job.name or job.channel_ids):
            await self._tell("notice_failed", [info.error.message])
        elif report and job.name and is_late:
            await self._tell(
                "notice_late_held" if is_held else "notice_late_sent", [report.points[0].text], "run_by_hand"
            )
        elif report and job.name and (missing := [f"{s.title}: {s.missing}" for s in report.sections if s.missing]):
            await self._tell("notice_partial", missing)

    async def _tell(self, key: str, lines: list[str], advice: str | None = None) -> None:
        info, say = self._info, PHRASES[self._planned.language if self._planned else "en"]
        message = Message(
            id=uuid5(info.id, "notice"),
            kind="notice",
            about=info.id,
            language=say.language,
            title=say(key, name=self._job.name or info.title),
            lines=[line[:1000] for line in lines] + ([say(advice)] if advice else []),
            link=info.url,
        )
        notice = NewNotice(project_id=info.project_id, user_id=info.owner_id, message=message)
        await call_patiently(self._bus, TELL_USER, notice, SERVICE)

    async def _finish(self, **columns: Any) -> None:
        info, kind = self._info, _ENDINGS[columns["status"]]
        async with self._service.pool.acquire() as db, db.transaction():
            row = await replace(self._claim, db=db).save(**columns)
            await self._service.outbox.add(db, [happened(kind, info.project_id, info.owner_id, info.id)])
        self._service.outbox.wake()
        await self._show(row)

    async def _save(self, **columns: Any) -> None:
        await self._show(await self._claim.save(**columns))

    async def _show(self, row: asyncpg.Record) -> None:
        self._info = jobs.info_in(row, self._desk.settings.public_url)
        # Listeners read from the store whatever they miss here.
        with suppress(nats.errors.Error):
            await self._bus.publish(progress_subject(self._info.id), encode(self._info), {})
