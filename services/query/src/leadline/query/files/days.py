"""Which earlier rows a new file's days cover: those of its own series, so `north.csv` leaves `south.csv` alone."""

from dataclasses import dataclass
from datetime import date
from typing import Self

from leadline.query.files.origins import Source, series_of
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
    """Whether the stored rows are of several series."""
    may_meet: bool = False
    """Whether a new part has a day in common with another part, or rows with no day."""

    @classmethod
    async def read(cls, rows: Rows, column: str, is_year: bool) -> Self:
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
        parts = {n: part for load in (*rows.earlier, rows.new) for n, part in load.items()}
        present = {n for row in found for n in row[0]}
        stored = {n for n in present if n < rows.first}
        together = {frozenset(stored & {*numbers}) for numbers in (*(row[0] for row in found), *rows.earlier)}
        names = series_of(parts, [*together, rows.new])
        self.has_siblings = any(len({names[n] for n in numbers}) > 1 for numbers in together)
        ids, new_names = {name: at for at, name in enumerate(names.values(), 1)}, {names[n] for n in rows.new}
        self.series = {n: ids[names[n]] if self.has_siblings or names[n] in new_names else _ANY_SERIES for n in parts}
        self.series = {n: series for n, series in self.series.items() if n in present}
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

    def covered(self, whole: bool) -> str:
        """Of the row `old`. Unless days are `whole`, a file covers nothing before its first time or after its last."""
        time, day = self._time("new"), self.day("new")
        spans = f"""SELECT {PART} AS part, {day} AS day, unnest(ARRAY[{self._series("new")}, {_ANY_SERIES}]) AS series,
                           min(min({time})) OVER own AS first, max(max({time})) OVER own AS last
                    FROM {STAGED} new GROUP BY {PART}, 2 WINDOW own AS (PARTITION BY {PART})"""
        untimed = f"ANY(ARRAY{self.untimed}::int[])"
        within = f"{self._time('old')} BETWEEN new.first AND new.last OR new.part = {untimed} OR old.{PART} = {untimed}"
        return f"""EXISTS (SELECT FROM ({spans}) new WHERE new.day = {self.day("old")} AND new.part > old.{PART}
                           AND new.series = {self._series("old")} AND ({"true" if whole else within}))"""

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

    async def stranger(self) -> Source | None:
        """A new file with stored days, and a name that is none of the table's series. It may be any of them."""
        known = {series for n, series in self.series.items() if n < self.rows.first}
        unknown = [n for n, series in self.series.items() if series not in known]
        if not (self.has_siblings and self.may_meet and unknown):
            return None
        number = await self.rows.files.fetchval(
            f"""SELECT min({PART}) FROM {STAGED} new WHERE {PART} = ANY($1)
                AND {self.day("new")} IN (SELECT {self.day("old")} FROM {self.rows.stored} old)""",
            unknown,
        )
        return self.rows.new.get(number)
