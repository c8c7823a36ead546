"""Vega-Lite specs of a fixed size, which read on a phone, side by side on a desk, and in mail."""

from datetime import UTC, date, datetime, time

from leadline.analysis.charts import SCHEMA, Spec, value_axis
from leadline.contracts.query import DateRange
from leadline.contracts.results import ColumnInfo
from leadline.contracts.wire import Language
from leadline.report.insights.series import Series

WIDTH = 400
_INK, _QUIET, _LINE, _ACCENT, _ALARM = "#16262a", "#586a6f", "#e6eaeb", "#14818c", "#c4382e"
_SERIES = ["#14818c", "#e08a2e", "#5b6fd6", "#cf5c78", "#5fa352", "#9366c4", "#b9a11e", "#3fa9d6", "#a5694a", "#7d8b90"]
# Text is measured in Liberation Sans, so it is shown in a font of the same widths.
_CONFIG = {
    "aria": False,
    "font": "Arial, 'Liberation Sans', Helvetica, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif",
    "view": {"stroke": None},
    "mark": {"color": _ACCENT},
    "range": {"category": _SERIES},
    "axis": {
        "labelColor": _QUIET,
        "labelFontSize": 12,
        "gridColor": _LINE,
        "domain": False,
        "ticks": False,
        "labelPadding": 6,
    },
    "legend": {
        "orient": "top",
        "columns": 3,
        "labelColor": _INK,
        "labelFontSize": 12,
        "symbolType": "circle",
        "labelLimit": 110,
    },
}
_TIME_FORMATS: dict[Language, tuple[str, str]] = {"en": ("%b %-d", "%b %Y"), "zh": ("%-m月%-d日", "%Y年%-m月")}
_TICKS = 5
_FEW_POINTS = 14


def sized(spec: Spec) -> Spec:
    fitted = {"width": WIDTH, "autosize": {"type": "fit-x", "contains": "padding"}, "padding": 4}
    return spec | fitted | {"background": "white", "config": _CONFIG}


def labelled_waterfall(spec: Spec) -> Spec:
    """Paper has no tooltips, so each step's amount stands in a column of its own."""
    if "layer" not in spec:
        return sized(spec)
    x, y = spec["encoding"]["x"], spec["encoding"]["y"]
    amounts = {
        "mark": {"type": "text", "align": "left", "dx": 8, "fontSize": 12},
        "encoding": {"x": {"value": "width"}, "text": {"field": "shown"}, "color": {"value": _INK}},
    }
    encoding = spec["encoding"] | {
        "x": x | {"axis": None},
        "y": y | {"axis": {"labelLimit": 170, "grid": True, "tickBand": "extent"}},
    }
    return sized(spec | {"encoding": encoding, "layer": [*spec["layer"], amounts]})


def _moment(day: date) -> int:
    return int(datetime.combine(day, time(), UTC).timestamp()) * 1000


def trend_chart(series: Series, period: DateRange | None, metric: ColumnInfo, language: Language) -> Spec:
    """The period is drawn strongly, over the range that the detector expected."""
    shown = series.shown
    inside = [at for at, point in enumerate(shown) if point.is_within(period)]
    known = [point.value for point in shown if point.value is not None]
    # A wide band is cut off at the chart's edge, and does not flatten the line.
    floor, ceiling = (end + side * (max(known) - min(known)) / 3 for end, side in ((min(known), -1), (max(known), 1)))
    floor = max(floor, 0) if min(known) >= 0 else floor
    values = [
        {
            "at": _moment(point.start),
            "value": point.value,
            "own": point.value if at in inside else None,
            "unusual": point.value if point.miss else None,
            "low": None if point.value is None or point.low is None else min(max(point.low, floor), ceiling),
            "high": None if point.value is None or point.high is None else min(max(point.high, floor), ceiling),
        }
        for at, point in enumerate(shown)
    ]
    step = -(-len(shown) // _TICKS)
    step = 7 * -(-step // 7) if series.grain == "day" and step > 3 else step
    ticks = [value["at"] for value in values[(inside[0] if inside else 0) % step :: step]]
    format = "%Y" if series.grain == "year" else _TIME_FORMATS[language][series.grain in ("month", "quarter")]
    axis = {"values": ticks, "format": format, "grid": False, "labelOverlap": True, "labelFlush": True}
    x = {"field": "at", "type": "temporal", "title": None, "scale": {"type": "utc", "padding": 5}, "axis": axis}

    def layer(field: str, **mark: object) -> Spec:
        y = value_axis(metric) | {"field": field, "scale": {"zero": False, "padding": 4, "nice": False}}
        return {"mark": mark, "encoding": {"y": y}}

    band = layer("low", type="area", color="#e9eff0")
    band["encoding"]["y2"] = {"field": "high"}
    layers = [
        band,
        layer("value", type="line", color="#93aeb2", strokeWidth=1.5, strokeJoin="round"),
        layer("own", type="line", strokeWidth=2.5, strokeJoin="round"),
        *([layer("own", type="circle", size=34, opacity=1)] if len(inside) <= _FEW_POINTS else []),
        layer("unusual", type="circle", color=_ALARM, size=70, opacity=1, stroke="white"),
    ]
    spec = {"$schema": SCHEMA, "description": metric.label, "height": 150, "data": {"values": values}}
    return sized(spec | {"encoding": {"x": x}, "layer": layers})
