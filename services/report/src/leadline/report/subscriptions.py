"""Subscriptions: their operations, and the tick that turns each due one into a report."""

from datetime import UTC, datetime, time, timedelta
from uuid import UUID, uuid5
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import asyncpg
import structlog

from leadline.analysis.periods.calendar import local_now
from leadline.contracts import subscriptions as api
from leadline.contracts.access import Permission, Right
from leadline.contracts.errors import Forbidden, InvalidInput, LeadlineError, NotFound, TooLarge
from leadline.contracts.messages import CHECK_CHANNELS, OfChannels
from leadline.contracts.outlines import FRAME_PLAN, Frame, FrameRequest
from leadline.contracts.plans import Plan, Step
from leadline.contracts.records import OfRecord, RecordsOfProject
from leadline.contracts.reports import Planned, PlanRequest, ReportInfo, ReportRequest
from leadline.contracts.wire import Language, Nothing, Page
from leadline.report import jobs
from leadline.report.asking import Asker
from leadline.report.assemble.content import title_of
from leadline.report.desk import Desk
from leadline.report.plan.planner import Planner, require_sound
from leadline.report.reading import Reader
from leadline.report.wording import PHRASES
from leadline.runtime.database import Executor, page_of
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.resources import require_right, right_in, viewer, visible
from leadline.runtime.schedules import Schedule
from leadline.runtime.service import Service

handlers = Handlers[Desk]()
log = structlog.get_logger(__name__)

_MOST = 200
_BATCH = 100
_COLUMNS = {"id", "project_id", "owner_id", "next_run_at", "created_at"}
_DUE = "SELECT *, now() FROM subscriptions WHERE next_run_at <= now() ORDER BY next_run_at LIMIT $1"
_PUT_OFF = "UPDATE subscriptions SET next_run_at = $2 WHERE id = $1"
_VISIBLE = f"SELECT * FROM subscriptions WHERE {visible('subscriptions')}"


def _read(row: asyncpg.Record, right: Right = "owner") -> api.Subscription:
    return api.Subscription.model_validate(dict(row) | row["body"] | {"right": right})


async def _find(request: OfRecord, call: Call, right: Right) -> api.Subscription:
    sql = f"{_VISIBLE} AND id = $5 {'FOR UPDATE' if right != 'viewer' else ''}"
    if not (row := await call.db.fetchrow(sql, *viewer(call.caller, request.project_id), request.id)):
        raise NotFound(f"There is no subscription {request.id} that you can see.")
    # Its owner may have become a viewer of the project.
    if row["owner_id"] != call.caller.user_id:
        require_right(row, call.caller, right, "subscription")
    return _read(row, right_in(row, call.caller))


async def _moving(plan: Plan, project_id: str, language: Language, call: Call) -> Frame:
    """The plan as typed queries, with `last week` in place of a week's dates."""
    request = PlanRequest(project_id=project_id, plan=plan, language=language)
    planner = Planner(request, Asker(call.bus, call.caller))
    frame = await planner.frame((await planner.given(None)).plan, language)
    if frame.fixed and (days := frame.period) and days.start and days.end:
        length = (days.end - days.start).days + 1
        phrase = "yesterday" if length == 1 else f"last {frame.unit}" if frame.unit else f"last {length} complete days"
        frame = await planner.frame(frame.plan.model_copy(update={"period": phrase}), language)
    if frame.fixed:
        raise InvalidInput(
            f"A subscription's periods must move on with time, as `last week` does. {frame.fixed[0]} does not."
        )
    require_sound(frame)
    return frame


async def _require_in_time(subscription: api.Subscription, call: Call) -> None:
    """On Monday morning in Shanghai, last week has not yet ended in London. Clock changes can make it so."""
    schedule, zone = Schedule(subscription.cron, subscription.time_zone), ZoneInfo(subscription.time_zone)

    async def frame_at(now: datetime) -> Frame:
        plan = Plan(period=subscription.plan.period, steps=[Step(id="projects", kind="projects")])
        return await call.ask(FRAME_PLAN, FrameRequest(project_id=subscription.project_id, plan=plan, now=now))

    for slot in (schedule.after(datetime.now(UTC) + timedelta(days)) for days in (0, 120, 240)):
        real, meant = await frame_at(slot), await frame_at(local_now(slot, zone))
        is_over = meant.period and meant.period.end and meant.period.end < meant.now.date()
        if is_over and real.now < meant.now and real.period != meant.period:
            midnight = datetime.combine(meant.now.date(), time(), ZoneInfo(real.time_zone)).astimezone(zone)
            raise InvalidInput(
                f"At {meant.now:%H:%M} in {zone.key}, the report's period has not yet ended in the project's "
                f"time zone, {real.time_zone}. Schedule it for {midnight:%H:%M} or later."
            )


