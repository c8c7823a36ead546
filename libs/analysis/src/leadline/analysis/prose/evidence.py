"""Everything that a number in prose may come from."""

import re
from decimal import Decimal

from leadline.analysis.prose.references import REFERENCE, Cited, Unsupported, look_up
from leadline.analysis.prose.tables import Table
from leadline.contracts.results import Format, QueryResult

__all__ = ["Evidence", "Unsupported"]


class Evidence:
    REFERENCE = REFERENCE

    def __init__(self) -> None:
        self.tables: dict[str, Table] = {}
        self.values: dict[str, Cited] = {}
        self.texts: list[str] = []

    def add_result(self, name: str, result: QueryResult) -> None:
        self.tables[name] = Table(name, result)

    def add_value(self, name: str, value: Decimal, format: Format = "number", label: str = "") -> None:
        self.values[name] = Cited(name, str(value), format)

    def add_text(self, text: str) -> None:
        self.texts.append(text)

    def cited(self, reference: str) -> Cited:
        name, _, path = reference.strip().partition(".")
        if name in self.values and not path:
            return self.values[name]
        if name not in self.tables:
            raise Unsupported(f"There is no {name}.")
        return look_up(self.tables[name], path)

    def value_of(self, reference: str) -> Decimal:
        if (number := self.cited(reference).number) is None:
            raise Unsupported(f"{reference} holds no number.")
        return number

    def supports(self, number: Decimal) -> bool:
        said = (Decimal(n.replace(",", "")) for text in self.texts for n in re.findall(r"\d[\d,]*(?:\.\d+)?", text))
        return number in said or any(number in t.numbers(at) for t in self.tables.values() for at in range(len(t.info)))
