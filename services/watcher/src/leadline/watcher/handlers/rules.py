"""Making, changing and listing rules."""

from contextlib import closing, suppress
from datetime import UTC, datetime
from uuid import UUID

import asyncpg

from leadline.analysis.language import detect_language
from leadline.contracts import alerts as api
from leadline.contracts.access import Caller, Permission, Right
from leadline.contracts.errors import Conflict, Forbidden, NotFound, TooLarge
from leadline.contracts.messages import CHECK_CHANNELS, OfChannels
from leadline.contracts.outlines import GET_VIEW, View
from leadline.contracts.records import OfRecord
from leadline.contracts.wire import InProject, Nothing, Page
from leadline.runtime.database import Executor, page_of
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.resources import require_right, right_in, viewer, visible
from leadline.runtime.settings import Settings
from leadline.watcher import store
from leadline.watcher.asking import channels_of, rule_in
from leadline.watcher.backtesting import backtest
from leadline.watcher.reading import Reader
from leadline.watcher.telling import PHRASES, Teller
from leadline.watcher.worker import WAKE

handlers = Handlers[Settings]()

_SWITCH = "UPDATE rules SET enabled = $2, progress = '{}', epoch = epoch + 1, leased_until = NULL, due_at = now()"
"""The periods of a pause are not made up for."""

# Takes the project, the user, and whether the user manages the project.
_MANAGED = "rules.project_id = $1 AND (rules.owner_id = $2 OR $3)"
_WHAT_IS_WATCHED = {"metric", "filters", "related", "time", "dimension", "grain", "until_hour", "condition"}


def scope(project_id: str, caller: Caller) -> tuple[str, str, bool]:
    return project_id, caller.user_id, caller.may(Permission.MANAGE, project_id)


def reader_for(
    call: Call, project_id: str, now: datetime | None = None, caller: Caller | None = None
) -> closing[Reader]:
    return closing(Reader(call.bus, caller or call.caller, project_id, now or datetime.now(UTC)))


async def find_rule(
    call: Call, project_id: str, rule_id: UUID, right: Right = "owner", *, lock: bool = False
) -> asyncpg.Record:
    statement = f"SELECT * FROM rules WHERE {visible('rules')} AND id = $5 {'FOR NO KEY UPDATE' if lock else ''}"
    if (row := await call.db.fetchrow(statement, *viewer(call.caller, project_id), rule_id)) is None:
        raise NotFound(f"There is no alert rule {rule_id} that you can see.")
    # Its owner may have become a viewer of the project.
    if row["owner_id"] != call.caller.user_id:
        require_right(row, call.caller, right, "alert rule")
    return row


async def sees_everything(call: Call, project_id: str) -> bool:
    """What a rule has read was read under its owner's policy of the time, which only such a caller is sure to cover."""
    if call.caller.may(Permission.MANAGE, project_id):
        return True
    with suppress(NotFound):
        return (await call.ask(GET_VIEW, InProject(project_id=project_id))).covers(View())
    return False


def _info(row: asyncpg.Record) -> api.RuleInfo:
    state = {"next_check_at": row["due_at"]} if row["enabled"] else {"next_check_at": None, "state": "paused"}
    return api.RuleInfo.model_validate(dict(row) | state)


async def _shown(rows: list[asyncpg.Record], call: Call) -> list[api.RuleInfo]:
    """To a caller who need not be their owner."""
    others = [row for row in rows if not call.caller.owns_figures_of(row["owner_id"])]
    hidden = {row["id"] for row in others} if others and not await sees_everything(call, rows[0]["project_id"]) else ()
    infos = [_info(row).model_copy(update={"right": right_in(row, call.caller)}) for row in rows]
    for info in (each for each in infos if each.id in hidden):
        info.detail, info.state = "", "shared" if info.enabled else "paused"
    return infos


async def _checked(draft: api.Draft, call: Call) -> tuple[api.Rule, Teller]:
    """With its names as the model has them."""
    rule, say = draft.rule, PHRASES[draft.language]
    if rule.channel_ids:
        await call.ask(CHECK_CHANNELS, OfChannels(project_id=draft.project_id, channel_ids=rule.channel_ids))
    with reader_for(call, draft.project_id) as reader:
        watch = await reader.watch(rule, say)
    query = watch.profile.query
    names = {"metric": query.metrics[0], "dimension": next(iter(query.dimensions), None)}
    return rule.model_copy(update=names | {"filters": query.filters[: len(rule.filters)]}), Teller(watch, say)


