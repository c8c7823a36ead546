"""The analyst's explanations as sections, and the questions that would dig further."""

from collections.abc import Iterator
from dataclasses import dataclass

from leadline.contracts.plans import Step
from leadline.contracts.query import Filter, Query
from leadline.contracts.reports import Section
from leadline.report.assemble.charts import labelled_waterfall
from leadline.report.assemble.tables import table_section
from leadline.report.assemble.telling import Teller
from leadline.report.execute.outcomes import Explained

_MOST_FINDINGS = 5


def repeats(one: Explained, earlier: list[Explained]) -> bool:
    """Whether it finds what was found for another metric or other days."""

    def gist(each: Explained) -> object:
        return each.project_id, each.causes[0].where if each.causes else (each.verdict, each.period, each.is_up)

    return any(gist(other) == gist(one) for other in earlier if not other.is_usual)


def cause_sections(step: Step, explained: list[Explained], teller: Teller) -> Iterator[Section]:
    """Unless it was asked for, a move that is usual, or has a cause that was told already, gets none."""
    say = teller.say
    for at, each in enumerate(explained):
        if not step.query and (each.is_usual or repeats(each, explained[:at])):
            continue
        result = each.result
        is_split = result.column_info[0].role == "dimension" and not each.causes
        metric = say("of_group", metric=each.label, group=each.project_id) if each.project_id else each.label
        days = say("against", period=teller.days(each.period), baseline=teller.days(each.baseline))
        title = say("why_rose" if each.is_up else "why_fell", metric=metric)
        if each.period != teller.frame.period:
            title = say("of_group", metric=title, group=teller.days(each.period, with_year=False))
        yield table_section(step, result, teller).model_copy(
            update={
                "kind": "cause",
                "title": step.title if step.title and step.query else title,
                "subtitle": teller.subtitle(
                    result, days, say("split_by", dimension=result.column_info[0].label) if is_split else None
                ),
                "findings": [finding.text for finding in result.findings[:_MOST_FINDINGS]],
                "chart": labelled_waterfall(result.chart) if result.chart else None,
            }
        )


@dataclass(frozen=True)
class DrillDown:
    question: str
    meant: Query

    def is_read_as(self, query: Query) -> bool:
        def gist(each: Query) -> object:
            values = sorted((item.op, sorted(map(str, item.values))) for item in each.filters)
            return each.metrics, values, each.grain, len(each.dimensions), each.related, each.time

        return gist(query) == gist(self.meant)


def _breakdowns_of(metric: str, teller: Teller) -> set[str]:
    queries = (step.query for step in teller.frame.plan.steps if step.kind == "breakdown" and step.query)
    return {name for query in queries if query.metrics == [metric] for name in query.dimensions}


def drill_downs(explained: list[Explained], teller: Teller) -> Iterator[DrillDown]:
    """Into each cause, by another dimension and by day. They are offered only if the parser reads them as meant."""
    say = teller.say
    for at, each in enumerate(explained):
        query = each.result.query
        if each.is_usual or each.project_id or not query or repeats(each, explained[:at]):
            continue
        where = each.causes[0].where if each.causes else {}
        filters = [
            *query.filters,
            *(Filter(field=name, values=[value]) for name, value in where.items() if value is not None),
        ]
        named = say("and").join(str(value) for item in filters for value in item.values)
        values = {
            "metric": each.label,
            "where": say("drill_where", values=named) if named else "",
            "end": each.period.end,
        }
        meant = query.model_copy(update={"filters": filters})
        told = _breakdowns_of(each.metric, teller) if each.period == teller.frame.period and not where else set(where)
        for name, label in [(name, label) for name, label in each.dimensions if name not in told][:1]:
            key = "drill_by_on" if each.period.start == each.period.end else "drill_by"
            question = say(key, dimension=label, start=each.period.start, **values)
            yield DrillDown(question, meant.model_copy(update={"dimensions": [name]}))
        if where:
            yield DrillDown(
                say("drill_daily", start=each.baseline.start, **values), meant.model_copy(update={"grain": "day"})
            )
