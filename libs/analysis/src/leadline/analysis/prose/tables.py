"""A query result, indexed so that a sentence's names lead to its cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from decimal import Decimal, InvalidOperation
from functools import cached_property
from zoneinfo import ZoneInfo

from leadline.analysis.periods.calendar import local_now
from leadline.analysis.prose.patterns import Days, Moment
from leadline.analysis.prose.vocabulary import CUES, Words, is_within, listed
from leadline.analysis.tokens import words_of
from leadline.contracts.query import DateRange
from leadline.contracts.results import Cell, QueryResult

Rows = Sequence[int]

_COMPARED = re.compile(r"(.+?) (in period \d+|change rate|change)")
_BRACKETED = re.compile(r"\s*[(（][^()（）]*[)）]$")
_SQL_LIMIT = re.compile(r"\b(?:limit|fetch\s+(?:first|next))\s+(\d{1,9})|\boffset\s+[1-9]", re.I)
_SQL_VALUES = re.compile(r"(<>|!=|\bnot\s+in\b|(?<![<>])=|\bin\b|\bi?like\b)[\s(]*((?:'[^'\n]{1,60}'[\s,]*)+)", re.I)
_ISO = re.compile(r"\d{4}-\d\d(-\d\d([T ]\d\d:\d\d.*)?)?")
_CURRENCY, _NO_LABEL = map(listed, ("currency_column", "no_label"))
_MAX_LABEL = 120
SEGMENT = re.compile(r" = ([^\s,;()，；（）。、]+?(?: [A-Z0-9][\w-]*)*)(?=[\s,;()，；（）。、]|\.(?: |$)|$)")
"""An analysis writes a segment as `platform = iOS`, and then goes on in lower case or with a sign."""


@dataclass
class Metric:
    """One measure, with the columns that a comparison gives it."""

    label: str
    name: str
    periods: list[int] = field(default_factory=list)
    """Its column for each period, the one asked about first."""
    change: int | None = None
    rate: int | None = None
    is_delta: bool = False
    """Written SQL has no comparisons, but may have a column named as a change."""

    @property
    def columns(self) -> list[int]:
        return [at for at in (*self.periods, self.change, self.rate) if at is not None]


def to_number(cell: Cell) -> Decimal | None:
    if cell is None or isinstance(cell, bool):
        return None
    try:
        number = Decimal(str(cell))
    except InvalidOperation:
        return None
    return number if number.is_finite() and abs(number.adjusted()) < 300 else None


def slug(name: str) -> str:
    return re.sub(r"\W+", "_", name.lower()).strip("_")


class Table:
    def __init__(self, name: str, result: QueryResult, now: datetime | None = None) -> None:
        self.today = local_now(now, ZoneInfo(result.understood.time_zone)).date()
        self.name = name
        self.result = result
        self.info = result.column_info
        self.rows = range(len(result.rows))
        self.siblings: list[Table] = []
        """The other results that ask the same of another period."""
        self._numbers: dict[int, list[Decimal | None]] = {}

    @cached_property
    def keys(self) -> list[str]:
        """Each column's name in a reference."""
        keys: list[str] = []
        for at, name in enumerate(self.result.columns):
            key = slug(name)
            is_usable = key and len(key) <= 48 and key not in keys and key != "rows"
            keys.append(key if is_usable else f"{key[:24]}_col{at + 1}".lstrip("_"))
        return keys

    @cached_property
    def groups(self) -> list[int]:
        return [at for at, column in enumerate(self.info) if column.role != "metric"]

    @cached_property
    def metrics(self) -> list[Metric]:
        query, found = self.result.query, dict[str, Metric]()
        is_compared = bool(query and query.compare)
        for at, (name, column) in enumerate(zip(self.result.columns, self.info, strict=True)):
            if column.role != "metric":
                continue
            part = _COMPARED.fullmatch(name) if is_compared else None
            if part and (metric := found.get(part[1])):
                if not column.is_change:
                    metric.periods.append(at)
                elif part[2] == "change":
                    metric.change = at
                else:
                    metric.rate = at
                continue
            label = _BRACKETED.sub("", column.label) if is_compared else column.label
            is_delta = column.is_change or (query is None and _names_a_change(name))
            found[name if name not in found else f"{name} {at}"] = Metric(label, name, [at], is_delta=is_delta)
        return self._of_an_analysis(found) if self.result.findings else list(found.values())

    def _of_an_analysis(self, found: dict[str, Metric]) -> list[Metric]:
        """Its columns `current` and `baseline` are one metric in two periods. The others are parts of its change."""
        query, own = self.result.query, self.result.understood.metrics
        if not (own and {"current", "baseline"} <= set(found)):
            return list(found.values())
        name = query.metrics[0] if query and query.metrics else own[0].label
        whole = Metric(own[0].label, name, found.pop("current").periods + found.pop("baseline").periods)
        if "contribution" in found and "mix_effect" not in found:
            whole.change = found.pop("contribution").periods[0]
        return [whole, *(replace(part, name=f"{name} {part.name}") for part in found.values())]

    def metric_at(self, column: int) -> Metric | None:
        return next((metric for metric in self.metrics if column in metric.columns), None)

    @cached_property
    def periods(self) -> list[Days | None]:
        understood = self.result.understood
        return [self._days(period) for period in (understood.period, *understood.compared_with)]

    def _days(self, period: DateRange | None) -> Days | None:
        start = (period and period.start) or self.result.data_from
        end = (period and period.end) or self.result.data_through
        return (start, end) if start and end else None

    @cached_property
    def only_period(self) -> Days | None:
        """Of a typed query that shows no course over time."""
        is_still = self.result.query and self.time is None and not any(metric.is_delta for metric in self.metrics)
        return self.periods[0] if is_still and len(self.periods) == 1 else None

    def is_a_sibling_of(self, other: "Table") -> bool:
        """Their periods are apart, and as alike in length as two months."""
        if not (self.only_period and other.only_period and self._subject == other._subject):
            return False
        first, second = sorted((self.only_period, other.only_period))
        shorter, longer = sorted((self.days_covered, other.days_covered))
        return first[1] < second[0] and longer - shorter <= min(longer // 10, 3)

    @property
    def _subject(self) -> object:
        result, query = self.result, self.result.query
        return query and (result.columns, result.from_attachments, query.filters, query.related, query.time)

    @cached_property
    def later(self) -> int:
        """Which of two compared periods is the later."""
        main, other = [*self.periods, None][:2]
        return int(bool(main and other and other[0] > main[0]))

    @cached_property
    def time(self) -> int | None:
        for at in self.groups:
            cells = [row[at] for row in self.result.rows if row[at] is not None]
            if self.info[at].role == "time" or (self.result.query is None and cells and all(map(_to_time, cells))):
                return at
        return None

    @cached_property
    def times(self) -> list[datetime | None]:
        return [None if self.time is None else _to_time(row[self.time]) for row in self.result.rows]

    @cached_property
    def calendar(self) -> list[datetime]:
        return sorted(set(filter(None, self.times)))

    @cached_property
    def grain(self) -> str | None:
        """Written SQL does not say, and its dates do."""
        if self.time is None or self.info[self.time].grain:
            return None if self.time is None else self.info[self.time].grain
        times = self.calendar
        if any(time.day != 1 or time.hour for time in times):
            return "hour" if any(time.hour for time in times) else "day"
        return "year" if all(time.month == 1 for time in times) else "month"

    @cached_property
    def labels(self) -> dict[Words, dict[int, list[int]]]:
        """The words of each label, then the columns that have it, then the rows."""
        labels: dict[Words, dict[int, list[int]]] = {}
        for at in self.groups:
            rows: dict[str, list[int]] = {}
            for number, row in enumerate(self.result.rows if at != self.time else ()):
                for text in _NO_LABEL if row[at] is None else () if isinstance(row[at], bool) else [str(row[at])]:
                    for name in dict.fromkeys([text, *(SEGMENT.findall(text) if self.result.findings else ())]):
                        rows.setdefault(name, []).append(number)
            for text, numbers in rows.items():
                if len(text) <= _MAX_LABEL:
                    labels.setdefault(tuple(words_of(text)), {}).setdefault(at, []).extend(numbers)
        return labels

    @cached_property
    def folded(self) -> str:
        """All its words, in which to look for an id."""
        cells = {str(row[at]) for row in self.result.rows for at in self.groups}
        return "\n".join([*cells, *self.result.columns, *(c.label for c in self.info), self.result.sql]).lower()

    @cached_property
    def _dates(self) -> list[Days]:
        result = self.result
        days: set[date | None] = {
            _to_time(row[at]) for at in range(len(self.info)) for row in result.rows if isinstance(row[at], str)
        }
        days |= {result.data_from, result.data_through, result.as_of.date(), *self.times}
        if result.query is None:
            days |= {_to_time(day) for day in re.findall(r"\d{4}-\d\d-\d\d", result.sql)}
        singles = [date(day.year, day.month, day.day) for day in days if day]
        return [*filter(None, self.periods), *((day, day) for day in singles)]

    @cached_property
    def days_covered(self) -> int:
        days = [*(day for period in filter(None, self.periods) for day in period), *(t.date() for t in self.calendar)]
        last_bucket = {"week": 7, "month": 31, "quarter": 92, "year": 366}.get(self.grain or "", 1)
        return (max(days) - min(days)).days + (1 if any(self.periods) else last_bucket) if days else 0

    def has_moment(self, moment: Moment) -> bool:
        return any(moment.occurs_in(days) for days in self._dates)

    @cached_property
    def fixed(self) -> list[str]:
        """The values that a filter holds every row to."""
        return self._filtered("in")

    @cached_property
    def excluded(self) -> list[str]:
        return self._filtered("not_in")

    def _filtered(self, op: str) -> list[str]:
        if query := self.result.query:
            return [value for each in query.filters if each.op == op for value in each.values if isinstance(value, str)]
        found = _SQL_VALUES.findall(self.result.sql)
        lists = [values for sign, values in found if (sign[0] in "<!nN") == (op == "not_in")]
        return [value.strip("%") for values in lists for value in re.findall("'([^']+)'", values)]

    def implies(self, label: Words) -> bool:
        """Whether a label is part of what its metrics are, as "paid" may be of revenue."""
        query, understood = self.result.query, self.result.understood
        texts = [*(metric.label for metric in self.metrics), *(metric.definition for metric in understood.metrics)]
        texts += [str(v) for other in (query.related if query else ()) for each in other.filters for v in each.values]
        return any(is_within(label, tuple(words_of(text.replace("_", " ")))) for text in texts)

    @cached_property
    def is_cut(self) -> bool:
        """Whether a cap or a limit may have left rows out."""
        result = self.result
        if result.query is not None:
            return result.truncated or bool(result.query.limit and result.row_count >= result.query.limit)
        return result.truncated or any(int(limit or 0) <= result.row_count for limit in _SQL_LIMIT.findall(result.sql))

    @property
    def is_whole(self) -> bool:
        """Whether its rows together are everything that was asked about."""
        query = self.result.query
        return not (self.is_cut or self.result.failed_projects or (query and query.having))

    @property
    def count(self) -> int | None:
        """How many rows there are in all, unless a limit hides that."""
        result = self.result
        if result.truncated:
            is_limited = result.query.limit if result.query else _SQL_LIMIT.search(result.sql)
            return None if is_limited else result.total_rows
        return None if self.is_cut else result.total_rows

    def is_ranked(self, column: int, descending: bool) -> bool:
        """Whether the rows at hand are sure to include the highest, or the lowest, of a column."""
        if not self.is_cut:
            return True
        if query := self.result.query:
            first = query.order[0] if query.order else None
            name = self.result.columns[column]
            return bool(first and first.descending == descending and name in (first.by, f"share({first.by})"))
        values = [value for value in self.numbers(column) if value is not None]
        return "order by" in self.result.sql.lower() and values == sorted(values, reverse=descending)

    def numbers(self, column: int) -> list[Decimal | None]:
        if column not in self._numbers:
            self._numbers[column] = [to_number(row[column]) for row in self.result.rows]
        return self._numbers[column]

    def values(self, column: int, rows: Rows) -> list[Decimal]:
        numbers = self.numbers(column)
        return [value for row in rows if (value := numbers[row]) is not None]

    def adds_up(self, column: int) -> bool:
        return column in self._additive

    @cached_property
    def _additive(self) -> set[int]:
        """`adds_up` speaks of separate data. Balances, running totals and currencies still have no sum over rows."""
        has_currencies = any(word in self.result.columns[at].lower() for at in self.groups for word in _CURRENCY)
        return {
            at
            for at, column in enumerate(self.info)
            if column.adds_up and not (column.carries_over or (has_currencies and column.format == "money"))
        } | {at for at, name in enumerate(self.result.columns) if len(self.groups) == 1 and self._is_a_share(name)}

    def _is_a_share(self, name: str) -> bool:
        """Of a whole that the rows split, which those of a distinct count do not."""
        of = re.fullmatch(r"share\((.+)\)", name) if self.result.query else None
        return bool(of and of[1] in self.result.columns and self.info[self.result.columns.index(of[1])].adds_up)

    def level(self, column: int, rows: Rows) -> Decimal | None:
        """The value of some rows together: one row's own, or a sum where there is one."""
        if len(rows) == 1:
            return self.numbers(column)[rows[0]]
        values = self.values(column, rows) if self.adds_up(column) else []
        return sum(values, Decimal(0)) if values else None

    def total(self, column: int) -> Decimal | None:
        return self.level(column, self.rows) if self.is_whole and self.adds_up(column) else None


def _names_a_change(name: str) -> bool:
    words = tuple(words_of(name))
    return any(CUES.longest(words, at)[1] & {"change", "up"} for at in range(len(words)))


def _to_time(cell: Cell) -> datetime | None:
    if isinstance(cell, int) and 1900 <= cell < 2100:
        return datetime(cell, 1, 1)
    if not (isinstance(cell, str) and (match := _ISO.fullmatch(cell))):
        return None
    try:
        moment = datetime.fromisoformat(cell if match[1] else f"{cell}-01")
    except ValueError:
        return None
    return moment.replace(tzinfo=None)
