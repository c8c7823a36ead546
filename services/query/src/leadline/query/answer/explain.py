"""A checked query in words: labels, definitions, and the whole reading as a question."""

from dataclasses import dataclass
from decimal import Decimal

from leadline.analysis.language import Say
from leadline.contracts.results import ColumnInfo, MetricDefinition, Understanding
from leadline.query.compile.check import Checked
from leadline.query.compile.conditions import Condition
from leadline.query.compile.metrics import Aggregate, Arithmetic, Declared, Formula, aggregates_in, format_of
from leadline.query.compile.plan import is_single_unit
from leadline.query.semantic.model import Ref
from leadline.query.semantic.vocabulary import plural

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_SHOWN_VALUES = 12


@dataclass(frozen=True)
class Explainer:
    checked: Checked
    say: Say
    in_full: bool = False
    """Whether every field is named with its table."""

    def columns(self) -> list[ColumnInfo]:
        checked, columns = self.checked, []
        if checked.grain:
            columns.append(ColumnInfo(label=self.say(checked.grain), role="time", grain=checked.grain))
        columns += [ColumnInfo(label=self._field(group.ref), role="dimension") for group in checked.groups]
        for formula in checked.metrics.values():
            format, unit = format_of(formula)
            columns.append(ColumnInfo(label=self.label(formula), role="metric", format=format, unit=unit))
        return columns

    def understanding(self) -> Understanding:
        checked, say = self.checked, self.say
        time = say.join(dict.fromkeys(self._field(ref) for ref in checked.times)) or None
        period = checked.span.label(say.language) if checked.span else None
        details = [say("period_by", period=period, time=time) if period else say("by_time", time=time)] if time else []
        return Understanding(
            text=say("comma_clause").join([self.question(with_period=False), *details]),
            metrics=[
                MetricDefinition(label=self.label(f), definition=self._definition(f)) for f in checked.metrics.values()
            ],
            dimensions=[self._field(group.ref) for group in checked.groups],
            filters=self._filters(),
            period=checked.span.days() if checked.span else None,
            time=time,
            time_zone=checked.clock.zone.key,
        )

    def question(self, with_period: bool = True) -> str:
        checked, query, say = self.checked, self.checked.query, self.say
        groups = [self._field(group.ref) for group in checked.groups if not group.is_currency]
        groups += [say(checked.grain)] if checked.grain else []
        text = say.join(self.label(formula) for formula in checked.metrics.values())
        if groups:
            text = say("grouped", metrics=text, groups=say.join(groups))
        if filters := self._filters():
            text = say("filtered", question=text, filters=say("and").join(filters))
        if with_period and (checked.span or query.time):
            period = (
                query.period
                if isinstance(query.period, str)
                else checked.span.label(say.language)
                if checked.span
                else ""
            )
            time = self._field(checked.times[0]) if query.time and checked.times else ""
            text = " ".join(say("during", question=text, time=time, period=period).split())
        if query.order and query.limit:
            text = say("top" if query.order[0].descending else "bottom", question=text, count=query.limit)
        elif query.limit:
            text = say("first", question=text, count=query.limit)
        return text

    def label(self, formula: Formula) -> str:
        match formula:
            case Declared(metric):
                name = metric.names.label(self.say.language)
                as_is = all(is_single_unit(self.checked, part.per) for part in aggregates_in(formula))
                return name if as_is else self.say("avg", field=name)
            case Aggregate(function, ref) if ref.field is None:
                things, rows = (plural(names.label(self.say.language)) for names in (ref.names, ref.root.names))
                return self.say("count_through" if ref.path else function, things=things, rows=rows)
            case Aggregate(function, ref):
                name = self._field(ref)
                if name == self.say("total_word"):
                    name = ref.label(self.say.language, in_full=True)
                if function == "sum" and self.say("total_word") in name:
                    return name
                return self.say(function, field=name, things=plural(name))
        return self._formula(formula, expand=False)

    def _definition(self, formula: Formula) -> str:
        text = self._formula(formula.formula if isinstance(formula, Declared) else formula, expand=True)
        about = formula.metric.names.description if isinstance(formula, Declared) else ""
        return self.say("described", definition=text, description=about) if about else text

    def _formula(self, formula: Formula, expand: bool) -> str:
        match formula:
            case Decimal():
                return f"{formula:f}"
            case Arithmetic(operator, left, right):
                a, b = (
                    f"({self._formula(side, expand)})" if isinstance(side, Arithmetic) else self._formula(side, expand)
                    for side in (left, right)
                )
                return f"{a} {_SIGNS[operator]} {b}"
            case Declared() if expand:
                return self.say(
                    "standing_for", label=self.label(formula), definition=self._formula(formula.formula, True)
                )
            case Aggregate() if expand:
                return self._aggregate(formula)
        return self.label(formula)

    def _aggregate(self, part: Aggregate) -> str:
        say, ref = self.say, part.of
        table = ref.table
        if ref.field:
            origin = f"({ref.field.spec.sql})" if ref.field.spec.sql else f"{table.relation.name}.{ref.field.column}"
            text = say(f"define_{part.function}", origin=origin)
        elif ref.path:
            text = say(
                "define_count_through",
                things=plural(ref.names.label(say.language)),
                table=ref.root.relation.name,
            )
        elif not part.counts_rows:
            text = say("define_count_distinct", origin=f"{table.relation.name}.{', '.join(table.identity)}")
        else:
            text = say("define_count_rows", table=table.relation.name)
        if part.conditions:
            text = say("filtered", question=text, filters=say("and").join(map(self._condition, part.conditions)))
        if part.per:
            text = say(
                "define_per" if is_single_unit(self.checked, part.per) else "define_average_per",
                definition=text,
                unit=say(part.per),
            )
        return text

    def _filters(self) -> list[str]:
        return [self._condition(condition) for condition in next(iter(self.checked.conditions.values()))]

    def _condition(self, condition: Condition) -> str:
        say = self.say
        values = [
            say("yes" if value else "no") if isinstance(value, bool) else str(value) for value in condition.values
        ]
        shown = (
            say.join(values, "or")
            if len(values) <= _SHOWN_VALUES
            else say("many_values", first=values[0], count=len(values) - 1)
        )
        ref = condition.ref
        subject = Ref(ref.root, ref.path) if ref.path and ref.field is ref.table.display else ref
        return say(
            f"op_{condition.op}",
            field=self._field(subject),
            values=shown,
            low=values[:1] and values[0],
            high=values[-1:] and values[-1],
        )

    def _field(self, ref: Ref) -> str:
        return ref.label(self.say.language, self.in_full)