async def _store(subscription: api.Subscription, call: Call) -> api.Subscription:
    await call.db.execute(
        """INSERT INTO subscriptions (id, project_id, owner_id, next_run_at, created_at, body)
           VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (id) DO UPDATE SET next_run_at = $4, body = $6""",
        *(
            subscription.id,
            subscription.project_id,
            subscription.owner_id,
            subscription.next_run_at,
            subscription.created_at,
        ),
        subscription.model_dump(mode="json", exclude={*_COLUMNS, "right"}),
    )
    return subscription


async def _check_channels(project_id: str, channel_ids: list[UUID] | None, call: Call) -> None:
    if channel_ids:
        await call.ask(CHECK_CHANNELS, OfChannels(project_id=project_id, channel_ids=channel_ids))


async def _planned(desk: Desk, request: api.NewSubscription, call: Call) -> Planned:
    if request.report_id:
        report = await Reader(call, desk.settings.public_url).report(
            OfRecord(project_id=request.project_id, id=request.report_id)
        )
        return Planned(plan=report.plan, language=request.language or report.language, planned_by="caller")
    fields = ("project_id", "description", "template_id", "plan", "language")
    planned = await desk.plan(PlanRequest(**{name: getattr(request, name) for name in fields}), call)
    if planned.notes and planned.planned_by == "code":
        raise InvalidInput(planned.notes[0])
    return planned


@handlers.of(api.CREATE_SUBSCRIPTION)
async def create_subscription(desk: Desk, request: api.NewSubscription, call: Call) -> api.Subscription:
    Schedule(request.cron, "UTC").after(datetime.now(UTC))
    count = "SELECT count(*) FROM subscriptions WHERE project_id = $1 AND owner_id = $2"
    if await call.db.fetchval(count, request.project_id, call.caller.user_id) >= _MOST:
        raise TooLarge(f"You can have {_MOST} subscriptions in a project. Delete one first.")
    await _check_channels(request.project_id, request.channel_ids, call)
    planned = await _planned(desk, request, call)
    frame = await _moving(planned.plan, request.project_id, planned.language, call)
    zone, now = request.time_zone or frame.time_zone, datetime.now(UTC)
    subscription = api.Subscription(
        **request.model_dump(include={"project_id", "cron", "channel_ids", "wait_hours", "when_late"}),
        id=call.id,
        owner_id=call.caller.user_id,
        name=request.name or title_of(frame, PHRASES[planned.language]),
        time_zone=zone,
        language=planned.language,
        plan=frame.plan,
        enabled=True,
        next_run_at=Schedule(request.cron, zone).after(now),
        created_at=now,
    )
    await _require_in_time(subscription, call)
    return await _store(subscription, call)


@handlers.of(api.UPDATE_SUBSCRIPTION)
async def update_subscription(_: Desk, request: api.SubscriptionChange, call: Call) -> api.Subscription:
    old = await _find(request, call, "editor")
    changes = {name: value for name, value in request if value is not None and name not in _COLUMNS}
    # It runs with its owner's rights, so nobody else may say what it reads or where that goes.
    if old.owner_id != call.caller.user_id and changes != {"enabled": False}:
        raise Forbidden(f"A subscription runs with its owner's rights, so you can only pause it. Ask {old.owner_id}.")
    await _check_channels(old.project_id, request.channel_ids, call)
    new = old.model_copy(update=changes)
    if request.plan:
        new.plan = (await _moving(request.plan, old.project_id, new.language, call)).plan
    upcoming = Schedule(new.cron, new.time_zone).after(datetime.now(UTC))
    if (new.cron, new.time_zone, new.enabled) != (old.cron, old.time_zone, old.enabled):
        new.next_run_at = upcoming if new.enabled else None
    if (new.cron, new.time_zone, new.plan) != (old.cron, old.time_zone, old.plan):
        await _require_in_time(new, call)
    await _pass_on(call.db, new)
    return await _store(new, call)


async def _pass_on(db: Executor, of: api.Subscription) -> None:
    """A run that is still waiting goes where, and says what, the subscription now does."""
    channel_ids = [str(channel) for channel in of.channel_ids if of.enabled]
    await db.execute(
        """UPDATE reports SET planned = CASE WHEN status = 'waiting' THEN $4 ELSE planned END,
               job = job || $2 || jsonb_build_object('holds_if_late', $3 AND job->>'wait_until' IS NOT NULL)
           WHERE source_id = $1 AND NOT is_settled""",
        *(of.id, {"channel_ids": channel_ids, "name": of.name}, of.when_late == "hold"),
        _as_planned(of).model_dump(mode="json"),
    )


