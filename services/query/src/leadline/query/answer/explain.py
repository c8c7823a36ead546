"""A checked query in words: labels, and the whole reading as a question."""

import re
from dataclasses import dataclass
from decimal import Decimal

from leadline.analysis.language import Say
from leadline.contracts.query import DateRange, Operator, Period
from leadline.query.compile.check import TIME, Checked
from leadline.query.compile.formulas import (
    Aggregate,
    Arithmetic,
    Behaviour,
    Condition,
    Declared,
    Derived,
    Formula,
    Membership,
    Threshold,
    aggregates_in,
)
from leadline.query.compile.periods import Compared, date_period
from leadline.query.compile.plan import is_single_unit
from leadline.query.semantic.model import Ref
from leadline.query.semantic.names import Names
from leadline.query.semantic.vocabulary import plural

SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "%": "÷"}
_SHOWN_VALUES = 12
_ID_OF = re.compile(r"(.+?)(?: (?:id|no|number)|ID|编号)")


@dataclass(frozen=True)
class Explainer:
    checked: Checked
    say: Say
    in_full: bool = False
    """Whether every field is named with its table."""
    as_read: list[Compared] | None = None
    """The periods, if a comparison cut them."""

    @property
    def periods(self) -> list[Compared]:
        return self.as_read or self.checked.periods

    def question(self, with_period: bool = True) -> str:
        checked, query, say = self.checked, self.checked.query, self.say
        text = self._subject()
        if filters := self.filters():
            text = say("filtered", question=text, filters=say("and").join(filters))
        if with_period and (query.period or query.time):
            time = self.field(checked.times[0]) if query.time and checked.times else ""
            text = " ".join(say("during", question=text, time=time, period=self._phrase(query.period)).split())
        for other in query.compare if with_period else ():
            text = say("versus", question=text, period=self._phrase(other))
        if query.limit:
            which = ("top" if query.order[0].descending else "bottom") if query.order else "first"
            which = (
                {"top": "latest", "bottom": "earliest"}[which] if query.order and query.order[0].by == TIME else which
            )
            text = say(which, question=text, count=query.limit)
        if query.limit_per:
            labels = {group.name: self.field(group.ref) for group in checked.groups} | {
                TIME: say(checked.grain or "day")
            }
            text = say("within_each", question=text, groups=say.join(labels[name] for name in query.limit_per))
        return text

    def _subject(self) -> str:
        checked, say = self.checked, self.say
        groups = [self.field(group.ref) for group in checked.groups if not group.is_currency]
        if not checked.metrics:
            things = plural(next(iter(checked.conditions)).label(say.language)) if checked.query.rows_of else None
            return say("list_of", things=things or say.join(map(plural, groups)))
        own = (
            f.subject if isinstance(f, Derived) and f.kind in ("in_period", "change", "change_rate") else f
            for f in checked.metrics.values()
        )
        text = say.join(dict.fromkeys(map(self.label, own)))
        groups += [say(checked.grain)] if checked.grain else []
        return say("grouped", metrics=text, groups=say.join(groups)) if groups else text

    def _phrase(self, period: Period | None) -> str:
        if isinstance(period, DateRange):
            return date_period(period, self.checked.clock).label(self.say.language)
        return self.say(period) if period and period.startswith("previous_") else period or ""

    def label(self, formula: Formula | Names) -> str:
        say = self.say
        match formula:
            case Names():
                return formula.label(say.language)
            case Decimal():
                return f"{formula:f}"
            case Declared(metric):
                name = metric.names.label(say.language)
                as_is = all(is_single_unit(self.checked, part) for part in aggregates_in(formula))
                return name if as_is else say("avg", field=name)
            case Derived():
                return self._derived(formula)
            case Arithmetic(sign, left, right):
                a, b = (
                    f"({self.label(side)})" if isinstance(side, Arithmetic) else self.label(side)
                    for side in (left, right)
                )
                return f"{a} {SIGNS[sign]} {b}"
        return self._aggregate(formula)

    def _derived(self, formula: Derived) -> str:
        say, detail, subject = self.say, formula.detail, formula.subject
        name = (
            subject.metric.names.label(say.language)
            if isinstance(subject, Declared) and formula.kind == "average"
            else self.label(subject)
        )
        match formula.kind, detail:
            case "in_period", int(at):
                span = self.periods[at].span
                moved = self.checked.query.compare[at - 1] if at else ""
                detail = span.label(say.language) if span.start or not at else self._phrase(moved)
                return say("in_period", subject=name, detail=detail) if self.checked.span or at else name
            case "retention" | "ltv", (str(unit), int(number)):
                return say(formula.kind, subject=name, unit=say(unit), number=number)
            case "in_unit", _ if isinstance(subject, Aggregate) and formula.formula is not subject:
                name = say(subject.function, field=say("duration"), percent=_percent(subject))
            case "count_with", (Ref() as thing, least):
                return say("count_with", things=plural(self.field(thing)), subject=name, least=least)
            case "per", Ref() as thing:
                detail = self.field(thing)
            case "average", str(unit) if isinstance(subject, Declared) and subject.metric.spec.per == unit:
                return say("avg", field=name)
            case "average", str(unit):
                detail = say(unit)
        return say(formula.kind, subject=name, detail=detail)

    def _aggregate(self, part: Aggregate) -> str:
        say, ref = self.say, part.of
        if ref.field is None:
            things, rows = (plural(names.label(say.language)) for names in (ref.names, ref.root.names))
            return say("count_through" if ref.path else part.function, things=things, rows=rows)
        name = self.field(ref)
        if name == say("total_word"):
            name = ref.label(say.language, in_full=True)
        if part.function == "sum" and say("total_word") in name:
            return name
        if part.function == "count_distinct" and (thing := _ID_OF.fullmatch(name)) and ref.field.identifies:
            return say("count", things=plural(thing[1]))
        return say(part.function, field=name, things=plural(name), percent=_percent(part))

    def filters(self) -> list[str]:
        conditions = next(iter(self.checked.conditions.values()))
        return [self.condition(item) for item in (*conditions, *self.checked.having)]

    def condition(self, condition: Condition | Threshold) -> str:
        say = self.say
        match condition:
            case Threshold(formula, op, values):
                return self._test(self.label(formula), op, values)
            case Membership(segment, _, is_member):
                return say("op_in_segment" if is_member else "op_not_in_segment", segment=self.label(segment.names))
            case Behaviour():
                return self._behaviour(condition)
        ref = condition.ref
        is_named_thing = ref.path and ref.field is ref.table.display and condition.op in ("in", "not_in")
        return self._test(
            self.field(Ref(ref.root, ref.path) if is_named_thing else ref), condition.op, condition.values
        )

    def _test(self, subject: str, op: Operator, values: tuple[object, ...]) -> str:
        say = self.say
        words = [say("yes" if value else "no") if isinstance(value, bool) else str(value) for value in values] or [""]
        many = say("many_values", first=words[0], count=len(words) - 1)
        shown = say.join(words, "or") if len(words) <= _SHOWN_VALUES else many
        return say(f"op_{op}", field=subject, values=shown, low=words[0], high=words[-1])

    def _behaviour(self, behaviour: Behaviour) -> str:
        say = self.say
        details = [self.condition(item) for item in (*behaviour.conditions, *behaviour.having)]
        if behaviour.period:
            details.append(date_period(behaviour.period, self.checked.clock).label(say.language))
        if behaviour.period and not behaviour.rows.path and (time := behaviour.rows.root.time):
            text = say("dated" if behaviour.exists else "not_dated", time=self.field(time), days=details.pop())
            return say("and").join((text, *details))
        key = ("has" if behaviour.exists else "lacks") + ("_such" if behaviour.having else "")
        text = say(key, thing=self.field(behaviour.thing), rows=plural(behaviour.rows.root.label(say.language)))
        return say("with_details", text=text, details=say("comma_clause").join(details)) if details else text

    def field(self, ref: Ref) -> str:
        return ref.label(self.say.language, self.in_full)


def _percent(part: Aggregate) -> str:
    return f"{((part.fraction or Decimal(0)) * 100).normalize():f}"
