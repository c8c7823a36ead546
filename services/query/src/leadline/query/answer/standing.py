"""Standing filters and default periods. Each is kept as its user's words, and read from the tables being measured."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import chain

from leadline.contracts.data import StandingReading
from leadline.contracts.query import Filter, Query
from leadline.contracts.results import QueryResult
from leadline.query.answer.contradictions import contradicts, drops_a_named_value, subject_of
from leadline.query.answer.desk import Desk
from leadline.query.answer.explain import Explainer
from leadline.query.answer.understanding import Reader
from leadline.query.compile.check import Checked, check
from leadline.query.compile.formulas import Condition, FieldTest
from leadline.query.lessons import Choices
from leadline.query.parse.parts import Hint, Parts, Unfilter, only
from leadline.query.parse.readings import Chart, read
from leadline.query.problems import Problem
from leadline.query.semantic.model import Field, Ref, Table

_TRIED_TABLES = 8
_LONG_QUESTION = 120


@dataclass(frozen=True)
class _Wish:
    reading: Checked
    widens: bool
    """As "also Android" does, which restricts nothing and lets its values through earlier wishes."""
    freed: list[Ref]
    is_for_all_time: bool


@dataclass(frozen=True)
class StandingDesk(Desk):
    """Whoever wrote the query, it runs with what stands, and its notes say what was applied and what was not."""

    choices: Choices
    standing: list[str]
    question: str

    async def run(self, checked: Checked, notes: list[str]) -> QueryResult:
        applied, own = await self.applied(checked)
        result = await super().run(applied, list(dict.fromkeys((*own, *notes))))
        result.asked = checked.query if applied is not checked else None
        return result

    async def applied(self, checked: Checked) -> tuple[Checked, list[str]]:
        applied, notes = await self._starting_from(checked), []
        for text, wish in await self._wishes(checked):
            notes += [self.say(key, text=text) for key in (applied.add(wish) if wish else ["standing_unreachable"])]
        return applied.checked, notes

    async def dated(self, checked: Checked) -> tuple[Checked, list[str]]:
        """With the default period alone, for a caller that would otherwise choose a period of its own."""
        if not self.standing or checked.query.period:
            return checked, []
        applied = await self._starting_from(checked)
        wishes = [(text, wish) for text, wish in await self._wishes(checked) if wish]
        notes = [self.say(key, text=text) for text, wish in wishes for key in applied.add_period(wish)]
        return applied.checked, notes

    async def run_sql(self, text: str) -> QueryResult:
        result = await super().run_sql(text)
        result.notes = [*(self.say("standing_not_in_sql", text=wish) for wish in self.standing), *result.notes]
        return result

    async def _wishes(self, checked: Checked) -> list[tuple[str, _Wish | None]]:
        """Newest first."""
        texts = dict.fromkeys(reversed(self.standing))
        return [(text, await _read(self, self.choices, text, checked.conditions)) for text in texts]

    async def _starting_from(self, checked: Checked) -> "_Applied":
        """The question may free a field, as "all platforms" does, or ask about all time."""
        asked = (self.question, self.project.model, self.project.lexicon, self.clock)
        chart = await asyncio.to_thread(read, *asked) if len(self.question) > _LONG_QUESTION else read(*asked)
        parts = _parts(chart)
        return _Applied(checked, checked, {ref.field for ref in _freed(parts)}, Hint("all_time") in parts)


def _parts(chart: Chart) -> Parts:
    """Of the likeliest reading. Of words that only a model can read, all that may be in them."""
    if readings := chart.readings():
        return readings[0][1]
    clauses = [edge.value for edge in chain.from_iterable(chart.edges) if edge.symbol == "clause"]
    return tuple(part for clause in clauses for part in (clause if isinstance(clause, tuple) else (clause,)))


def _freed(parts: Parts) -> list[Ref]:
    return [option.ref for part in only(parts, Unfilter) for option in part.of.options if option.ref.field]


@dataclass
class _Applied:
    asked: Checked
    checked: Checked
    freed: set[Field | None]
    is_for_all_time: bool
    later: list[Condition] = field(default_factory=list)
    let_through: list[Filter] = field(default_factory=list)

    def add(self, wish: _Wish) -> list[str]:
        """Takes them newest first, and returns the keys of the notes."""
        own, outcomes = wish.reading.query, []
        for item in (*own.filters, *own.related):
            query, key = self.checked.query, "filters" if isinstance(item, Filter) else "related"
            wider = self._widened(item) if isinstance(item, Filter) and not wish.widens else item
            if wider is None:
                outcomes.append("standing_set_aside")
                continue
            if not (longer := self._with({key: [*getattr(query, key), wider]})):
                outcomes.append("standing_unreachable")
                continue
            condition = _conditions(longer)[len(query.filters) if key == "filters" else -1]
            gives_way = self._gives_way(condition)
            outcomes.append("standing_set_aside" if gives_way else "standing_applied")
            if wish.widens and isinstance(item, Filter):
                self.let_through.append(item)
            else:
                self.later.append(condition)
                self.checked = self.checked if gives_way else longer
        self.freed |= {ref.field for ref in wish.freed}
        outcomes += self.add_period(wish)
        return ["standing_in_part"] if "standing_applied" in outcomes and len(set(outcomes)) > 1 else outcomes

    def add_period(self, wish: _Wish) -> list[str]:
        self.is_for_all_time |= wish.is_for_all_time
        if self.checked.query.period or not (period := wish.reading.query.period):
            return []
        if self.is_for_all_time or self._is_dated_otherwise():
            return ["standing_set_aside"]
        dated = self._with({"period": period})
        self.checked = dated or self.checked
        return ["standing_applied" if dated else "standing_unreachable"]

    def _widened(self, item: Filter) -> Filter | None:
        """None if later wishes let through all that it leaves out."""
        alike = [other for other in self.let_through if other.field == item.field]
        values = [value for other in alike for value in other.values]
        if item.op == "in":
            return item.model_copy(update={"values": list(dict.fromkeys((*item.values, *values)))})
        if item.op == "not_in":
            left = [value for value in item.values if value not in values]
            return item.model_copy(update={"values": left}) if left else None
        return None if alike and item.op == "not_in_segment" else item

    def _with(self, changes: dict[str, object]) -> Checked | None:
        try:
            return check(Query.model_validate(dict(self.checked.query) | changes), self.asked.model, self.asked.clock)
        except (Problem, ValueError):
            return None

    def _gives_way(self, condition: Condition) -> bool:
        asked, aggregates = _conditions(self.asked), self.asked.aggregates
        if contradicts(condition, asked) or drops_a_named_value(condition, asked):
            return True
        if isinstance(condition, FieldTest):
            # Android's share is of all platforms: its total would ignore the filter, whatever the note said.
            is_ignored = any(condition.ref in (part.whole or ()) for part in aggregates)
            if is_ignored or condition.ref.field in self.freed:
                return True
        # To ask for refunds is to mention the status that "exclude refunded orders" leaves out.
        if any(contradicts(condition, part.conditions) for part in aggregates):
            return True
        if contradicts(condition, _conditions(self.checked)):
            return True
        return any(_replaces(other, condition) for other in self.later)

    def _is_dated_otherwise(self) -> bool:
        tests = [item.ref.field for item in _conditions(self.asked) if isinstance(item, FieldTest)]
        return any(item.period for item in self.asked.query.related) or any(f and f.storage for f in tests)


def _conditions(checked: Checked) -> tuple[Condition, ...]:
    """Those of its filters, and then those of its `related`."""
    return next(iter(checked.conditions.values()))


def _replaces(later: Condition, earlier: Condition) -> bool:
    """Leaving a value out goes together with another wish, unless that wish asks for the value."""
    if subject_of(later) != subject_of(earlier):
        return False
    if any(isinstance(test, FieldTest) and test.op == "not_in" for test in (later, earlier)):
        return contradicts(earlier, [later]) or drops_a_named_value(earlier, [later])
    return True


async def _read(desk: Desk, choices: Choices, text: str, tables: Iterable[Table]) -> _Wish | None:
    """As a follow-up to counting the tables' rows. It must add or lift filters or a period, and do nothing else."""
    counting = Query(metrics=[f"count({table.id})" for table in tables])
    parsed = await Reader(desk, choices, counting).parse_with_lookups(text)
    if len(parsed.best) != 1:
        return None
    [reading], parts = parsed.best, _parts(parsed.chart)
    # "Orders over 50" is about orders, and does not become "players with over 50 orders" where players are measured.
    if any(item.having for item in reading.query.related):
        alone = (await Reader(desk, choices, None).parse_with_lookups(text)).best
        reading = alone[0] if len(alone) == 1 and alone[0].query.filters and not alone[0].query.related else reading
    query = reading.query
    # In "exclude test orders" the orders are only a noun, but "revenue" or "paying users" would be dropped.
    is_a_noun = query.metrics == counting.metrics or all(
        part.function == "count" and part.is_plain and not part.conditions for part in reading.aggregates
    )
    is_shaped = query.grain or query.compare or query.having or query.order or query.limit or query.time
    is_grouped = query.dimensions and not query.rows_of
    # Any word can be searched for, so "I like brevity" would pass for a filter.
    is_a_search = any(item.op == "contains" for item in query.filters)
    wish = _Wish(reading, False, _freed(parts), Hint("all_time") in parts)
    says_something = query.filters or query.related or query.period or wish.freed or wish.is_for_all_time
    if not (says_something and is_a_noun) or is_shaped or is_grouped or is_a_search:
        return None
    if Hint("also") not in parts or all(item.op.startswith("not_") for item in query.filters):
        return None if Hint("also") in parts and query.related else wish
    # "Also orders under 5" may ask for more rows, or for fewer.
    names_values = all(item.op in ("in", "in_segment") for item in query.filters) and not query.related
    return replace(wish, widens=True) if names_values else None