@handlers.of(api.CREATE_ALERT_RULE)
async def create_alert_rule(_: Settings, request: api.NewRule, call: Call) -> api.RuleInfo:
    rule, teller = await _checked(request, call)
    if await call.db.fetchval("SELECT count(*) FROM rules WHERE project_id = $1", request.project_id) >= api.MAX_RULES:
        raise TooLarge(f"A project can have {api.MAX_RULES:,} alert rules. Delete some, or watch by a dimension.")
    [row] = await call.db.fetch(
        """INSERT INTO rules (project_id, owner_id, rule, language, title, understood, enabled)
           VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING *""",
        request.project_id,
        call.caller.user_id,
        rule.model_dump(mode="json"),
        request.language,
        teller.title(),
        teller.understood(),
        request.enabled,
    )
    call.tell(WAKE, b"")
    return _info(row)


@handlers.of(api.READ_ALERT_TEXT)
async def read_alert_text(_: Settings, request: api.Wording, call: Call) -> api.ReadRule:
    language = request.language or detect_language(request.text)
    with reader_for(call, request.project_id, request.now) as reader:
        rule = await rule_in(request.text, reader, PHRASES[language], call)
    rule, teller = await _checked(api.Draft(project_id=request.project_id, rule=rule, language=language), call)
    return api.ReadRule(rule=rule, understood=teller.understood())


@handlers.of(api.CREATE_ALERT_FROM_TEXT)
async def create_alert_from_text(settings: Settings, request: api.Wording, call: Call) -> api.RuleFromText:
    project_id, say = request.project_id, PHRASES[request.language or detect_language(request.text)]
    rule = (await read_alert_text(settings, request, call)).rule
    with reader_for(call, project_id, request.now) as reader:
        tried = await backtest(reader, settings, rule, say, api.Looking())
    same = await call.db.fetchrow(
        "SELECT * FROM rules WHERE project_id = $1 AND owner_id = $2 AND rule = $3 AND enabled",
        project_id,
        call.caller.user_id,
        rule.model_dump(mode="json"),
    )
    new = api.NewRule(project_id=project_id, rule=rule, language=say.language)
    saved = _info(same) if same else await create_alert_rule(settings, new, call)
    names = (
        [each.name for each in await channels_of(project_id, call) if each.id in rule.channel_ids]
        if rule.channel_ids
        else []
    )
    paragraphs = (
        (say("saved_before" if same else "saved"), tried.understood),
        (tried.summary, *tried.notes),
        (say("sent_to", channels=say.join(names)) if names else say("sent_as_notice"),),
    )
    return api.RuleFromText(answer="\n\n".join(map(say("space").join, paragraphs)), rule=saved)


@handlers.of(api.LIST_ALERT_RULES)
async def list_alert_rules(_: Settings, request: api.RulesOfProject, call: Call) -> Page[api.RuleInfo]:
    rows = await call.db.fetch(
        f"""SELECT * FROM rules WHERE {visible("rules")} AND ($5::text IS NULL OR rule->'condition'->>'kind' = $5)
            AND ($6::bigint IS NULL OR position < $6) ORDER BY position DESC LIMIT $7 + 1""",
        *viewer(call.caller, request.project_id),
        request.kind,
        request.cursor,
        request.limit,
    )
    shown = {info.id: info for info in await _shown(rows, call)}
    return page_of(rows, request.limit, lambda row: shown[row["id"]])


@handlers.of(api.GET_ALERT_RULE)
async def get_alert_rule(_: Settings, request: OfRecord, call: Call) -> api.RuleInfo:
    return (await _shown([await find_rule(call, request.project_id, request.id, "viewer")], call))[0]


