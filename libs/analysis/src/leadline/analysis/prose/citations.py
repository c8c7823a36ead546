"""Writes out a citation, with whatever the sentence leaves unsaid, and refuses one that the sentence misnames."""

import re
from decimal import Decimal
from pathlib import Path

from leadline.analysis.cells import show_cell
from leadline.analysis.language import Phrases, Say
from leadline.analysis.numbers import format_number
from leadline.analysis.periods.calendar import Span
from leadline.analysis.prose.amounts import Amount
from leadline.analysis.prose.assertions import metrics_of
from leadline.analysis.prose.calculations import misnaming, slack_of
from leadline.analysis.prose.clauses import Sentence, sign_of
from leadline.analysis.prose.evidence import Evidence
from leadline.analysis.prose.figures import Figures
from leadline.analysis.prose.filters import unsaid_filters
from leadline.analysis.prose.lists import rows_named
from leadline.analysis.prose.literals import Literal
from leadline.analysis.prose.marks import Mark
from leadline.analysis.prose.references import Cited, Unsupported
from leadline.analysis.prose.scopes import TIME, Scope, locate, scopes_of
from leadline.analysis.prose.tables import Metric, Table
from leadline.analysis.prose.vocabulary import CURRENCIES, FORMS, SCALES
from leadline.analysis.tokens import words_of
from leadline.contracts.query import DateRange
from leadline.contracts.results import Cell, ColumnInfo

TEXT = Phrases(Path(__file__).parent / "text")
_MAX_CELL = 200
_SUFFIX = re.compile(r" ?(?:[%％]|percentage points?\b|[A-Za-z]+\b|个百分点|[美欧日]?元|[万亿千])")


def _label(cell: Cell, column: ColumnInfo, say: Say) -> str:
    text = " ".join(show_cell(cell, column, say).split())
    return text if len(text) <= _MAX_CELL else f"{text[:_MAX_CELL]}…"


