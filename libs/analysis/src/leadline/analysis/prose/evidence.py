"""Everything that a number in prose may come from. Adding to it costs nothing until prose is checked."""

import re
from datetime import datetime
from decimal import Decimal

from leadline.analysis.numbers import format_number
from leadline.analysis.prose.documents import Written, written_in
from leadline.analysis.prose.durations import Duration
from leadline.analysis.prose.findings import Stated, stated_in
from leadline.analysis.prose.marks import CITATION, read_marks
from leadline.analysis.prose.names import Names
from leadline.analysis.prose.patterns import Days, Moment
from leadline.analysis.prose.references import REFERENCE, Cited, Unsupported, look_up, subjects_of
from leadline.analysis.prose.tables import Table
from leadline.analysis.prose.texts import Text
from leadline.contracts.data import DataDescription
from leadline.contracts.results import Format, QueryResult

__all__ = ["Evidence", "Unsupported"]

# What arithmetic needs beside data: halves, percents, thousands and the calendar.
_CONSTANTS = frozenset(map(Decimal, (0, 1, 2, 3, 4, 7, 10, 12, 24, 30, 52, 60, 100, 365, 1000, 3600, 10**4, 10**6)))
_OPERATOR = re.compile(r"(?<=[\w)]) *(\*\*|[-+*/])")
_SIGNS = {"*": "×", "/": "÷", "**": "^"}