def _as_planned(of: api.Subscription) -> Planned:
    return Planned(plan=of.plan, language=of.language, planned_by="caller")


@handlers.of(api.GET_SUBSCRIPTION)
async def get_subscription(_: Desk, request: OfRecord, call: Call) -> api.Subscription:
    return await _find(request, call, "viewer")


@handlers.of(api.LIST_SUBSCRIPTIONS)
async def list_subscriptions(_: Desk, request: RecordsOfProject, call: Call) -> Page[api.Subscription]:
    rows = await call.db.fetch(
        f"{_VISIBLE} AND ($5::bigint IS NULL OR position < $5) ORDER BY position DESC LIMIT $6 + 1",
        *viewer(call.caller, request.project_id),
        *(request.cursor, request.limit),
    )
    return page_of(rows, request.limit, lambda row: _read(row, right_in(row, call.caller)))


@handlers.of(api.DELETE_SUBSCRIPTION)
async def delete_subscription(_: Desk, request: OfRecord, call: Call) -> Nothing:
    await _find(request, call, "owner")
    await call.db.execute("DELETE FROM subscriptions WHERE id = $1", request.id)
    await call.db.execute("DELETE FROM reports WHERE source_id = $1 AND finished_at IS NULL", request.id)
    return Nothing()


@handlers.of(api.EXECUTE_SUBSCRIPTION)
async def execute_subscription(desk: Desk, request: api.Execution, call: Call) -> ReportInfo:
    own = "SELECT * FROM subscriptions WHERE id = $1 AND owner_id = $2 AND project_id = coalesce($3, project_id)"
    if not (row := await call.db.fetchrow(own, request.id, call.caller.user_id, request.project_id)):
        raise NotFound(f"You have no subscription {request.id}.")
    call.caller.require(Permission.EDIT, row["project_id"])
    # A run that waits for late data would send the same report again.
    started = None if request.now else await jobs.hurry(call.db, row["id"])
    if not started:
        await jobs.require_room(call.db, row["owner_id"], call.id)
        started = await _start(call.db, _read(row), call.id, request.now, None)
    call.after_commit(jobs.SUBJECTS["manual"], started["id"].bytes)
    return jobs.info_in(started, desk.settings.public_url)


async def _start(
    db: Executor, of: api.Subscription, report_id: UUID, now: datetime | None, wait_until: datetime | None
) -> asyncpg.Record:
    job = jobs.Job(
        request=ReportRequest(project_id=of.project_id, plan=of.plan, now=now, language=of.language, use_model=False),
        channel_ids=of.channel_ids,
        name=of.name,
        wait_until=wait_until,
        holds_if_late=wait_until is not None and of.when_late == "hold",
    )
    return await jobs.add(db, report_id, of.owner_id, "subscription", of.id, job, _as_planned(of))


async def pause_those_of(db: Executor, user_ids: list[bytes]) -> None:
    """For users who were deactivated. A run that is under way goes too, lest its failure be announced to them."""
    await db.execute(
        """WITH paused AS (
               UPDATE subscriptions SET next_run_at = NULL, body = body || '{"enabled": false}'
               WHERE owner_id = ANY($1) RETURNING id
           )
           DELETE FROM reports USING paused WHERE source_id = paused.id AND finished_at IS NULL""",
        [user_id.decode() for user_id in user_ids],
    )


async def start_the_due(service: Service) -> None:
    """A report and its subscription's next time commit together. Of several missed slots, only the latest is run."""
    if not await service.pool.fetch(_DUE, 1):
        return
    async with service.pool.acquire() as db, db.transaction():
        for row in await db.fetch(f"{_DUE} FOR UPDATE SKIP LOCKED", _BATCH):
            try:
                async with db.transaction():
                    report_id = await _start_slot(db, row)
                    await service.outbox.add(db, [(jobs.SUBJECTS["subscription"], report_id.bytes)])
            except (LeadlineError, ValueError, ZoneInfoNotFoundError):
                # As when a time zone has gone from the system. The others must still run.
                log.exception("subscription cannot start", subscription_id=str(row["id"]))
                await db.execute(_PUT_OFF, row["id"], row["now"] + timedelta(hours=1))
    service.outbox.wake()


async def _start_slot(db: Executor, row: asyncpg.Record) -> UUID:
    subscription, now = _read(row), row["now"]
    schedule = Schedule(subscription.cron, subscription.time_zone)
    slot, upcoming = max(schedule.latest(now), row["next_run_at"]), schedule.after(now)
    report_id = uuid5(subscription.id, slot.isoformat())
    await _start(db, subscription, report_id, slot, min(upcoming, now + timedelta(hours=subscription.wait_hours)))
    await db.execute(_PUT_OFF, subscription.id, upcoming)
    return report_id