@handlers.of(api.UPDATE_ALERT_RULE)
async def update_alert_rule(_: Settings, request: api.RuleChange, call: Call) -> api.RuleInfo:
    rule, teller = await _checked(request, call)
    old = await find_rule(call, request.project_id, request.id, "editor", lock=True)
    if old["owner_id"] != call.caller.user_id:
        raise Forbidden(
            f"A rule runs with its owner's rights, so only {old['owner_id']} can change it. You can pause it."
        )
    if old["version"] != request.version:
        raise Conflict(f"This alert rule is no longer at version {request.version}. Read it again, then retry.")
    watched = [each.model_dump(include=_WHAT_IS_WATCHED) for each in (rule, api.Rule.model_validate(old["rule"]))]
    # A dimension's values are known by their labels, some of which are in the rule's language.
    is_other = watched[0] != watched[1] or bool(rule.dimension and request.language != old["language"])
    if is_other:
        rows = await call.db.fetch("SELECT * FROM incidents WHERE rule_id = $1 AND is_live", request.id)
        cases = [store.case_of(row) for row in rows]
        for case in cases:
            if case.is_open:
                case.end("rule_changed", teller.say("ended_rule_changed"), datetime.now(UTC))
        await store.save_cases(call.db, [(request.id, case, False) for case in cases])
    [row] = await call.db.fetch(
        """UPDATE rules SET rule = $2, language = $3, title = $4, understood = $5, version = version + 1,
               progress = CASE WHEN $6 THEN '{}' ELSE progress END, state = CASE WHEN $6 THEN 'new' ELSE state END,
               detail = CASE WHEN $6 THEN '' ELSE detail END, epoch = epoch + 1, leased_until = NULL, due_at = now()
           WHERE id = $1 RETURNING *""",
        request.id,
        rule.model_dump(mode="json"),
        request.language,
        teller.title(),
        teller.understood(),
        is_other,
    )
    call.tell(WAKE, b"")
    return _info(row)


@handlers.of(api.SWITCH_ALERT_RULE)
async def switch_alert_rule(_: Settings, request: api.Switch, call: Call) -> api.RuleInfo:
    row = await find_rule(call, request.project_id, request.id, "editor", lock=True)
    if row["enabled"] != request.enabled:
        if request.enabled and row["owner_id"] != call.caller.user_id:
            raise Forbidden(f"A rule runs with its owner's rights, so only {row['owner_id']} can resume it.")
        [row] = await call.db.fetch(f"{_SWITCH} WHERE id = $1 RETURNING *", request.id, request.enabled)
        call.tell(WAKE, b"")
    return (await _shown([row], call))[0]


async def pause_those_of(db: Executor, user_ids: list[bytes]) -> None:
    """For users who were deactivated."""
    await db.execute(f"{_SWITCH} WHERE owner_id = ANY($1) AND enabled", [each.decode() for each in user_ids], False)


@handlers.of(api.DELETE_ALERT_RULE)
async def delete_alert_rule(_: Settings, request: OfRecord, call: Call) -> Nothing:
    await find_rule(call, request.project_id, request.id)
    await call.db.execute("DELETE FROM rules WHERE id = $1", request.id)
    return Nothing()


@handlers.of(api.CHECK_ALERT_RULES)
async def check_alert_rules(_: Settings, request: api.CheckRequest, call: Call) -> api.Queued:
    if request.id:
        await find_rule(call, request.project_id, request.id)
    return api.Queued(rules=await make_due(call, scope(request.project_id, call.caller), request.id, request.kind))


async def make_due(
    call: Call, within: tuple[str, str, bool], rule_id: UUID | None, kind: str | None = None, *, owing: bool = False
) -> int:
    """With `owing`, only the rules that have an incident which may yet cause a message."""
    rows = await call.db.fetch(
        f"""UPDATE rules SET due_at = clock_timestamp() WHERE id IN (
                SELECT id FROM rules WHERE {_MANAGED} AND enabled AND ($4::uuid IS NULL OR id = $4)
                    AND ($5::text IS NULL OR rule->'condition'->>'kind' = $5)
                    AND (NOT $6 OR EXISTS (SELECT FROM incidents WHERE rule_id = rules.id AND is_live))
                ORDER BY id FOR NO KEY UPDATE
            ) RETURNING id""",
        *within,
        rule_id,
        kind,
        owing,
    )
    call.tell(WAKE, b"")
    return len(rows)
