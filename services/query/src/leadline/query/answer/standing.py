"""Standing filters and default periods. Each is kept as its user's words, and read from the tables being measured."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain

from leadline.contracts.data import StandingReading
from leadline.contracts.query import Query
from leadline.contracts.results import QueryResult
from leadline.query.answer.desk import Desk
from leadline.query.answer.explain import Explainer
from leadline.query.answer.understanding import Reader
from leadline.query.compile.check import Checked, check
from leadline.query.compile.formulas import Behaviour, Condition, FieldTest, Membership
from leadline.query.lessons import Choices
from leadline.query.parse.parts import Hint, Unfilter
from leadline.query.parse.readings import read
from leadline.query.problems import Problem
from leadline.query.semantic.model import Field, Table

_TRIED_TABLES = 8
_LONG_QUESTION = 120


@dataclass(frozen=True)
class StandingDesk(Desk):
    """Whoever wrote the query, it runs with what stands, and its notes say what was applied and what was not."""

    choices: Choices
    standing: list[str]
    question: str

    async def run(self, checked: Checked, notes: list[str]) -> QueryResult:
        lifted = await asyncio.to_thread(self._lifted) if len(self.question) > _LONG_QUESTION else self._lifted()
        applied, own = _Applied(checked, checked, *lifted), []
        for text in dict.fromkeys(reversed(self.standing)):
            reading = await _read(self, self.choices, text, checked.conditions)
            own += [self.say(key, text=text) for key in (applied.add(reading) if reading else ["standing_unreachable"])]
        result = await super().run(applied.checked, [*own, *notes])
        result.asked = checked.query if applied.checked is not checked else None
        return result

    async def run_sql(self, text: str) -> QueryResult:
        result = await super().run_sql(text)
        result.notes = [*(self.say("standing_not_in_sql", text=wish) for wish in self.standing), *result.notes]
        return result

    def _lifted(self) -> tuple[set[Field | None], bool]:
        """The fields that the question frees, as "all platforms" does, and whether it asks about all time."""
        chart = read(self.question, self.project.model, self.project.lexicon, self.clock)
        clauses = [edge.value for edge in chain.from_iterable(chart.edges) if edge.symbol == "clause"]
        parts = [part for clause in clauses for part in (clause if isinstance(clause, tuple) else (clause,))]
        freed = {option.ref.field for part in parts if isinstance(part, Unfilter) for option in part.of.options}
        return freed, Hint("all_time") in parts


@dataclass
class _Applied:
    asked: Checked
    checked: Checked
    freed: set[Field | None]
    is_for_all_time: bool
    later: list[Condition] = field(default_factory=list)

    def add(self, reading: Checked) -> list[str]:
        """Takes them newest first, and returns the keys of the notes."""
        wish, outcomes = reading.query, []
        for item in (*wish.filters, *wish.related):
            query, key = self.checked.query, "filters" if item in wish.filters else "related"
            if not (longer := self._with({key: [*getattr(query, key), item]})):
                outcomes.append("standing_unreachable")
            elif self._gives_way(condition := _conditions(longer)[len(query.filters) if key == "filters" else -1]):
                outcomes.append("standing_set_aside")
            else:
                self.checked = longer
                self.later.append(condition)
                outcomes.append("standing_applied")
        if wish.period and not self._has_a_period():
            dated = self._with({"period": wish.period})
            self.checked = dated or self.checked
            outcomes.append("standing_applied" if dated else "standing_unreachable")
        return ["standing_in_part"] if "standing_applied" in outcomes and len(set(outcomes)) > 1 else outcomes

    def _with(self, changes: dict[str, object]) -> Checked | None:
        try:
            return check(Query.model_validate(dict(self.checked.query) | changes), self.asked.model, self.asked.clock)
        except (Problem, ValueError):
            return None

    def _gives_way(self, condition: Condition) -> bool:
        subject = _subject(condition)
        named = [
            *map(_subject, _conditions(self.asked)),
            *(group.ref for group in self.asked.groups if not group.is_currency),
        ]
        if subject in named or (isinstance(condition, FieldTest) and condition.ref.field in self.freed):
            return True
        # To ask for refunds is to mention the status that "exclude refunded orders" leaves out.
        if any(_rules_out(condition, own) for part in self.asked.aggregates for own in part.conditions):
            return True
        return any(_subject(other) == subject and not _narrows(other, condition) for other in self.later)

    def _has_a_period(self) -> bool:
        tests = [item.ref.field for item in _conditions(self.asked) if isinstance(item, FieldTest)]
        is_dated = any(item.period for item in self.asked.query.related) or any(f and f.storage for f in tests)
        return bool(self.checked.query.period) or self.is_for_all_time or is_dated


def _conditions(checked: Checked) -> tuple[Condition, ...]:
    """Those of its filters, and then those of its `related`."""
    return next(iter(checked.conditions.values()))


def _subject(condition: Condition) -> object:
    if isinstance(condition, Membership):
        return condition.segment
    return condition.rows if isinstance(condition, Behaviour) else condition.ref


def _narrows(later: Condition, earlier: Condition) -> bool:
    """Leaving a value out does not undo an earlier wish, unless that value was all that it asked for."""
    return isinstance(later, FieldTest) and later.op == "not_in" and not _rules_out(later, earlier)


def _rules_out(test: Condition, wanted: Condition) -> bool:
    if not (isinstance(test, FieldTest) and isinstance(wanted, FieldTest) and test.ref == wanted.ref):
        return False
    left = {"in": set(wanted.values) & set(test.values), "not_in": set(wanted.values) - set(test.values)}
    return wanted.op == "in" and test.op in left and not left[test.op]


async def _read(desk: Desk, choices: Choices, text: str, tables: Iterable[Table]) -> Checked | None:
    """As a follow-up to counting the tables' rows. It must add filters or a period, and nothing else."""
    counting = Query(metrics=[f"count({table.id})" for table in tables])
    best = (await Reader(desk, choices, counting).parse_with_lookups(text)).best
    if len(best) != 1:
        return None
    query = best[0].query
    # In "exclude test orders" the orders are only a noun, but "revenue" or "paying users" would be dropped.
    is_a_noun = query.metrics == counting.metrics or all(
        part.function == "count" and part.is_plain and not part.conditions for part in best[0].aggregates
    )
    is_shaped = query.grain or query.compare or query.having or query.order or query.limit or query.time
    is_grouped = query.dimensions and not query.rows_of
    # Any word can be searched for, so "I like brevity" would pass for a filter.
    is_a_search = any(item.op == "contains" for item in query.filters)
    restricts = (query.filters or query.related or query.period) and not is_a_search
    return best[0] if restricts and is_a_noun and not (is_shaped or is_grouped) else None


async def understand(desk: Desk, choices: Choices, text: str) -> StandingReading:
    """From the likeliest table that can take it."""
    model = desk.project.model
    named = (await asyncio.to_thread(read, text, model, desk.project.lexicon, desk.clock)).tables(model)
    tables = [*(table for table, _ in named.most_common()), *(t for t in model.tables.values() if t.time)]
    for table in list(dict.fromkeys(tables))[:_TRIED_TABLES]:
        if reading := await _read(desk, choices, text, [table]):
            return _in_words(reading, desk)
    return StandingReading()


def _in_words(reading: Checked, desk: Desk) -> StandingReading:
    query, say = reading.query, desk.say
    words = Explainer(reading, say).filters()
    keys = [f"{item.field} not {item.values}" if item.op == "not_in" else item.field for item in query.filters]
    keys += [item.rows for item in query.related]
    if query.period:
        words.append(say("standing_period", period=query.period))
        keys.append("period")
    is_period = not (query.filters or query.related)
    return StandingReading(understood=say.join(words), key=", ".join(sorted(keys))[:200], is_period=is_period)
