"""Text -> Query, with no model. It answers only when every word is accounted for and one reading is cheapest."""

from dataclasses import dataclass, field

from pydantic import ValidationError

from leadline.analysis.periods.calendar import Clock
from leadline.contracts.query import Query
from leadline.query.compile.check import Checked, check
from leadline.query.compile.formulas import core
from leadline.query.parse.assembly import assemble
from leadline.query.parse.declared import cost_of_exclusions, named_metrics_first
from leadline.query.parse.intent import read_intent
from leadline.query.parse.lexicon import Lexicon
from leadline.query.parse.reaching import cheapest
from leadline.query.parse.readings import Chart, read
from leadline.query.problems import Problem
from leadline.query.semantic.model import Model

_VAGUE = ("cannot_combine", "nothing_to_measure")
_FINAL = (
    "repeated_measure",
    "not_summed",
    "other_age",
    "ratio_rows",
    "unordered_rows",
    "not_of_a_line",
    "not_of_an_entry",
    "both_directions",
    "unlike_rows",
)
"""These refuse the very thing that was asked for, so a less likely reading must not answer in its place."""


@dataclass(frozen=True)
class Parse:
    chart: Chart
    best: list[Checked] = field(default_factory=list)
    """One is an answer, and several are a tie."""
    problem: Problem | None = None
    """Why the likeliest reading failed, when all did."""


def parse(question: str, model: Model, lexicon: Lexicon, clock: Clock, previous: Query | None = None) -> Parse:
    chart = read(question, model, lexicon, clock)
    found: list[tuple[float, Checked]] = []
    problems: list[tuple[bool, float, Problem]] = []
    for cost, parts in chart.readings():
        if found and cost > min(best for best, _ in found) + 1e-6:
            break
        try:
            for extra, outcome in assemble(read_intent(parts), model, clock, previous):
                try:
                    if isinstance(outcome, Problem):
                        raise outcome
                    checked = check(outcome, model, clock)
                    found.append((cost + extra + cost_of_exclusions(checked), checked))
                except Problem as problem:
                    problems.append((problem.key in _VAGUE, cost + extra, problem))
        except Problem as problem:
            problems.append((problem.key not in _FINAL, cost, problem))
        except ValidationError:
            problems.append((True, cost, Problem("cannot_combine")))
    least = min((cost for cost, _ in found), default=0)
    if refused := [problem for _, cost, problem in problems if problem.key in _FINAL and cost < least]:
        return Parse(chart, problem=refused[0])
    if found:
        best = named_metrics_first([checked for _, checked in cheapest(found)])
        return Parse(chart, list({meaning(checked): checked for checked in best}.values()))
    return Parse(chart, problem=min(problems, key=lambda item: item[:2])[2] if problems else None)


def meaning(checked: Checked) -> object:
    """Equal for two queries that differ only in how they name things."""
    conditions = frozenset(condition for conditions in checked.conditions.values() for condition in conditions)
    groups = tuple(ref for group in checked.groups for ref in group.refs.values())
    query = checked.query
    ranking = tuple(order.descending for order in query.order), query.limit, len(query.limit_per)
    metrics = tuple(map(core, checked.metrics.values())), checked.having
    return metrics, groups, conditions, tuple(checked.periods), checked.grain, ranking, query.rows_of
