"""Everything that a number in prose may come from. Adding to it costs nothing until prose is checked."""

from decimal import Decimal

from leadline.analysis.prose.names import Names
from leadline.analysis.prose.patterns import Days, Moment
from leadline.analysis.prose.references import REFERENCE, Cited, Unsupported, look_up
from leadline.analysis.prose.tables import Table
from leadline.analysis.prose.texts import Text
from leadline.contracts.results import Format, QueryResult

__all__ = ["Evidence", "Unsupported"]

# What arithmetic needs beside data: halves, percents, thousands and the calendar.
_CONSTANTS = frozenset(map(Decimal, (0, 1, 2, 3, 4, 7, 10, 12, 24, 30, 52, 60, 100, 365, 1000, 3600, 10**4, 10**6)))


class Evidence:
    REFERENCE = REFERENCE

    def __init__(self) -> None:
        self.tables: dict[str, Table] = {}
        self.values: dict[str, Cited] = {}
        self.texts: list[Text] = []
        self.notes: list[Text] = []
        """What the results say about themselves."""
        self._names = Names()
        self._unread: list[Table] = []

    def add_result(self, name: str, result: QueryResult) -> None:
        self.tables[name] = Table(name, result)
        self._unread.append(self.tables[name])
        understood = result.understood
        notes = [note for note in result.notes if not (result.truncated and f"{result.total_rows:,}" in note)]
        self.notes.append(Text("\n".join([*notes, *understood.filters, *(m.definition for m in understood.metrics)])))

    def add_value(self, name: str, value: Decimal, format: Format = "number", label: str = "") -> None:
        """The label is the model's own word for it, and so is neither shown nor trusted."""
        self.values[name] = Cited(name, str(value), format)

    def add_text(self, text: str, *, is_computed: bool | None = None) -> None:
        """A text in JSON is taken for a tool's reply, unless `is_computed` says otherwise."""
        self.texts.append(Text(text, text.lstrip().startswith(('{"', "[{")) if is_computed is None else is_computed))

    @property
    def names(self) -> Names:
        while self._unread:
            self._names.add(self._unread.pop())
        return self._names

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
        if not number.is_finite():
            return False
        size = abs(number)
        if size in _CONSTANTS or any(size in text.settings for text in self.texts):
            return True
        if any(
            size in (a.value, a.value / 100 if a.form == "percent" else None) for t in self.texts for a in t.amounts
        ):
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

    def has_code(self, code: str) -> bool:
        """An id or a version."""
        code = code.lower()
        return any(code in text.folded for text in (*self.texts, *self.notes)) or any(
            code in table.folded for table in self.tables.values()
        )


def _length(days: Days | None) -> int:
    return (days[1] - days[0]).days + 1 if days else 0