class Citation:
    def __init__(self, evidence: Evidence, sentence: Sentence, mark: Mark, cited: Cited, say: Say) -> None:
        self._evidence, self._sentence, self._mark, self._cited, self._say = evidence, sentence, mark, cited, say
        self._role = sentence.role(mark)
        self.value = ""
        self.labels: list[str] = []
        """What must be added for the reader to know whose value it is."""

    def with_unit(self, after: str) -> tuple[str, str]:
        """The value, and the text after it without a unit that the model repeated."""
        suffix = None if self._cited.is_label else _SUFFIX.match(after)
        words = tuple(words_of(suffix[0])) if suffix else ()
        is_a_scale, is_a_currency = SCALES.longest(words, 0)[1], CURRENCIES.longest(words, 0)[1]
        if not (suffix and (is_a_scale or is_a_currency or FORMS.longest(words, 0)[1] & {"percent", "points"})):
            return self.value, after
        cited, rest = self._cited, after[suffix.end() :]
        if not self.value[-1].isdigit():
            own = tuple(words_of(self.value))
            if any(
                book.longest(own, at)[1] & book.longest(words, 0)[1]
                for book in (CURRENCIES, FORMS)
                for at in range(len(own))
            ):
                return self.value, rest
        elif not is_a_scale:
            # The model may know a unit that the result does not: a currency, or a percent that SQL worked out.
            is_untyped = cited.table is None or cited.table.result.query is None
            is_scaled = abs(cited.number or Decimal(0)) > 1
            if (is_untyped or cited.format == "money") if is_a_currency else is_untyped and is_scaled:
                return self.value + suffix[0], rest
        raise self._refuse(f"is written out as {self.value}. Leave out '{suffix[0].strip()}'.")

    def write(self) -> None:
        cited, table = self._cited, self._cited.table
        if table and cited.column is not None and cited.is_label:
            self.value = _label(cited.cell, table.info[cited.column], self._say)
            if not table.metrics and cited.column and len(table.rows) > 1:
                self._name_its_row(table)
        elif table and cited.column is not None and (metric := table.metric_at(cited.column)):
            self._write_cell(table, cited.column, metric)
        else:
            self.value = self._calculated(cited.number or Decimal(0))

    def _name_its_row(self, table: Table) -> None:
        cited, named = self._cited, rows_named(table, self._sentence, self._mark)
        key = _label(table.result.rows[cited.row or 0][0], table.info[0], self._say)
        if named and cited.row not in named:
            raise self._refuse(f"is of {key}, which is not the row that the sentence names.")
        is_keyed = any(
            mark.cited and (mark.cited.row, mark.cited.column) == (cited.row, 0) for mark in self._sentence.marks
        )
        if cited.number is not None and len(named) != 1 and not is_keyed:
            self.labels = [key]

    def _refuse(self, why: str) -> Unsupported:
        return Unsupported(f"{self._mark.text} {why}")

    def _calculated(self, number: Decimal) -> str:
        cited, sentence = self._cited, self._sentence
        literal = Literal(self._evidence, sentence, self._mark, self._as_typed(number))
        if cited.operands and literal.is_in_a_result():
            if literal.scope and any(cell.table in literal.scope.table.siblings for cell in cited.operands):
                self.labels = [self._say("working", expression=cited.working)]
            elif scope := literal.scope:
                self._add_setting(Cited("", None), scope, 0 if len(scope.table.periods) == 1 else None)
        elif why := misnaming(self._evidence, sentence, self._mark, cited):
            raise self._refuse(f"{why}.")
        elif cited.working:
            self.labels = [self._say("working", expression=cited.working)]
        sign = sign_of(self._role.direction) if not self._role.is_level else 0
        if number < 0 < sign:
            raise self._refuse("is negative, and the sentence calls it a rise.")
        return format_number(str(abs(number) if sign else number), self._cited.format)

    def _as_typed(self, number: Decimal) -> Amount:
        follower = tuple(words_of(" ".join(mark.text for mark in self._sentence.marks[self._mark.at + 1 :][:4])))
        form = min(FORMS.longest(follower, 0)[1] - {"tenths"}, default="plain")
        if self._cited.format == "percent":
            number, form = (number * 100).normalize(), "points" if form == "points" else "percent"
        return Amount(abs(number), slack_of(number), form, sign=-1 if number < 0 else 0)

    def _write_cell(self, table: Table, column: int, metric: Metric) -> None:
        cited, role, info = self._cited, self._role, table.info[column]
        is_change = info.is_change or metric.is_delta
        whose = " / ".join(_label(cell, table.info[at], self._say) for at, cell in cited.labels) or "all rows"
        described = f"is {info.label} for {whose}"
        scopes = scopes_of(self._sentence, self._mark, table, not is_change)
        if (scope := next((each for each in scopes if each.holds(cited)), None)) is None:
            raise self._refuse(f"{described}, which is not the row or date that the sentence names.")
        if metric not in metrics_of(self._evidence, self._sentence, self._mark, table, info.format == "percent"):
            raise self._refuse(f"{described}, which is not the metric that the sentence names.")
        names_its_base = {"level", "earlier"} <= self._sentence.after(self._mark).kinds
        is_a_level = role.side and not (role.is_change or names_its_base)
        if is_a_level if is_change else not role.is_level and table.result.query:
            raise self._refuse(f"{described}, but is worded as {'a level' if is_change else 'a change'}.")
        is_one_of_many = cited.row is not None and len(scope.rows) > 1 and not scope.named
        if (
            is_one_of_many
            and self._sentence.says(self._mark, "total")
            and not self._sentence.says(self._mark, "share", "highest", "lowest", "of")
        ):
            raise self._refuse(f"{described}, and not a total.")
        period = metric.periods.index(column) if column in metric.periods else None
        is_dated = scope.period is not None or bool(role.side and not self._sentence.says(self._mark, "relative"))
        if is_dated and (period if period is not None else table.later) not in self._periods(scope, metric, period):
            raise self._refuse(f"{described}, which is not the period that the sentence names.")
        bases = (mark for mark in self._sentence.beside(self._mark, "date") if mark.when and mark.when.is_a_base)
        if is_change and not all(locate(table, {TIME: [base]}) for base in bases):
            raise self._refuse(f"{described}, which is not measured against the period that the sentence names.")
        self._add_labels(table, scope, info.label if period and not is_dated else "", metric)
        self._add_setting(cited, scope, None if period and not is_dated else period or 0)
        if cited.cell is None:
            self.value = self._say("missing")
        elif cited.number is None or info.format == "plain":
            self.value = _label(cited.cell, info, self._say)
        elif is_change:
            self.value = self._change(cited.number, info, column == metric.change)
        else:
            self.value = self._show(cited.number, info)

    def _periods(self, scope: Scope, metric: Metric, period: int | None) -> list[int]:
        if period is None:
            return [scope.table.later if scope.period is None else scope.period]
        return Figures(self._sentence, self._mark, scope, metric).periods(self._role)

    def _add_labels(self, table: Table, scope: Scope, period: str, metric: Metric) -> None:
        cited, sentence, say = self._cited, self._sentence, self._say
        for at, cell in cited.labels[:4]:
            axis = TIME if at == table.time else at
            is_one = len({table.result.rows[row][at] for row in scope.rows}) == 1
            if not (is_one and axis in scope.named and scope.named[axis][0] in sentence.marks):
                self.labels.append(_label(cell, table.info[at], say))
        if cited.row is None and not sentence.says(self._mark, "total"):
            self.labels.append(say("total"))
        is_named = sentence.metrics(self._mark) or any(mark.has("metric") for mark in sentence.carried)
        if period or (not is_named and len({m.label for t in self._evidence.tables.values() for m in t.metrics}) > 1):
            self.labels.append(period or metric.label)

    def _add_setting(self, cell: Cited, scope: Scope, period: int | None) -> None:
        """The result's filters, and its period where another result has another."""
        table = scope.table
        self.labels += unsaid_filters(table, self._sentence, scope.rows if cell.row is None else [cell.row])
        is_dated = any(mark in self._sentence.marks for mark in scope.named.get(TIME, ()))
        is_dated |= any(at == table.time for at, _ in cell.labels)
        are_several = len({other.periods[0] for other in self._evidence.tables.values()}) > 1
        days = table.periods[period] if period is not None and period < len(table.periods) else None
        if days and are_several and not is_dated:
            self.labels.append(Span.of(DateRange(start=days[0], end=days[1])).label(self._say.language))

    def _show(self, number: Decimal, info: ColumnInfo, in_points: bool = False) -> str:
        if in_points:
            return self._say("points", value=format_number(str(number * 100), "number"))
        text = format_number(str(number), info.format)
        return self._say("with_unit", value=text, unit=info.unit) if info.unit else text

    def _change(self, number: Decimal, info: ColumnInfo, is_difference: bool) -> str:
        size = self._show(abs(number), info, is_difference and info.format == "percent")
        direction = self._role.direction
        is_worded = direction and (not self._role.is_level or direction.clause == self._mark.clause)
        if direction and is_worded and not direction.has("signed"):
            if number * sign_of(direction) > 0:
                return size
            actual = "a rise" if number > 0 else "a fall" if number else "no change"
            raise self._refuse(f"is {actual}, and the sentence says '{direction.text}'.")
        before = self._sentence.touching(self._mark)
        # Nobody says "a change of down 5%".
        is_an_object = before.has("link", "level", "is") and not before.has("bracket")
        if not number or is_an_object or self._sentence.says(self._mark, "signed", "change"):
            return f"{'+' if number > 0 else '-' if number else ''}{size}"
        return self._say("up" if number > 0 else "down", value=size)