class Evidence:
    def __init__(self, now: datetime | None = None) -> None:
        self._now = now
        self.tables: dict[str, Table] = {}
        self.values: dict[str, Cited] = {}
        self.texts: list[Text] = []
        self.notes: list[Text] = []
        """What the results say about themselves."""
        self._names = Names()
        self._unread: list[Table] = []
        self._undefined: list[DataDescription] = []
        self._findings: list[Stated] | None = None
        self._written: dict[Text, list[Written]] = {}

    def add_result(self, name: str, result: QueryResult) -> None:
        table = Table(name, result, self._now)
        for other in filter(table.is_a_sibling_of, self.tables.values()):
            table.siblings.append(other)
            other.siblings.append(table)
        self.tables[name] = table
        self._findings, self._written = None, {}
        self.texts += [Text(finding.text, is_computed=True, is_a_finding=True) for finding in result.findings]
        self._unread.append(table)
        understood = result.understood
        notes = [note for note in result.notes if not (result.truncated and f"{result.total_rows:,}" in note)]
        self.notes.append(Text("\n".join([*notes, *understood.filters, *(m.definition for m in understood.metrics)])))

    def add_value(self, name: str, value: Decimal, format: Format = "number", expression: str = "") -> None:
        expression = expression.replace("{", "").replace("}", "")
        operands = [cell for each in self._known(REFERENCE.findall(expression)) for cell in each.operands or [each]]
        subjects = [cell for each in self._known(subjects_of(expression)) for cell in each.subjects or [each]]
        operands, subjects = ([cell for cell in dict.fromkeys(cells) if cell.table] for cells in (operands, subjects))
        spaced = _OPERATOR.sub(lambda found: f" {_SIGNS.get(found[1], found[1])} ", expression)
        working = " ".join(REFERENCE.sub(lambda found: self._spelled(found[0]), spaced).split())
        self.values[name] = Cited(
            name, str(value), format, operands=tuple(operands), subjects=tuple(subjects or operands), working=working
        )

    def _spelled(self, reference: str) -> str:
        """A cell with its row, its filter and its column."""
        cited = next(iter(self._known([reference])), Cited(reference, None))
        if cited.table is None:
            return f"({cited.working})" if cited.working else str(cited.cell)
        table, column = cited.table, cited.column
        metric = next((metric for metric in table.metrics if metric.periods[0] == column), None)
        names = [str(name)[:40] for name in (*table.fixed[:3], *(cell for _, cell in cited.labels[:3]))]
        names += [metric.label] if metric else [] if column is None else [table.info[column].label]
        return " ".join((*names, format_number(str(cited.number or 0), cited.format)))

    def _known(self, references: list[str]) -> list[Cited]:
        return [self.cited(each) for each in references if each.partition(".")[0] in self.tables | self.values]

    def add_data(self, data: DataDescription) -> None:
        """The project's metrics and labels, so that a sentence cannot give a number to one that was not queried."""
        self._undefined.append(data)
        self._findings, self._written = None, {}

    def add_question(self, text: str) -> None:
        self.texts.append(Text(text, is_a_question=True))

    def add_text(self, text: str, *, is_computed: bool | None = None) -> None:
        """A text in JSON is taken for a tool's reply, unless `is_computed` says otherwise."""
        self.texts.append(Text(text, text.lstrip().startswith(('{"', "[{")) if is_computed is None else is_computed))

    def add_cited(self, text: str) -> None:
        self.texts.append(Text(text, is_cited=True))

    @property
    def names(self) -> Names:
        while self._unread:
            self._names.add(self._unread.pop())
        while self._undefined:
            data = self._undefined.pop()
            for metric in (*data.metrics, *(metric for table in data.tables for metric in table.metrics)):
                self._names.define(metric.name, metric.label)
            for measure in (measure for table in data.tables for measure in table.measures):
                self._names.add_measure(measure.label)
            self._names.add_values(value for table in data.tables for term in table.dimensions for value in term.values)
            for value, others in data.other_names.items():
                self._names.add_other_names(value, others)
        return self._names

    @property
    def findings(self) -> list[Stated]:
        if self._findings is None:
            self._findings = [each for table in self.tables.values() for each in stated_in(table, self.names)]
        return self._findings

    def written(self, document: Text) -> list[Written]:
        if document not in self._written:
            self._written[document] = list(written_in(document.content, self.names))
        return self._written[document]

    @property
    def asks_for_a_metric(self) -> bool:
        questions = (text.content[:2000].replace(CITATION, " ") for text in self.texts if text.is_a_question)
        return any(mark.has("metric") for question in questions for mark in read_marks(question, self.names))

    def cited(self, reference: str) -> Cited:
        name, _, path = reference.strip().partition(".")
        if name in self.values and not path:
            return self.values[name]
        if name not in self.tables:
            known = ", ".join([*self.tables, *self.values][-10:]) or "nothing yet: run a query first"
            raise Unsupported(
                f"There is no {reference[:40] if name in self.values else name[:40]}. You can cite {known}."
            )
        return look_up(self.tables[name], path)

    def value_of(self, reference: str) -> Decimal:
        if (number := self.cited(reference).number) is None:
            raise Unsupported(f"{reference} holds no number.")
        return number

    def supports(self, number: Decimal) -> bool:
        """Whether a literal is a usual constant, a number from a text, or a cell as it is stored or shown."""
        return number.is_finite() and (abs(number) in _CONSTANTS or self.has_number(number))

    def has_number(self, number: Decimal) -> bool:
        size = abs(number)
        if any(size in text.settings for text in self.texts) or self.was_given(size):
            return True
        slack = Decimal(1).scaleb(min(int(size.as_tuple().exponent), -2)) / 2
        known = [(value.number, value.format) for value in self.values.values()]
        for table in self.tables.values():
            known += [(Decimal(count), "number") for count in (table.count, *map(_length, table.periods)) if count]
            for at, column in enumerate(table.info):
                known += [(value, column.format) for value in (*table.numbers(at), table.total(at))]
        shown = (
            abs(v) * scale for v, format in known if v is not None for scale in (1, 100)[: 1 + (format == "percent")]
        )
        return any(abs(value - size) <= slack for value in shown)

    def was_given(self, number: Decimal) -> bool:
        """Whether the user, a document or a tool gave this amount."""
        amounts = (amount for text in self.texts for amount in text.amounts)
        return any(number in (a.value, a.value / 100 if a.form == "percent" else None) for a in amounts)

    def has_name(self, name: str) -> bool:
        """Whether a result or a tool has it. That the question has it shows nothing."""
        name, texts = name.lower(), [*(text for text in self.texts if text.is_computed), *self.notes]
        return any(name in each.folded for each in texts) or any(name in t.folded for t in self.tables.values())

    def has_moment(self, moment: Moment) -> bool:
        if (
            moment.hour is not None
            and moment.day is None
            and any(table.grain == "hour" for table in self.tables.values())
        ):
            return True
        return any(table.has_moment(moment) for table in self.tables.values()) or any(
            text.has_moment(moment) for text in (*self.texts, *self.notes)
        )

    def has_length(self, days: int) -> bool:
        """Whether "the last so many days" was asked about, or lies within what a result covers."""
        is_named = any(days in text.settings for text in (*self.texts, *self.notes))
        return is_named or any(table.days_covered >= days - days // 15 for table in self.tables.values())

    @property
    def has_passages(self) -> bool:
        return any(text.is_cited for text in self.texts)

    def has_duration(self, duration: Duration, *, as_asked: bool) -> bool:
        """A result or a tool gives a bare number, whose unit the other checks see to."""
        if any(duration in text.durations for text in (*self.texts, *self.notes) if as_asked or not text.is_a_question):
            return True
        computed = (amount.value for text in self.texts if text.is_computed for amount in text.amounts)
        cells = (
            value for table in self.tables.values() for at in range(len(table.info)) for value in table.numbers(at)
        )
        is_covered = duration.unit == "day" and any(t.days_covered == duration.value for t in self.tables.values())
        return is_covered or duration.value in (*computed, *cells, *(each.number for each in self.values.values()))

    def has_code(self, code: str) -> bool:
        """An id or a version."""
        code = code.lower()
        return any(code in text.folded for text in (*self.texts, *self.notes)) or any(
            code in table.folded for table in self.tables.values()
        )


def _length(days: Days | None) -> int:
    return (days[1] - days[0]).days + 1 if days else 0
