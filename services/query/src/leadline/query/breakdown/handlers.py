import math
from contextlib import suppress

from leadline.contracts.breakdown import BREAK_DOWN, Breakdown, BreakdownRequest, Factors, Leaves, Named
from leadline.contracts.errors import InvalidQuery
from leadline.contracts.results import QueryResult
from leadline.query import lessons
from leadline.query.answer.desk import Desk
from leadline.query.answer.standing import StandingDesk
from leadline.query.answer.understanding import Reader
from leadline.query.answering import QueryService
from leadline.query.breakdown import asking, choosing, periods
from leadline.query.breakdown.leaves import read_leaves
from leadline.query.breakdown.terms import terms_of
from leadline.query.compile.check import Checked, Group, check
from leadline.query.compile.formulas import Formula, aggregates_in
from leadline.query.problems import PHRASES, Problem
from leadline.query.sources.postgres import Source
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[QueryService]()


@handlers.of(BREAK_DOWN)
async def break_down(service: QueryService, request: BreakdownRequest, call: Call) -> Breakdown:
    project = await service.projects.get(call.db, request.project_id, call.caller)
    desk = service.desk(project, PHRASES[request.language], request.now, fresh=True)
    choices = lessons.Choices(call.db, request.project_id, call.caller.user_id)
    question = request.readings[0] if request.readings else ""
    standing = StandingDesk(**vars(desk), choices=choices, standing=request.standing, question=question)
    try:
        asked, notes = await asking.read(request, Reader(desk, choices, request.previous))
        asked, of_the_period = await standing.dated(asked)
        notes = [*of_the_period, *notes]
        checked, is_swapped = await asking.compared(asked, desk, may_swap=request.query is None)
        overall = await (standing if request.standing else desk).run(checked, notes)
        if overall.column_info[0].role != "metric":
            raise Problem("why_one_currency")
        checked = check(overall.query or checked.query, project.model, desk.clock)
        named = [choosing.group_named(checked, name) for name in asked.query.dimensions]
        return await _breakdown(checked, named, overall, desk, is_swapped)
    except Problem as problem:
        raise InvalidQuery(problem.message(desk.say)) from None


async def _breakdown(
    checked: Checked, named: list[Group], overall: QueryResult, desk: Desk, is_swapped: bool
) -> Breakdown:
    [name] = checked.query.metrics
    [formula] = check(checked.query.model_copy(update={"compare": []}), checked.model, checked.clock).metrics.values()
    amount = choosing.amount_of(name, formula)
    groups, source, language = choosing.dimensions(checked, named), desk.project.source, desk.say.language
    leaves = None
    if (sums := terms_of(formula)) and groups and isinstance(source, Source):
        with desk.withholding_values():
            leaves = await read_leaves(checked, sums, groups, desk.lookups(source))
        groups = groups[: len(leaves.codes)]
        leaves = leaves if _adds_up(leaves, formula, overall) else None
    history, pairs = periods.with_history(checked, overall.data_from)
    return Breakdown(
        overall=overall,
        is_swapped=is_swapped,
        amount=amount,
        dimensions=[Named(name=group.name, label=group.ref.label(language)) for group in groups],
        named=len(named),
        leaves=leaves,
        history=history,
        pairs=pairs,
        crosses_weekdays=periods.crosses_weekdays(checked),
        factors=_if_valid(choosing.factors(checked, name, formula), checked),
        things=[
            Named(name=group.name, label=group.ref.label(language))
            for group in (choosing.things(checked) if amount else [])
        ],
        arrivals=periods.arrivals(checked),
    )


def _adds_up(leaves: Leaves, formula: Formula, overall: QueryResult) -> bool:
    """Plain totals always do. A rolling count or a funnel does only if nobody is in two leaves."""
    if all(part.is_plain for part in aggregates_in(formula)):
        return True
    totals = [float(sum(side.values)) for side in leaves.sides]
    divisors = totals[2:] or [1, 1]
    return all(
        divisor and math.isclose(total / divisor, float(cell or 0), rel_tol=1e-6)
        for total, divisor, cell in zip(totals, divisors, overall.rows[0], strict=False)
    )


def _if_valid(factors: Factors | None, checked: Checked) -> Factors | None:
    """A filter may not reach a factor's table."""
    with suppress(Problem):
        if factors and check(
            checked.query.model_copy(update={"metrics": factors.metrics}), checked.model, checked.clock
        ):
            return factors
    return None
