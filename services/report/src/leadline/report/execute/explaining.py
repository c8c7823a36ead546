"""Asking the analyst why."""

from dataclasses import replace

from leadline.contracts.analysis import ANALYZE, AnalysisRequest
from leadline.contracts.errors import InvalidQuery, LeadlineError
from leadline.contracts.plans import Step
from leadline.contracts.query import Query
from leadline.report.execute.choosing import Puzzle, puzzles_in
from leadline.report.execute.outcomes import Explained, Outcome
from leadline.report.execute.running import Run, total_of


async def one_metric(step: Step, query: Query, run: Run) -> Outcome:
    assert run.frame.period and run.frame.baseline
    puzzle = Puzzle(query, run.frame.period, run.frame.baseline)
    return await _explain([replace(puzzle, project_id=each) for each in run.projects(step)] or [puzzle], run)


async def what_moved_most(step: Step, run: Run) -> Outcome:
    earlier = [run.outcomes[name] for name in step.needs if not run.outcomes[name].projects]
    if earlier and all(outcome.has_failed for outcome in earlier):
        raise InvalidQuery(run.say("needs_a_failed_step", reason=earlier[0].error))
    return await _explain(puzzles_in(earlier, run.frame), run)


async def _explain(puzzles: list[Puzzle], run: Run) -> Outcome:
    outcome = Outcome()
    for puzzle in puzzles:
        try:
            explained = await _explained(puzzle, run)
            is_open = explained.verdict in ("unexplained", "nothing_unusual")
            if is_open and puzzle.nearer and puzzle.nearer != puzzle.baseline:
                again = await _explained(replace(puzzle, baseline=puzzle.nearer), run)
                explained = again if again.causes or (explained.is_usual and not again.is_usual) else explained
            outcome.explained.append(explained)
        except LeadlineError as error:
            if error.retryable:
                raise
            outcome.error = error.message
    return outcome


async def _explained(puzzle: Puzzle, run: Run) -> Explained:
    query = puzzle.query
    request = AnalysisRequest(
        project_id=puzzle.project_id or run.frame.project_id,
        query_text="why",
        previous=total_of(query).model_copy(update={"period": puzzle.period, "compare": [puzzle.baseline]}),
        dimensions=query.dimensions[:3],
        now=run.now,
        language=run.say.language,
    )
    analysis = await run.asker.ask(ANALYZE, request)
    return Explained(
        metric=query.metrics[0],
        label=analysis.metric,
        project_id=puzzle.project_id,
        period=puzzle.period,
        baseline=puzzle.baseline,
        is_up=(analysis.change or 0) > 0,
        verdict=analysis.verdict,
        root_cause=analysis.root_cause,
        causes=analysis.causes,
        dimensions=[(dimension.name, dimension.label) for dimension in analysis.dimensions],
        result=analysis.result,
    )
