"""From the labels and dates that a claim is about to the rows and the period that they name."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from leadline.analysis.prose.clauses import Sentence
from leadline.analysis.prose.filters import is_left_out, is_overstated
from leadline.analysis.prose.marks import Mark
from leadline.analysis.prose.patterns import When
from leadline.analysis.prose.references import Cited
from leadline.analysis.prose.relative import DAYS_IN, is_back, is_recent, looks_back, place_of
from leadline.analysis.prose.tables import Metric, Table
from leadline.analysis.tokens import words_of

TIME, ELSEWHERE = -1, -2
"""Axes beside a table's own columns: its dates, and the labels that it does not have."""

Named = dict[int, list[Mark]]


@dataclass(frozen=True)
class Scope:
    table: Table
    named: Named
    rows: list[int]
    period: int | None = None
    """Which of the compared periods, if a date said."""
    is_listed: bool = False
    """Whether the sentence itself picks the rows, so that it does not matter that the table is cut."""

    def level(self, metric: Metric, period: int = 0) -> Decimal | None:
        return self.value(metric.periods[period]) if period < len(metric.periods) else None

    def value(self, column: int | None) -> Decimal | None:
        is_one = len(self.rows) == 1 and bool(self.named or len(self.table.rows) == 1)
        is_known = self.table.is_whole or self.is_listed or is_one
        return self.table.level(column, self.rows) if column is not None and self.rows and is_known else None

    @property
    def is_labelled(self) -> bool:
        return bool(set(self.named) - {TIME})

    def holds(self, cited: Cited) -> bool:
        table = self.table
        if cited.row is not None:
            return cited.row in self.rows
        if not cited.labels:
            return len(self.rows) == len(table.rows)
        is_a_project = set(self.named) - {TIME, *(at for at, _ in cited.labels)}
        rows = (table.result.rows[row] for row in self.rows)
        return not is_a_project and any(all(row[at] == cell for at, cell in cited.labels) for row in rows)

    def with_rows(self, rows: list[int]) -> "Scope":
        return replace(self, rows=rows, is_listed=self.is_listed or len(rows) == 1)

    def by(self, axis: int) -> list["Scope"]:
        """One for each label of a column, or for each time in order."""
        table, parts = self.table, dict[object, list[int]]()
        cells = table.times if axis == TIME else [row[axis] for row in table.result.rows]
        for row in self.rows:
            parts.setdefault(cells[row], []).append(row)
        keys = [time for time in table.calendar if time in parts] if axis == TIME else list(parts)
        return [Scope(table, self.named, parts[key], self.period, len(parts[key]) == 1) for key in keys]

    def steps(self, metric: Metric) -> list[Decimal]:
        """The change from each time to the next."""
        levels = [time.level(metric) for time in self.by(TIME)] if self.table.time is not None else []
        return [after - before for before, after in pairwise(levels) if before is not None and after is not None]

    def without(self, axis: int) -> "Scope | None":
        return locate(self.table, _dropping(self.named, axis))

    def instead(self, axis: int, marks: list[Mark]) -> "Scope | None":
        """Another time may be in another result: an earlier one, unless this one's time is named."""
        siblings = [] if axis != TIME else self.table.siblings if TIME in self.named else self._earlier_tables
        return next(filter(None, (locate(t, self.named | {axis: marks}) for t in (self.table, *siblings))), None)

    @property
    def _earlier_tables(self) -> list[Table]:
        """The latest first."""
        earlier = (other for other in self.table.siblings if other.periods < self.table.periods)
        return sorted(earlier, key=lambda other: other.periods, reverse=True)

    def before(self, shifts: list[int]) -> "Scope | None":
        """The same rows in the result for the period before, or for the one that so many days lead back to."""
        tables = (other for other in self._earlier_tables if all(is_back(other, self.table, days) for days in shifts))
        return locate(table, _dropping(self.named, TIME)) if (table := next(tables, None)) else None


def axes_of(table: Table, marks: list[Mark]) -> Named:
    axes: Named = {}
    fixed = {tuple(words_of(value)) for value in table.fixed}
    for mark in marks:
        if mark.when:
            axes.setdefault(TIME, []).append(mark)
        elif mark.has("label") and (mark.label in table.labels or mark.label not in fixed or len(fixed) > 1):
            axis = next(iter(table.labels.get(mark.label, ())), ELSEWHERE)
            if axis != ELSEWHERE or not (_is_all_of_a_filter(table, mark, marks) or _is_implied(table, mark)):
                axes.setdefault(axis, []).append(mark)
    return axes


def _is_implied(table: Table, mark: Mark) -> bool:
    is_filtered = any(mark.label == tuple(words_of(value)) for value in (*table.fixed, *table.excluded))
    return not is_filtered and table.implies(mark.label)


def _is_all_of_a_filter(table: Table, mark: Mark, marks: list[Mark]) -> bool:
    """The revenue of the US and Canada is not that of the US."""
    said = {other.label for other in marks}
    if (query := table.result.query) is None:
        return mark.label in {tuple(words_of(value)) for value in table.fixed}
    lists = ({tuple(words_of(str(value))) for value in each.values} for each in query.filters if each.op == "in")
    return any(mark.label in values and values <= said for values in lists)


