"""From the baseline to the period, step by step, as a Vega-Lite spec."""

from leadline.analysis.cells import show_cell
from leadline.analysis.charts import SCHEMA, Spec, value_axis
from leadline.analysis.language import Say
from leadline.analysis.periods.calendar import Span
from leadline.analyst.case import Case
from leadline.contracts.analysis import Contribution
from leadline.contracts.query import DateRange

_COLORS = {"total": "#64748b", "rose": "#2a9d78", "fell": "#d6604d"}


def waterfall(case: Case, steps: list[Contribution], say: Say) -> Spec:
    """The totals are marks and not bars, so the axis need not start at zero and small steps stay visible."""
    overall = case.breakdown.overall
    understood, (metric, _, change, _) = overall.understood, overall.column_info

    def total(days: DateRange | None, value: float) -> Spec:
        label = Span.of(days or DateRange()).label(say.language)
        return {"label": label, "kind": "total", "value": value, "shown": show_cell(value, metric, say)}

    level = case.baseline or 0
    points = [total(understood.compared_with[0], level)]
    for step in steps:
        part, own = step.contribution or 0, step.query.filters[-len(step.where) :] if step.query else []
        points.append(
            {
                "label": step.label,
                "kind": "rose" if part > 0 else "fell",
                "from": level,
                "value": (level := level + part),
                "shown": ("+" if part > 0 else "") + show_cell(part, change, say),
                "filters": [item.model_dump(mode="json") for item in own],
                "cursor": "pointer" if own else "default",
            }
        )
    points.append(total(understood.period, case.current or 0))
    return {
        "$schema": SCHEMA,
        "description": say("waterfall", metric=understood.metrics[0].label),
        "width": 640,
        "height": 30 * len(points),
        "data": {"values": points},
        "encoding": {
            "y": {
                "field": "label",
                "type": "nominal",
                "title": None,
                "sort": [p["label"] for p in points],
                "axis": {"labelLimit": 260},
            },
            "x": value_axis(metric) | {"scale": {"zero": False, "padding": 12}},
            "color": {
                "field": "kind",
                "type": "nominal",
                "legend": None,
                "scale": {"domain": list(_COLORS), "range": list(_COLORS.values())},
            },
            "tooltip": [{"field": "label", "title": " "}, {"field": "shown", "title": "="}],
        },
        "layer": [
            {
                "transform": [{"filter": {"field": "kind", "equal": "total"}}],
                "mark": {"type": "tick", "thickness": 4, "opacity": 1},
            },
            {
                "transform": [{"filter": {"not": {"field": "kind", "equal": "total"}}}],
                "mark": {"type": "bar", "cornerRadius": 2, "cursor": {"expr": "datum.cursor"}},
                "encoding": {"x2": {"field": "from"}},
            },
        ],
    }
