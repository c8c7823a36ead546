"""The steps' outcomes as one report."""

from collections.abc import Iterator

from leadline.analysis.language import Say
from leadline.contracts.outlines import Frame
from leadline.contracts.plans import Step
from leadline.contracts.reports import Content, Point, Section
from leadline.report.assemble.cards import figures_in
from leadline.report.assemble.causes import DrillDown, cause_sections, drill_downs
from leadline.report.assemble.summary import Summary
from leadline.report.assemble.tables import breakdown_section, table_section
from leadline.report.assemble.telling import Teller
from leadline.report.assemble.trends import trend_section
from leadline.report.execute.outcomes import Outcome
from leadline.report.insights.rules import Figure, RuleBook
from leadline.report.wording import capitalised

_OTHER_FINDINGS = 3


def title_of(frame: Frame, say: Say) -> str:
    return frame.plan.title or say(f"title_{frame.unit}" if frame.unit else "title")


def assemble(
    frame: Frame, outcomes: dict[str, Outcome], rules: RuleBook, notes: list[str], say: Say
) -> tuple[Content, list[DrillDown]]:
    ordered = [outcomes[step.id] for step in frame.plan.steps]
    teller = Teller(say, frame, rules, _scope(ordered))
    explained = [each for outcome in ordered for each in outcome.explained]
    unusual = {
        each.metric
        for each in explained
        if each.period.end == (frame.period and frame.period.end) and not each.is_usual
    }
    every = (series for outcome in ordered for series in outcome.series)
    unusual |= {series.query.metrics[0] for series in every if any(series.episodes(frame.period))}
    figures, cards = [], []
    for measured in (each for outcome in ordered for each in outcome.figures):
        own, moves = figures_in(measured, teller)
        cards += own
        figures += [Figure(measured.metric, move, measured.metric in unusual) for move in moves]
    summary = Summary(figures, ordered, teller)
    sections = [each for step in frame.plan.steps for each in _sections(step, outcomes[step.id], summary)]
    sections += _failed_projects(frame.plan.steps, outcomes, say)
    points = summary.points()
    if not any(figure.move.value is not None for figure in figures):
        found = (Point(text=say("under", title=s.title, finding=s.findings[0])) for s in sections if s.findings)
        shown = [Point(text=say("shows", titles=say.join(s.title for s in sections if not s.missing)))]
        points += [Point(text=say("no_figures"), tone="warning")] if figures else list(found)[:_OTHER_FINDINGS] or shown
    if missing := [section.title for section in sections if section.missing]:
        points.append(Point(text=say("is_missing", titles=say.join(missing)), tone="warning"))
    content = Content(
        language=say.language,
        project_ids=[project for outcome in ordered for project in outcome.projects] or [frame.project_id],
        baseline=frame.baseline,
        time_zone=frame.time_zone,
        scope=teller.scope,
        notes=list(dict.fromkeys((*notes, *frame.notes))),
        points=points,
        cards=cards,
        sections=sections,
        actions=list(summary.actions()),
        drill_downs=[],
        results=teller.results,
    )
    return content, list(drill_downs(explained, teller))


def _failed_projects(steps: list[Step], outcomes: dict[str, Outcome], say: Say) -> list[Section]:
    """Each reason once, under the first figure that it costs."""
    failed: dict[tuple[str, str], Section] = {}
    for step in steps:
        for result in filter(None, (outcomes[step.id].result, *(each.result for each in outcomes[step.id].figures))):
            for project, reason in result.failed_projects.items():
                metrics = say.join(each.label for each in result.understood.metrics)
                title = say("of_group", metric=capitalised(metrics), group=project)
                failed.setdefault(
                    (project, reason), Section(step_id=step.id, kind=step.kind, title=title, missing=reason)
                )
    return list(failed.values())


def _scope(outcomes: list[Outcome]) -> list[str]:
    results = [result for o in outcomes for result in (o.result, *(each.result for each in o.figures)) if result]
    return [
        each
        for result in results[:1]
        for each in result.understood.filters
        if all(each in r.understood.filters for r in results)
    ]


def _sections(step: Step, outcome: Outcome, summary: Summary) -> Iterator[Section]:
    result, teller = outcome.result, summary.teller
    if step.kind == "breakdown" and result and [row[0] for row in result.rows] == [None] and not step.title:
        return
    if step.kind == "breakdown" and result:
        section = breakdown_section(step, result, outcome.overall, teller)
        # An incident of one segment also shows in those that overlap it, which is no news.
        episodes = [episode for episode in summary.episodes if episode.series in outcome.series]
        if episodes and outcome.by_day:
            section.findings += map(teller.unusual, episodes)
            section.sources.append(teller.cite(outcome.by_day))
        yield section
    elif outcome.series and result:
        yield from (trend_section(step, result, series, teller) for series in outcome.series)
    elif result:
        yield table_section(step, result, teller)
    yield from cause_sections(step, outcome.explained, teller)
    for figure in outcome.figures:
        if "project" in figure.result.columns:
            yield breakdown_section(step, figure.result, None, teller)
    if outcome.error:
        yield Section(step_id=step.id, kind=step.kind, title=_name(step, teller.say), missing=outcome.error)


def _name(step: Step, say: Say) -> str:
    query = step.query
    asked = (
        say.join([*query.metrics, *query.dimensions] or [query.rows_of or ""])
        if query and step.kind != "figures"
        else step.question
    )
    return step.title or (
        say("under", title=say(f"kind_{step.kind}"), finding=asked) if asked else say(f"kind_{step.kind}")
    )
