"""Running one step: its typed queries, with the plan's period and filters."""

from contextlib import suppress

from leadline.contracts.errors import InvalidQuery, LeadlineError, NotFound
from leadline.contracts.outlines import GET_VIEW
from leadline.contracts.plans import Step
from leadline.contracts.query import Filter, Order, Query
from leadline.contracts.wire import InProject
from leadline.report.execute import explaining, watching
from leadline.report.execute.outcomes import Measured, Outcome
from leadline.report.execute.running import Run, total_of
from leadline.report.insights.series import points_in
from leadline.report.plan.planner import projects_of

_SPARK = 12


async def run_step(step: Step, run: Run) -> Outcome:
    if problem := run.frame.problems.get(step.id):
        raise InvalidQuery(problem)
    if step.kind == "projects":
        return await _projects(run)
    if step.query is None:
        return await explaining.what_moved_most(step, run)
    filters = [*run.frame.plan.filters, *step.query.filters, *_within(step, run)]
    query = step.query.model_copy(update={"filters": filters})
    match step.kind:
        case "figures":
            return await _figures(step, query, run)
        case "trend":
            return await watching.trend(step, query, run)
        case "breakdown":
            return await _breakdown(step, query, run)
        case "cause":
            return await explaining.one_metric(step, query, run)
    period = run.ending(step.history, query.grain) if step.history and query.grain else run.frame.period
    return Outcome(result=await run.ask(step, query, period=query.period or period))


def _within(step: Step, run: Run) -> list[Filter]:
    if not step.within:
        return []
    result = run.needed(step.within).result
    if not (result and result.query and result.rows) or run.projects(step):
        raise InvalidQuery(run.say("no_largest_value"))
    named = zip(result.query.dimensions, result.rows[0], strict=False)
    own = [Filter(field=name, op="is_null") if v is None else Filter(field=name, values=[v]) for name, v in named]
    return [*result.query.filters[len(run.frame.plan.filters) :], *own]


async def _projects(run: Run) -> Outcome:
    named, views = run.frame.plan.target_project_ids, {}
    for project in projects_of(run.frame.plan, run.asker.caller, run.say):
        # A project may have no data yet.
        with suppress(*([] if named else [NotFound])):
            views[project] = await run.asker.ask(GET_VIEW, InProject(project_id=project))
    return Outcome(projects=views)


async def _figures(step: Step, query: Query, run: Run) -> Outcome:
    """A query for each, since a comparison stops where the data of any of its tables does."""
    outcome, unit, errors = Outcome(), run.frame.unit, []
    for name in query.metrics:
        try:
            figure = Measured(metric=name, result=await run.compare(step, query, metrics=[name]))
        except LeadlineError as error:
            if error.retryable:
                raise
            errors.append((name, error))
            continue
        outcome.figures.append(figure)
        if unit and figure.result.column_info[0].role == "metric":
            with suppress(InvalidQuery):
                history = await run.ask(step, query, metrics=[name], period=run.ending(_SPARK, unit), grain=unit)
                if len(history.columns) == 2:
                    figure.history = [point.value for point in points_in(history, history.rows, run.frame)]
    if not outcome.figures:
        raise errors[0][1]
    outcome.error = " ".join(f"{name}: {error.message}" for name, error in errors) or None
    return outcome


async def _breakdown(step: Step, query: Query, run: Run) -> Outcome:
    result = await run.compare(step, query, order=query.order or [Order(by=query.metrics[0])])
    outcome = Outcome(result=result, overall=await run.compare(step, total_of(query)))
    if any(other.kind == "cause" and not other.query and step.id in other.needs for other in run.frame.plan.steps):
        outcome.by_day, outcome.series = await watching.segments(step, query, result, run)
    return outcome
