"""Which earlier rows a new file's days cover: those of its own series, so `north.csv` leaves `south.csv` alone."""

from dataclasses import dataclass, field
from datetime import date
from typing import Self

from leadline.contracts.files import LoadedPart
from leadline.query.files.origins import series_of
from leadline.query.files.tables import PART, STAGED, Rows, quoted

_ANY_SERIES = 0


@dataclass
class Days:
    rows: Rows
    column: str
    is_year: bool
    series: dict[int, int]
    """By part."""
    untimed: list[int]
    """The parts that have dates and no times of day."""
    are_stamped: bool = False
    """Whether each stored part is of one moment."""
    has_siblings: bool = False
    """Whether the stored rows are of several series, or the new ones are said to be of their own."""
    side_by_side: set[int] = field(default_factory=set)
    """The series that share a stored day with another, and so are known to hold different rows."""
    may_meet: bool = False
    """Whether a new part has a day in common with another part, or rows with no day."""

    @classmethod
    async def read(cls, rows: Rows, column: str, is_year: bool, are_separate: bool) -> Self:
        self = cls(rows, column, is_year, {}, [])
        time, day = self._time("old"), self.day("old")
        found = await rows.files.fetch(
            f"""SELECT array_agg(part), bool_and(at_once), array_agg(part) FILTER (WHERE has_times), day FROM (
                    SELECT {PART} AS part, {day} AS day, bool_or({time} <> {day}) AS has_times,
                           {PART} >= {rows.first}
                           OR min(min({time})) OVER own = max(max({time})) OVER own AS at_once
                    FROM {rows.all([column])} old GROUP BY 1, 2 WINDOW own AS (PARTITION BY {PART})) days
                GROUP BY day"""
        )
        parts, present = rows.parts, {n for row in found for n in row[0]}
        stored = {n for n in present if n < rows.first}
        together = {frozenset(stored & {*numbers}) for numbers in (*(row[0] for row in found), *rows.earlier)}
        names = series_of(parts, [*together, rows.new])
        self.has_siblings = are_separate or any(len({names[n] for n in numbers}) > 1 for numbers in together)
        ids, new_names = {name: at for at, name in enumerate(names.values(), 1)}, {names[n] for n in rows.new}
        self.series = {n: ids[names[n]] if self.has_siblings or names[n] in new_names else _ANY_SERIES for n in parts}
        self.series = {n: series for n, series in self.series.items() if n in present}
        daily = ({self.series[n] for n in row[0] if n < rows.first} for row in found)
        self.side_by_side = {series for own in daily if len(own) > 1 for series in own}
        self.untimed = sorted(present - {n for row in found for n in row[2] or ()})
        self.are_stamped = all(row[1] is not False for row in found)
        self.may_meet = any(len(row[0]) > 1 and max(row[0]) >= rows.first for row in found)
        return self

    def _time(self, table: str) -> str:
        value = f"{table}.{quoted(self.column)}"
        return f"make_date({value}::int, 1, 1)" if self.is_year else value

    def day(self, table: str) -> str:
        return f"{self._time(table)}::date"

    def _series(self, table: str) -> str:
        listed = ",".join(str(self.series.get(n, -1)) for n in range(1, max(self.series, default=0) + 1))
        return f"('{{{listed}}}'::int[])[{table}.{PART}]"

    def _spans(self) -> str:
        """Each day of each new part, with the part's first and last time."""
        time, day = self._time("new"), self.day("new")
        return f"""(SELECT {PART} AS part, {day} AS day, unnest(ARRAY[{self._series("new")}, {_ANY_SERIES}]) AS series,
                           min(min({time})) OVER own AS first, max(max({time})) OVER own AS last
                    FROM {STAGED} new GROUP BY {PART}, 2 WINDOW own AS (PARTITION BY {PART})) new"""

    def _is_spanned(self, whole: bool) -> str:
        untimed = f"ANY(ARRAY{self.untimed}::int[])"
        within = f"{self._time('old')} BETWEEN new.first AND new.last OR new.part = {untimed} OR old.{PART} = {untimed}"
        return f"new.day = {self.day('old')} AND new.part > old.{PART} AND ({'true' if whole else within})"

    def covered(self, whole: bool) -> str:
        """Of the row `old`. Unless days are `whole`, a file covers nothing before its first time or after its last."""
        is_own = f"new.series = {self._series('old')}"
        return f"EXISTS (SELECT FROM {self._spans()} WHERE {self._is_spanned(whole)} AND {is_own})"

    def followed(self) -> str:
        """Whether a new part is a later one of the series of the row `old`."""
        latest = {series: n for n, series in sorted(self.series.items()) if n >= self.rows.first}
        latest[_ANY_SERIES] = max(self.rows.new)
        return f"old.{PART} = ANY(ARRAY{[n for n, series in self.series.items() if n < latest.get(series, 0)]}::int[])"

    def met(self) -> str:
        """Whether the row `old` is of a day that a new part shares with another. No day counts as one."""
        day = f"coalesce({self.day('old')}, 'infinity')"
        return f"""{day} IN (SELECT {day} FROM {self.rows.all([self.column])} old GROUP BY 1
                             HAVING min({PART}) < max({PART}) AND max({PART}) >= {self.rows.first})"""

    def apart(self) -> str:
        """Whether the rows `old` and `new` may well have the same id and be two."""
        tests = [f"{self.day('old')} <> {self.day('new')}"] if self.are_stamped else []
        tests += [f"{self._series('old')} <> {self._series('new')}"] if self.has_siblings else []
        return f"({' OR '.join(tests) or 'false'})"

    async def shared(self) -> list[date]:
        if not self.may_meet:
            return []
        rows = f"{self.rows.all([self.column])} old WHERE {self.covered(whole=False)}"
        return [
            row[0] for row in await self.rows.files.fetch(f"SELECT DISTINCT {self.day('old')} FROM {rows} ORDER BY 1")
        ]

    async def beyond_ends(self) -> int:
        """How many rows are of a file's first or last day, and outside its times."""
        rows = f"{self.rows.all([self.column])} old WHERE {self.covered(True)} AND NOT {self.covered(False)}"
        return await self.rows.count(rows) if self.may_meet else 0

    async def strangers(self) -> list[LoadedPart]:
        """Two parts whose series meet on a day for the first time. They may be two regions, or two editions."""
        if not self.may_meet or self.side_by_side.issuperset(self.series.values()) or len({*self.series.values()}) < 2:
            return []
        old, known = self._series("old"), f"ARRAY{sorted(self.side_by_side)}::int[]"
        pair = await self.rows.files.fetchrow(
            f"""SELECT old.{PART}, new.part FROM {self.rows.all([self.column])} old, {self._spans()}
                WHERE {self._is_spanned(whole=False)} AND {_ANY_SERIES} NOT IN (new.series, {old})
                  AND new.series <> {old} AND NOT ARRAY[new.series, {old}] <@ {known} LIMIT 1"""
        )
        return [self.rows.parts[number] for number in pair or ()]