async def understand(desk: Desk, choices: Choices, text: str) -> StandingReading:
    """From the likeliest table that can take it."""
    model = desk.project.model
    alone = await Reader(desk, choices, None).parse_with_lookups(text)
    named = alone.chart.tables(model)
    tables = [*(table for table, _ in named.most_common()), *(t for t in model.tables.values() if t.time)]
    reading = StandingReading()
    for table in list(dict.fromkeys(tables))[:_TRIED_TABLES]:
        if wish := await _read(desk, choices, text, [table]):
            reading = _in_words(wish, desk)
            break
    reading.names_a_value = any(edge.symbol == "value" for edge in chain.from_iterable(alone.chart.edges))
    reading.is_a_question = bool(alone.best)
    return reading


def _in_words(wish: _Wish, desk: Desk) -> StandingReading:
    query, say = wish.reading.query, desk.say
    words = Explainer(wish.reading, say).filters()
    keys = [
        f"{item.field} {item.op} {item.values}" if wish.widens or item.op == "not_in" else item.field
        for item in query.filters
    ]
    keys += [item.rows for item in query.related]
    if wish.widens:
        words = [say("standing_also", condition=condition) for condition in words]
    words += dict.fromkeys(say("standing_freed", field=ref.label(say.language)) for ref in wish.freed)
    keys += {f"all {ref.name}" for ref in wish.freed}
    is_period = not words
    if query.period or wish.is_for_all_time:
        words.append(say("standing_period", period=query.period) if query.period else say("standing_all_time"))
        keys.append("period")
    return StandingReading(understood=say.join(words), key=", ".join(sorted(keys))[:200], is_period=is_period)
