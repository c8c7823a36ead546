"""The steps' outcomes as one report."""

from collections.abc import Iterator

from leadline.analysis.language import Say
from leadline.contracts.outlines import Frame
from leadline.contracts.plans import Step
from leadline.contracts.reports import Card, Content, Point, Section
from leadline.report.assemble.causes import DrillDown, cause_sections, drill_downs
from leadline.report.assemble.summary import Summary
from leadline.report.assemble.tables import breakdown_section, table_section
from leadline.report.assemble.telling import Teller
from leadline.report.assemble.trends import trend_section
from leadline.report.execute.outcomes import Measured, Outcome
from leadline.report.insights.moves import Move, late_for, moves_in
from leadline.report.insights.rules import Figure, RuleBook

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
    unusual |= {
        o.result.query.metrics[0]
        for o in ordered
        if o.series and o.result and o.result.query and any(o.series.episodes(frame.period))
    }
    figures, cards = [], []
    for measured in (each for outcome in ordered for each in outcome.figures):
        result = measured.result
        name = result.query.metrics[0] if result.query else ""
        own = moves_in(result, frame)
        totals = moves_in(result, frame, of_totals=True) if "project" in result.columns else own
        cards += [_card(name, move, measured, teller) for move in totals]
        figures += [Figure(name, move, name in unusual) for move in (own if totals is own else [*totals, *own])]
    sections = [section for step in frame.plan.steps for section in _sections(step, outcomes[step.id], teller)]
    summary = Summary(figures, ordered, teller)
    points = summary.points()
    if not any(figure.move.value is not None for figure in figures):
        found = (Point(text=say("under", title=s.title, finding=s.findings[0])) for s in sections if s.findings)
        points += list(found)[:_OTHER_FINDINGS] or [Point(text=say("no_figures"), tone="warning")]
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
        actions=summary.actions(),
        drill_downs=[],
        results=teller.results,
    )
    return content, list(drill_downs(explained, teller))


def _scope(outcomes: list[Outcome]) -> list[str]:
    results = [result for o in outcomes for result in (o.result, *(each.result for each in o.figures)) if result]
    return [
        each
        for result in results[:1]
        for each in result.understood.filters
        if all(each in r.understood.filters for r in results)
    ]


def _card(name: str, move: Move, measured: Measured, teller: Teller) -> Card:
    result = measured.result
    at = len(move.labels)
    [row] = [row for row in (result.totals if "project" in result.columns else result.rows) if row[:at] == move.labels][
        :1
    ]
    late = [teller.say("incomplete")] if late_for(result, teller.frame) else []
    return Card(
        metric=name,
        label=" · ".join(filter(None, (teller.subject(move), teller.subtitle(result)))),
        unit=move.column.unit,
        value=None if move.value is None else row[at],
        baseline=None if move.baseline is None else row[at + 1],
        change_rate=None if move.rate is None else float(move.rate),
        shown=teller.number(move.value, move.column),
        baseline_shown=teller.number(move.baseline, move.column),
        change=teller.change(name, move),
        spark=measured.history,
        notes=late or result.notes,
        source=teller.cite(result),
    )


def _sections(step: Step, outcome: Outcome, teller: Teller) -> Iterator[Section]:
    result = outcome.result
    if outcome.series and result:
        yield trend_section(step, result, outcome.series, teller)
    elif step.kind == "breakdown" and result:
        yield breakdown_section(step, result, outcome.overall, teller)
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
