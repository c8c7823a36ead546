"""The four tools that come with scenarios."""

import re
from contextlib import suppress
from datetime import timedelta
from zoneinfo import ZoneInfo

from dateutil.rrule import DAILY, rrule
from pydantic import JsonValue

from leadline.analysis.periods.calendar import local_now
from leadline.analysis.tokens import normalise
from leadline.contracts import casework as api
from leadline.contracts.core import Calculated, Calculation
from leadline.contracts.data import QUERY_DATA, QueryRequest
from leadline.contracts.errors import NotFound
from leadline.contracts.query import Query
from leadline.contracts.results import QueryResult
from leadline.runtime.handlers import Call, Handlers
from leadline.supervisor import core
from leadline.supervisor.handlers import Supervisor

handlers = Handlers[Supervisor]()

_WORKING_DAYS = {"high": 1, "medium": 3, "low": 10}
_BLANK = frozenset({"", "n/a", "null", "none", "unknown", "tbd", "无", "未知", "待定", "未填写"})


@handlers.of(api.CALCULATE_RATE)
async def calculate_rate(supervisor: Supervisor, request: api.RateRequest, call: Call) -> Calculated:
    return await core.calculate(supervisor, Calculation(expression=request.expression, format="percent"), call)


@handlers.of(api.QUERY_RECORDS)
async def query_records(_: Supervisor, request: api.RecordsRequest, call: Call) -> QueryResult:
    def of_the_table(name: str) -> str:
        return name if "." in name else f"{request.table}.{name}"

    query = Query(
        rows_of=None if request.metrics else request.table,
        metrics=request.metrics,
        dimensions=list(map(of_the_table, request.columns)),
        filters=[each.model_copy(update={"field": of_the_table(each.field)}) for each in request.filters],
        period=request.period,
        limit=request.limit,
    )
    asked = QueryRequest(
        project_id=request.project_id, query=query, now=request.now, language=request.language, use_model=False
    )
    return await call.ask(QUERY_DATA, asked)


@handlers.of(api.CHECK_FIELDS)
async def check_fields(_: Supervisor, request: api.FieldsRequest, call: Call) -> api.FieldCheck:
    filled = {_folded(name) for name, value in request.record.items() if not _is_blank(value)}
    required = list(dict.fromkeys(request.required))
    missing = [name for name in required if _folded(name) not in filled]
    return api.FieldCheck(complete=not missing, missing=missing, present=[n for n in required if n not in missing])


def _folded(text: str) -> str:
    return re.sub(r"[\s_-]+", " ", normalise(text).casefold()).strip()


def _is_blank(value: JsonValue) -> bool:
    """Zero and false are answers."""
    return _folded(value) in _BLANK if isinstance(value, str) else value in (None, [], {})


@handlers.of(api.GENERATE_ACTIONS)
async def generate_actions(supervisor: Supervisor, request: api.TasksRequest, call: Call) -> api.ActionItems:
    today = local_now(request.now, ZoneInfo("UTC")).date()
    # A project with no data has no time zone.
    with suppress(NotFound):
        today = (await core.get_current_time(supervisor, request, call)).now.date()
    tasks: dict[str, api.Task] = {}
    for task in sorted(request.tasks, key=lambda each: _WORKING_DAYS[each.priority]):
        tasks.setdefault(_folded(f"{task.owner} {task.task}"), task)
    days = rrule(DAILY, today + timedelta(days=1), byweekday=range(5))
    return api.ActionItems(
        actions=[
            api.ActionItem(**dict(each), due=days[_WORKING_DAYS[each.priority] - 1].date()) for each in tasks.values()
        ]
    )
