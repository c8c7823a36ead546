"""What one user's rules need, asked of the query service as that user, each thing once."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Coroutine, Hashable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import date, datetime, time
from functools import partial
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from leadline.analysis.arrivals import WEEKS, RowCounts
from leadline.analysis.language import Say
from leadline.analysis.periods.calendar import DAY
from leadline.contracts.access import Caller
from leadline.contracts.alerts import MAX_VALUES, Rule
from leadline.contracts.calendar import LIST_CALENDAR, OfDays
from leadline.contracts.errors import DeadlineExceeded, InvalidQuery, SourceFailed
from leadline.contracts.profiles import (
    MOST_PROFILES,
    PROFILE_QUERIES,
    PROFILE_QUERY,
    READ_ROWS,
    BareResult,
    Feed,
    Profile,
    ProfileRequest,
    ProfilesRequest,
    RowsRequest,
)
from leadline.contracts.query import MAX_ROWS, DateRange, Grain, Order, Query
from leadline.contracts.results import Cell
from leadline.contracts.wire import Language
from leadline.runtime.bus import Bus
from leadline.watcher.judging import Judge
from leadline.watcher.sharing import Need, Share, alone, shared
from leadline.watcher.sheets import Sheet
from leadline.watcher.supply import Line, Supply
from leadline.watcher.timetable import Timetable, wall
from leadline.watcher.watches import Watch, query_of, require_watchable

T = TypeVar("T")
QUERIES_AT_ONCE = 2
"""Of a source's eight connections. On a small machine, more would take the processor from the judging."""
_NEARLY_ALL = 0.9
_LOOKED_AT = 182 * DAY


def _rows_that_count(result: BareResult, column: int) -> dict[Cell, int]:
    """Where a figure is nearly always filled in, a row without it has not arrived. Elsewhere a blank means none."""
    counts = [(row[0], int(row[1] or 0), int(row[column] or 0)) for row in result.rows]
    days = {str(at)[:10] for at, _, filled in counts if filled}
    rows = sum(rows for at, rows, _ in counts if str(at)[:10] in days)
    is_dense = sum(filled for *_, filled in counts) > _NEARLY_ALL * rows
    return {at: count for at, rows, filled in counts if (count := filled if is_dense else rows)}


