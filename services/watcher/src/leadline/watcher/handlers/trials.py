"""Operations that change nothing: backtests, test-now, the status, and the detector by itself."""

import asyncio
from collections import Counter
from datetime import UTC, datetime, timedelta

from leadline.contracts import alerts as api
from leadline.contracts.access import SERVICE, Permission
from leadline.contracts.errors import NotFound
from leadline.contracts.messages import SEND_MESSAGE, TELL_USER, Message, NewNotice, Sending
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.settings import Settings
from leadline.watcher import silences, store
from leadline.watcher.backtesting import backtest, judge_for
from leadline.watcher.checking import owner_of
from leadline.watcher.composing import MOST_LINES, link_to
from leadline.watcher.handlers.rules import find_rule, reader_for, sees_everything
from leadline.watcher.opinions import consult
from leadline.watcher.points import detect_in
from leadline.watcher.telling import PHRASES, Teller
from leadline.watcher.tracking import Progress, Tracker

handlers = Handlers[Settings]()

_BEHIND = timedelta(minutes=5)
_MOST_SHADED = 2000
# Takes the projects that the user can see, the user, and the projects that the user manages.
_MINE = "rules.project_id = ANY($1) AND (rules.owner_id = $2 OR rules.project_id = ANY($3))"


def _mine(call: Call, project_id: str | None) -> tuple[list[str], str, list[str]]:
    caller = call.caller
    if project_id:
        caller.require(Permission.VIEW, project_id)
    projects = [project_id] if project_id else list(caller.roles)
    return projects, caller.user_id, [each for each in projects if caller.may(Permission.MANAGE, each)]


@handlers.of(api.BACKTEST_ALERT_RULE)
async def backtest_alert_rule(settings: Settings, request: api.BacktestRequest, call: Call) -> api.Backtest:
    with reader_for(call, request.project_id, request.now) as reader:
        return await backtest(reader, settings, request.rule, PHRASES[request.language], request)


@handlers.of(api.GET_ALERT_SERIES)
async def get_alert_series(settings: Settings, request: api.SeriesRequest, call: Call) -> api.Backtest:
    row = await find_rule(call, request.project_id, request.id, "viewer")
    if row["owner_id"] != call.caller.user_id and not await sees_everything(call, request.project_id):
        with reader_for(call, request.project_id, request.now) as reader:
            return await backtest(
                reader, settings, api.Rule.model_validate(row["rule"]), PHRASES[request.language], request
            )
    owner = await owner_of(call.bus, row["owner_id"], request.project_id, Permission.VIEW)
    recorded = await call.db.fetch(
        "SELECT * FROM incidents WHERE rule_id = $1 ORDER BY position DESC LIMIT $2", request.id, _MOST_SHADED
    )
    cases = [store.case_of(each) for each in reversed(recorded)]
    with reader_for(call, request.project_id, request.now, owner) as reader:
        return await backtest(
            reader, settings, api.Rule.model_validate(row["rule"]), PHRASES[request.language], request, cases
        )


@handlers.of(api.TEST_ALERT_RULE)
async def test_alert_rule(settings: Settings, request: api.TestRequest, call: Call) -> api.TestOutcome:
    row = await call.db.fetchrow(
        f"SELECT * FROM rules WHERE {_MINE} AND id = $4", *_mine(call, request.project_id), request.id
    )
    if row is None:
        raise NotFound(f"There is no alert rule {request.id} that you can see.")
    project_id, rule, say = row["project_id"], api.Rule.model_validate(row["rule"]), PHRASES[row["language"]]
    owner = await owner_of(call.bus, row["owner_id"], project_id)
    with reader_for(call, project_id, request.now, owner) as reader:
        judge, [period] = await judge_for(reader, rule, say, 1)
    teller = Teller(judge.watch, say)
    await consult(Tracker(judge, teller, Progress(), []), reader.now, call.bus, settings, owner.user_id)
    readings = await asyncio.to_thread(lambda: [judge.read(period, of) for of in judge.lines or ("",)])
    for reading in readings:
        reading.text = teller.reading(reading, judge)
    breaches, is_absent = (
        [each for each in readings if each.verdict == "breach"],
        judge.supply.arrival(period).is_absent,
    )
    told = [each.text for each in breaches[:MOST_LINES] or readings[:1]]
    if not (breaches or is_absent or "" in judge.lines):
        told = [say("values_calm", count=len(judge.lines), when=teller.when(period.start))]
    lines = [say("test_fires" if breaches else "test_waits" if is_absent else "test_calm"), *told]
    if request.send:
        link, title = link_to(settings.public_url, project_id, rule=request.id), say("title_test", title=teller.title())
        message = Message(
            id=call.id, kind="test", about=request.id, language=say.language, title=title, lines=lines, link=link
        )
        if rule.channel_ids:
            await call.bus.call(
                SEND_MESSAGE, Sending(project_id=project_id, channel_ids=rule.channel_ids, message=message), owner
            )
        else:
            await call.bus.call(
                TELL_USER, NewNotice(project_id=project_id, user_id=call.caller.user_id, message=message), SERVICE
            )
    quiet = await store.silences_by_rule(call.db, project_id, owner.user_id)
    return api.TestOutcome(
        triggered=bool(breaches),
        summary=say("space").join(lines),
        silenced=bool(silences.until((*quiet[None], *quiet[request.id]), judge.watch.timetable, reader.now)),
        readings=readings,
    )


@handlers.of(api.GET_WATCHER_STATUS)
async def get_watcher_status(_: Settings, request: api.StatusRequest, call: Call) -> api.WatcherStatus:
    mine, now = _mine(call, request.project_id), datetime.now(UTC)
    rules = await call.db.fetch(f"SELECT enabled, state, checked_at, due_at FROM rules WHERE {_MINE}", *mine)
    [[incidents]] = await call.db.fetch(
        f"SELECT count(*) FROM incidents JOIN rules ON rules.id = rule_id WHERE {_MINE} AND is_live AND is_open", *mine
    )
    [[unsent, waiting_since]] = await call.db.fetch(
        f"""SELECT count(*), min(errands.created_at) FROM errands JOIN rules ON rules.id = rule_id
            WHERE {_MINE} AND is_a_message""",
        *mine,
    )
    due = [rule["due_at"] for rule in rules if rule["enabled"]]
    return api.WatcherStatus(
        status="behind" if now - min([*due, waiting_since or now]) > _BEHIND else "ok",
        rules=len(rules),
        by_state=Counter(rule["state"] if rule["enabled"] else "paused" for rule in rules),
        open_incidents=incidents,
        due=sum(moment <= now for moment in due),
        unsent=unsent,
        last_check_at=max(filter(None, (rule["checked_at"] for rule in rules)), default=None),
        next_check_at=min(due, default=None),
    )


@handlers.of(api.DETECT)
async def detect_anomalies(_: Settings, request: api.Series, __: Call) -> api.Detection:
    return await asyncio.to_thread(detect_in, request)
