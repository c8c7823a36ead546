"""From the chosen exclusions to a metric's filters, and to the sentences that own up to them."""

from dataclasses import dataclass

from leadline.analysis.language import Say
from leadline.contracts.errors import InvalidInput
from leadline.contracts.query import Filter, Operator
from leadline.query.compile.resolver import Resolver
from leadline.query.draft.naming import identifier
from leadline.query.packs.definitions import Counted, Pack
from leadline.query.packs.exclusions import Exclusion
from leadline.query.problems import PHRASES, Problem
from leadline.query.semantic.model import Model, Table
from leadline.query.semantic.schema import ModelSpec, SegmentSpec

_OPPOSITES: dict[Operator, Operator] = {"in": "not_in", "not_in": "in", "not_null": "is_null"}


class Unavailable(Exception):
    """Why a metric cannot be made, in words."""


@dataclass(frozen=True)
class Filtering:
    """Adds to the spec the segments that its filters need."""

    spec: ModelSpec
    model: Model
    pack: Pack
    exclusions: list[Exclusion]
    given: list[Filter]
    say: Say

    def of(self, table: Table, counted: Counted) -> tuple[list[Filter], list[str]]:
        reached = [item for item in self.exclusions if item.ref.root in table.routes]
        meanings = {"sales": ("test", "unsold", "refunded"), "refunds": ("test", "unsold"), "real": ("test",)}[counted]
        left_out = [item for item in reached if item.applies and item.meaning in meanings]
        filters, sentences = self._without(left_out), self._sentence("leaves_out", left_out)
        if counted == "refunds":
            refunds = [item for item in reached if item.meaning == "refunded"]
            filters.append(self._any_of(table, refunds))
            sentences = self._sentence("only_refunds", refunds) + sentences
        if given := [item for item in self.given if not self._problem(table, item)]:
            sentences.append(self.say("only_filtered", fields=self.say.join(item.field for item in given)))
        return [*filters, *given], sentences

    def covers(self, table: Table) -> bool:
        """Whether every exclusion can be told from that table's rows."""
        reaches = all(item.ref.root in table.routes for item in self.exclusions if item.applies)
        return reaches and not any(self._problem(table, item) for item in self.given)

    def require_given_to_fit(self, tables: list[Table]) -> None:
        for item in self.given if tables else ():
            if all(problems := [self._problem(table, item) for table in tables]):
                raise InvalidInput(self.say("unused_filter", field=item.field, reason=problems[0]))

    def _problem(self, table: Table, item: Filter) -> str:
        try:
            Resolver(self.model).conditions(table, [item])
        except Problem as problem:
            return problem.message(PHRASES[self.say.language])
        return ""

    def _sentence(self, key: str, items: list[Exclusion]) -> list[str]:
        return [self.say(key, tests=self.say.join((item.label(self.say) for item in items), "or"))] if items else []

    def _without(self, items: list[Exclusion]) -> list[Filter]:
        """Rows with no value stay, so what has no opposite that keeps them goes by a segment."""
        filters: dict[tuple[str, Operator], Filter] = {}
        for item in items:
            if op := _OPPOSITES.get(item.op):
                before = filters[item.ref.name, op].values if (item.ref.name, op) in filters else []
                filters[item.ref.name, op] = Filter(field=item.ref.name, op=op, values=[*before, *item.values])
            else:
                name = self.say("rows_where", test=item.label(self.say))
                filters[item.id, "not_in_segment"] = self._outside(item.id, name, item.ref.root, [item.filter])
        return list(filters.values())

    def _any_of(self, table: Table, items: list[Exclusion]) -> Filter:
        if not items:
            raise Unavailable(self.say("needs_refunds"))
        if len(items) == 1:
            return items[0].filter
        return self._outside("not_refunded", self.say("not_refunded"), table, self._without(items))

    def _outside(self, key: str, name: str, table: Table, filters: list[Filter]) -> Filter:
        key = identifier(f"{self.pack.prefix}{key}", [])
        self.spec.segments[key] = SegmentSpec(names=[name[:200]], table=table.id, filters=filters)
        return Filter(field=key, op="not_in_segment")