@dataclass
class Reader:
    bus: Bus
    caller: Caller
    project_id: str
    now: datetime
    slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(QUERIES_AT_ONCE))
    queries: int = 0
    _unhurried: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(QUERIES_AT_ONCE))
    _profiles: dict[tuple[str, Language], Profile | None] = field(default_factory=dict)
    _shares: dict[Need, Share] = field(default_factory=dict)
    _read_from: dict[str, date] = field(default_factory=dict)
    _a_measure: dict[str, str | None] = field(default_factory=dict)
    _tasks: dict[Hashable, asyncio.Task[Any]] = field(default_factory=dict)
    _supplies: dict[Hashable, Supply] = field(default_factory=dict)

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    async def prepare(self, rules: Iterable[Rule], language: Language) -> None:
        """Profiles many rules in a few calls. For one that is refused, `watch` asks again and gets the reason."""
        queries = {query.model_dump_json(): query for query in (query_of(rule, cut=False) for rule in rules)}
        for start in range(0, len(queries), MOST_PROFILES):
            keys = list(queries)[start : start + MOST_PROFILES]
            request = ProfilesRequest(project_id=self.project_id, queries=[queries[k] for k in keys], language=language)
            found = await self.bus.call(PROFILE_QUERIES, request, self.caller)
            self._profiles |= {(key, language): profile for key, profile in zip(keys, found.items, strict=True)}

    async def watch(self, rule: Rule, say: Say) -> Watch:
        profile = await self._profile(query_of(rule, cut=False), say)
        require_watchable(rule, profile, say)
        return Watch(rule, await self._profile(query_of(rule), say) if rule.until_hour else profile)

    async def usual_grain(self, profile: Profile) -> Grain:
        """A day, unless the metric or its table has no value for one."""
        if profile.finest != "day" or all(feed.has_hours for feed in profile.feeds):
            return "day" if profile.finest == "hour" else profile.finest
        table, feed = Timetable("day", ZoneInfo(profile.time_zone)), profile.feeds[0]
        counts = await self._counts(feed, table, set(), self.now.date() - _LOOKED_AT)
        return "month" if counts.is_monthly else "day"

    def expect(self, needs: Sequence[Need]) -> None:
        self._shares = shared(needs)
        for need in needs:
            day = need.first.start.date() - 7 * WEEKS * DAY
            for feed in need.watch.profile.feeds:
                self._read_from[feed.time] = min(day, self._read_from.get(feed.time, day))
                self._a_measure[feed.time] = feed.measure or self._a_measure.get(feed.time)

    async def judge(self, need: Need, say: Say) -> Judge:
        """The tables come first: a series that is read later holds at least what they showed to have arrived."""
        watch, share = need.watch, self._shares[need]
        supply = await self._supply(watch)
        try:
            lines = await self._lines(need, share, say)
        except (InvalidQuery, SourceFailed, DeadlineExceeded):
            if share.pick is None and share.ask.query.metrics == alone(need).ask.query.metrics:
                raise
            # What broke it may be another rule's metric.
            lines = await self._lines(need, alone(need), say)
        return Judge(watch, supply, lines, need.first, need.last)

    async def _once(self, key: Hashable, make: Callable[[], Coroutine[Any, Any, T]]) -> T:
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(make())
        task: asyncio.Task[T] = self._tasks[key]
        return await task

    async def _profile(self, query: Query, say: Say) -> Profile:
        async def ask() -> Profile:
            request = ProfileRequest(project_id=self.project_id, query=query, language=say.language)
            async with self.slots:
                return await self.bus.call(PROFILE_QUERY, request, self.caller)

        key = (query.model_dump_json(), say.language)
        return self._profiles.get(key) or await self._once(key, ask)

    async def _query(self, query: Query, first: date, last: date, say: Say | None = None) -> BareResult:
        """`say` is given for a rule's series, and not for a look at a table."""
        request = RowsRequest(
            project_id=self.project_id,
            query=query.model_copy(update={"period": DateRange(start=first, end=last)}),
            now=self.now,
            with_reach=say is None,
            language=say.language if say else "en",
        )
        async with self.slots:
            self.queries += 1
            return await self.bus.call(READ_ROWS, request, self.caller)

    async def _whole(
        self, query: Query, first: date, last: date, table: Timetable, say: Say | None = None
    ) -> BareResult:
        """A result that reaches the row limit is never used: its two halves are asked for instead."""
        result = await self._query(query, first, last, say)
        if len(result.rows) < MAX_ROWS and not result.truncated:
            return result
        middle = datetime.combine(first + (last - first) // 2 + DAY, time())
        cut = table.clock.floor(middle, query.grain or "day").date()
        if say and (
            not first < cut <= last or len({tuple(row[1 : -len(query.metrics)]) for row in result.rows}) > MAX_VALUES
        ):
            raise InvalidQuery(say("too_many_values", limit=MAX_VALUES))
        result = await self._whole(query, first, cut - DAY, table, say)
        rest = await self._whole(query, cut, last, table, say)
        if say and rest.columns != result.columns:
            raise InvalidQuery(say("new_currency"))
        result.rows += rest.rows
        return result

    async def _supply(self, watch: Watch) -> Supply:
        table, feeds = watch.timetable, watch.profile.feeds
        holidays = await self._once("holidays", lambda: self._holidays(table))
        counts = [
            await self._once((feed.time, feed.label, feed.measure), partial(self._counts, feed, table, holidays))
            for feed in feeds
        ]
        return self._supplies.setdefault(
            (table, *feeds), Supply(watch, dict(zip(feeds, counts, strict=True)), holidays)
        )

    async def _holidays(self, table: Timetable) -> set[date]:
        first, last = min(self._read_from.values()), table.instant(self.now).date()
        calendar = await self.bus.call(
            LIST_CALENDAR, OfDays(project_id=self.project_id, start=first, end=last), self.caller
        )
        spans = (
            (max(entry.start, first), min(entry.end, last)) for entry in calendar.entries if entry.kind == "holiday"
        )
        return {start + DAY * n for start, end in spans for n in range((end - start).days + 1)}

    async def _counts(self, feed: Feed, table: Timetable, holidays: set[date], first: date | None = None) -> RowCounts:
        first, now = first or self._read_from[feed.time], wall(table.instant(self.now))
        # Every count of a measure counts the rows too, so a feed without one borrows another's.
        try:
            result = await self._counted(feed, feed.measure or self._a_measure.get(feed.time), table, first)
        except (InvalidQuery, SourceFailed):
            result = await self._counted(feed, feed.measure, table, first)
        found = _rows_that_count(result, -1 if feed.measure else 1)
        hours = defaultdict[date, list[int]](lambda: [0] * 24)
        starts = [datetime.fromisoformat(str(at)) for at in found]
        for start, rows in zip(starts, found.values(), strict=True):
            hours[start.date()][start.hour] += rows
        last_row = wall(max(starts)) if starts else None
        if last_row and feed.has_hours and last_row < now.replace(minute=0, second=0, microsecond=0):
            newest = Query(
                rows_of=feed.table, dimensions=[feed.time], time=feed.time, order=[Order(by="time")], limit=1
            )
            for [moment] in (await self._query(newest, last_row.date(), last_row.date())).rows:
                # A row that has come since the count is not in it.
                exact = wall(table.instant(datetime.fromisoformat(str(moment))))
                last_row = min(max(last_row, exact), last_row.replace(minute=59, second=59))
        return RowCounts(feed.label, dict(hours), first, result.data_from, last_row, now, holidays)

    async def _counted(self, feed: Feed, measure: str | None, table: Timetable, first: date) -> BareResult:
        metrics = [f"count({name})" for name in (feed.table, measure) if name]
        query = Query(metrics=metrics, time=feed.time, grain="hour" if feed.has_hours else "day", limit=MAX_ROWS)
        last = table.instant(self.now).date()
        return await self._once((feed.time, measure, first), partial(self._whole, query, first, last, table))

    async def _lines(self, need: Need, share: Share, say: Say) -> dict[str, Line]:
        ask, table = share.ask, need.watch.timetable

        async def fetch() -> Sheet:
            # The detector's series go first, so that it works while the database reads the rest.
            async with nullcontext() if ask.feeds_detector else self._unhurried:
                result = await self._whole(ask.query, ask.first_day, ask.last_day, table, say)
            return Sheet.of(result, ask, table, say)

        async def read() -> dict[str, Line]:
            return (await self._once(ask, fetch)).lines(need, share.pick, say)

        metric = need.watch.profile.query.metrics[0]
        return await self._once((ask, share.pick, metric, table, need.first, need.last, say.language), read)
