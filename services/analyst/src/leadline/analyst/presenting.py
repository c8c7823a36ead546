"""A case as a reply: the analysis, with a result that has its table and its waterfall."""

from leadline.analysis.charts import chart_of
from leadline.analysis.language import Say
from leadline.analyst.case import Case
from leadline.analyst.telling import Teller
from leadline.analyst.waterfall import waterfall
from leadline.contracts.analysis import Analysis, Contribution
from leadline.contracts.results import Cell, ColumnInfo, Finding, QueryResult


def present(case: Case, assumed: str | None, say: Say) -> Analysis:
    overall = case.breakdown.overall
    _put_the_telling_first(case)
    findings = Teller(case, say).findings(assumed)
    result = _result(case, findings, say)
    return Analysis(
        metric=overall.understood.metrics[0].label,
        period=overall.understood.period,
        baseline_period=overall.understood.compared_with[0],
        total_current=case.current,
        total_baseline=case.baseline,
        change=case.change,
        change_rate=case.change_rate,
        verdict=case.verdict,
        root_cause=findings[case.change is not None].text,
        confidence=case.confidence,
        explanation=result.summary,
        causes=[suspect.cause for suspect in case.causes],
        contributions=case.dimensions[0].contributions if case.dimensions else [],
        combinations=_combinations(case),
        dimensions=case.dimensions,
        factors=case.factors[0] if case.factors else [],
        result=result,
    )


def _put_the_telling_first(case: Case) -> None:
    named, mix = (
        case.breakdown.named if case.cube else len(case.dimensions),
        case.mix if case.verdict == "mix" else None,
    )
    telling = [mix.name] if mix else [name for suspect in case.causes for name in suspect.cause.where]
    if case.verdict == "unexplained":
        telling = [case.breakdown.dimensions[at].name for at in case.uneven]
    case.dimensions[named:] = sorted(case.dimensions[named:], key=lambda dimension: dimension.name not in telling)


def _combinations(case: Case) -> list[Contribution]:
    names = [dimension.name for dimension in case.breakdown.dimensions]
    columns = [names.index(dimension.name) for dimension in case.dimensions[: max(2, case.breakdown.named)]]
    return case.cube.contributions(columns) if case.cube and columns[1:] else []


def _steps(case: Case, say: Say) -> tuple[str, list[Contribution]]:
    """The causes and the rest, unless a dimension was asked for or there is no cause."""
    if not (case.cube and case.causes) or case.breakdown.named:
        return case.dimensions[0].label, case.dimensions[0].contributions
    return say("segment_heading"), [*(suspect.cause for suspect in case.causes), *filter(None, [case.rest])]


def _result(case: Case, findings: list[Finding], say: Say) -> QueryResult:
    overall, summary = case.breakdown.overall, "\n".join(finding.text for finding in findings)
    result = overall.model_copy(update={"summary": summary, "findings": findings, "query_mode": "analysis"}, deep=True)
    if not case.dimensions:
        return result
    (heading, steps), lead = _steps(case, say), case.dimensions[0]
    current, baseline, change, _ = overall.column_info
    columns = {
        "label": ColumnInfo(label=heading, role="dimension"),
        "baseline": baseline,
        "current": current,
        "contribution": change.model_copy(update={"label": say("contribution")}) if lead.adds_up else change,
    }
    if case.cube and case.cube.whole.is_ratio:
        columns |= {key: change.model_copy(update={"label": say(key)}) for key in ("rate_effect", "mix_effect")}
    result.columns, result.column_info = ["segment", *list(columns)[1:]], list(columns.values())
    rows: list[list[Cell]] = [[getattr(step, key) for key in columns] for step in steps]
    result.rows, result.row_count, result.total_rows = rows, len(rows), len(rows)
    if case.cube:
        result.sql = case.cube.leaves.sql
    shown = {name for step in steps for name in step.where}
    result.notes += [say("shared", dimension=d.label) for d in case.dimensions if d.shares_things and d.name in shown]
    result.chart = waterfall(case, steps, say) if lead.adds_up else chart_of(result)
    return result