def locate(table: Table, named: Named) -> Scope | None:
    """None if the table does not have what is named."""
    if ELSEWHERE in named:
        return None
    rows, period = set(table.rows), None
    for axis, marks in named.items():
        if axis != TIME:
            rows &= {row for mark in marks for row in table.labels[mark.label][axis]}
            continue
        whens = [mark.when for mark in marks if mark.when]
        if any(when.length and not is_recent(table, when) for when in whens):
            return None
        if timed := {row for when in whens for row in _rows_at(table, when)}:
            rows &= timed
        elif periods := sorted({at for when in whens for at in _periods_at(table, when)}):
            period = periods[0] if len(periods) == 1 else None
        elif not _is_undated(table, whens[0]):
            return None
    is_listed = all(at in named or (at == table.time and TIME in named) for at in table.groups)
    return Scope(table, named, sorted(rows), period, is_listed) if rows else None


def _is_undated(table: Table, when: When) -> bool:
    """Whether a date leaves the table as it is: one that spans a comparison, or that only SQL can tell."""
    known = [days for days in table.periods if days]
    if len(known) > 1:
        return when.first.occurs_in(min(known)) and when.last.occurs_in(max(known)) and when.first != when.last
    return table.time is None and table.result.query is None


def _periods_at(table: Table, when: When) -> list[int]:
    if when.phrase:
        return place_of(table, when)[1]
    return [at for at, days in enumerate(table.periods) if days and when.names(days)]


def _rows_at(table: Table, when: When) -> list[int]:
    if when.phrase:
        return place_of(table, when)[0]
    times = table.calendar
    if when.length:
        step = DAYS_IN.get(table.grain or "", 0)
        count = round(when.length / step) if step else 0
        chosen = set(times[-count:]) if 0 < count <= len(times) else set()
    elif when.is_finer_than(table.grain):
        chosen = set()
    else:
        starts, ends = ([time for time in times if moment.holds(time)] for moment in (when.first, when.last))
        is_a_range = when.first != when.last
        chosen = {t for t in times if starts and ends and starts[0] <= t <= ends[-1]} if is_a_range else set(starts)
    return [row for row, time in enumerate(table.times) if time in chosen]


def scopes_of(sentence: Sentence, anchor: Mark, table: Table, is_level: bool = False) -> Iterator[Scope]:
    """The ways to read what a claim is about, the likeliest first."""
    if anchor.has("number") and is_overstated(table, sentence, anchor):
        return
    if not all(looks_back(table, days) for days in sentence.shifts(anchor)):
        return
    meant = [mark for mark in sentence.marks if not is_left_out(table, sentence, mark)]
    axes = axes_of(table, meant)
    if TIME in axes:
        axes[TIME] = [mark for mark in axes[TIME] if not sentence.before(mark).has("open")]
    named = {axis: found for axis, marks in axes.items() if (found := sentence.subject(anchor, marks, is_level))}
    own = {axis: marks for axis, marks in named.items() if marks[0].clause >= anchor.clause}
    opening = sentence.clauses[anchor.clause][0]
    turns_away = opening.has("break") and opening.text.isalpha() and sentence.says(anchor, "metric")
    if ELSEWHERE not in own and (set(own) - {TIME} or turns_away):
        named.pop(ELSEWHERE, None)
    is_done = len(meant) < len(sentence.marks)
    if not is_done and any(mark.has("rest") and _is_about(sentence, mark, anchor) for mark in sentence.marks):
        yield from _the_rest(table, axes if set(axes) - {TIME} else axes_of(table, sentence.carried), named)
        return
    yield from filter(None, (locate(table, each) for each in _readings(sentence, anchor, named, is_level)))
    if anchor.has("number") and not sentence.says(anchor, "total") and not set(axes) - {TIME}:
        carried = {axis: marks[-1:] for axis, marks in axes_of(table, sentence.carried).items()}
        yield from filter(None, [locate(table, carried | named)] if carried else [])


def _readings(sentence: Sentence, anchor: Mark, named: Named, is_level: bool) -> Iterator[Named]:
    # What an earlier clause made its own claim about need not hold for a total, and an opening phrase does.
    kept = {
        axis: marks
        for axis, marks in named.items()
        if marks[0].clause >= anchor.clause or not sentence.says(marks[0], "number", "highest", "lowest", "up", "down")
    }
    if not sentence.says(anchor, "total") or sentence.says(anchor, "share", "link"):
        yield named
    if sentence.says(anchor, "total", "average", "top"):
        yield kept
    elif TIME in set(named) - set(kept) and (
        not is_level or sentence.says(anchor, "highest", "lowest", "earlier", "later")
    ):
        yield _dropping(named, TIME)
    if anchor.has("number") and is_level and _is_a_whole(sentence, anchor):
        yield from (_dropping(named, axis) for axis in named)


def _dropping(named: Named, axis: int) -> Named:
    return {other: marks for other, marks in named.items() if other != axis}


def _is_about(sentence: Sentence, rest: Mark, anchor: Mark) -> bool:
    opens = rest.clause == anchor.clause - 1 and not sentence.says(rest, "number", "than")
    return (opens or rest.clause == anchor.clause) and not sentence.before(rest).has("than")


def _is_a_whole(sentence: Sentence, number: Mark) -> bool:
    """As 1,000 is in "500 of the 1,000" and 占总收入 1000 的一半."""
    before = [mark for mark in sentence.clauses[number.clause] if mark.at < number.at]
    if any(mark.has("number") for mark in before):
        return sentence.before(number, "total", "noun").has("of")
    return any(mark.has("share") for mark in before) and sentence.after(number).has("number")


def _the_rest(table: Table, said: Named, named: Named) -> Iterator[Scope]:
    whole = locate(table, {TIME: named[TIME]} if TIME in named else {})
    for axis, marks in said.items():
        if axis >= 0 and whole and table.is_whole and (part := locate(table, {axis: marks})):
            yield replace(whole, named={**whole.named, axis: marks}, rows=sorted(set(whole.rows) - set(part.rows)))
