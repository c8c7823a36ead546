"""The Vega-Lite chart that suits a result, if any does."""

from collections import Counter, defaultdict
from datetime import date, datetime, time
from typing import Any

from leadline.analysis.cells import show_cell
from leadline.analysis.language import PHRASES
from leadline.analysis.periods.calendar import DAY, shift
from leadline.contracts.query import Grain
from leadline.contracts.results import Cell, ChartKind, ColumnInfo, QueryResult

Spec = dict[str, Any]

SCHEMA = "https://vega.github.io/schema/vega-lite/v6.json"
_MAX_BARS = 30
_MAX_ASKED_BARS = 100
_MAX_SERIES = 12
_MAX_POINTS = 2000
_FEW_BUCKETS = 13
_MARK_COLOR = "#8b93a1"


def chart_of(result: QueryResult, kind: ChartKind | None = None) -> Spec | None:
    """None where no chart, or none of the kind that is asked for, would be both true and readable."""
    if kind == "table":
        return None
    columns = result.column_info
    groups = [at for at, column in enumerate(columns) if column.role != "metric"]
    numeric = [
        at
        for at, column in enumerate(columns)
        if column.role == "metric" and column.format != "plain" and not column.is_change
    ]
    if not (numeric and 1 <= len(groups) <= 2 and 2 <= len(result.rows) <= _MAX_POINTS) or result.truncated:
        return None
    # Metrics share an axis only where they are of a kind.
    rates = [at for at in numeric if columns[at].format == "percent"]
    numeric = rates if len(rates) > 1 else numeric
    first = columns[numeric[0]]
    metrics = [at for at in numeric if (columns[at].format, columns[at].unit) == (first.format, first.unit)]
    metrics = metrics[:1] if len(groups) == 2 else metrics
    points = _points(result, groups, metrics)
    series = list(dict.fromkeys(point["series"] for point in points))
    if len(series) > _MAX_SERIES:
        return None
    in_time_order = columns[groups[0]].role == "time" and not (result.query and result.query.order)
    if kind == "pie":
        spec = _pie(points, result, first) if len(series) == 1 else None
    elif in_time_order or kind in ("line", "area"):
        spec = _over_time(points, columns[groups[0]], first, len(series), kind)
    else:
        spec = _bars(points, first, len(series), _MAX_ASKED_BARS if kind else _MAX_BARS)
    if spec is None:
        return None
    spec["encoding"]["tooltip"] = [
        {"field": "label", "title": columns[groups[0]].label},
        *([{"field": "series", "title": " "}] if len(series) > 1 else []),
        {"field": "shown", "title": first.label if len(metrics) == 1 else "="},
    ]
    if len(series) > 1:
        spec["encoding"]["color"] = {"field": "series", "type": "nominal", "title": None, "sort": series}
    title = PHRASES[result.language].join(columns[at].label for at in metrics)
    description = f"{title} ({first.unit})" if first.unit else title
    if in_time_order and kind != "pie" and (marks := _marks(result, points)):
        drawn = {key: spec.pop(key) for key in ("mark", "encoding")}
        spec["layer"] = [drawn, _marks_layer(marks, drawn["encoding"]["x"])]
    return {"$schema": SCHEMA, "description": description, "width": 640, **spec}


def days_charted(result: QueryResult) -> tuple[date, date] | None:
    """The first and the last day of a chart over time."""
    grain = result.column_info[0].grain
    days = [_day_of(row[0]) for row in result.rows if row[0]] if result.chart and grain else []
    return (min(days), _last_day(max(days), grain)) if days and grain else None


def _day_of(bucket: Cell) -> date:
    return date.fromisoformat(str(bucket)[:10])


def _last_day(first: date, grain: Grain) -> date:
    return first if grain == "hour" else (shift(datetime.combine(first, time()), grain, 1) - DAY).date()


def _marks(result: QueryResult, points: list[Spec]) -> list[Spec]:
    """Each entry of the calendar, at the first bucket that it touches."""
    grain, titles = result.column_info[0].grain or "day", defaultdict[str, list[str]](list)
    buckets = {point["label"]: _day_of(point["at"]) for point in points if point["at"]} if result.calendar else {}
    for entry in result.calendar:
        touched = (label for label, day in buckets.items() if day <= entry.end and entry.start <= _last_day(day, grain))
        if label := next(touched, None):
            titles[label].append(entry.title)
    return [{"label": label, "titles": " · ".join(each)} for label, each in titles.items()]


def _marks_layer(marks: list[Spec], x: Spec) -> Spec:
    rule = {"type": "rule", "color": _MARK_COLOR, "strokeDash": [3, 3], "strokeWidth": 1.5}
    text = {
        "type": "text",
        "color": _MARK_COLOR,
        "angle": 270,
        "align": "left",
        "dx": 4,
        "dy": -8,
        "y": "height",
        "limit": 150,
    }
    return {
        "data": {"values": marks},
        "encoding": {"x": x, "tooltip": [{"field": "label", "title": " "}, {"field": "titles", "title": "="}]},
        "layer": [{"mark": rule}, {"mark": text, "encoding": {"text": {"field": "titles"}}}],
    }


def _points(result: QueryResult, groups: list[int], metrics: list[int]) -> list[Spec]:
    say, columns = PHRASES[result.language], result.column_info
    seen: Counter[tuple[str, str]] = Counter()
    points = []
    for row in result.rows:
        for at in metrics:
            label = show_cell(row[groups[0]], columns[groups[0]], say)
            series = show_cell(row[groups[1]], columns[groups[1]], say) if groups[1:] else columns[at].label
            # Two entities may share a name, and must not share a bar.
            seen[label, series] += 1
            repeat = seen[label, series]
            value = row[at]
            points.append(
                {
                    "at": row[groups[0]],
                    "label": label if repeat == 1 else f"{label} ({repeat})",
                    "series": series,
                    "value": None if value is None or value in ("NaN", "Infinity", "-Infinity") else float(value),
                    "shown": show_cell(value, columns[at], say),
                }
            )
    return points


def value_axis(metric: ColumnInfo) -> Spec:
    format = ".1~%" if metric.format == "percent" else ",~f"
    return {
        "field": "value",
        "type": "quantitative",
        "title": None,
        "axis": {"format": format, "tickCount": 5},
    }


def _over_time(points: list[Spec], time: ColumnInfo, metric: ColumnInfo, series: int, kind: ChartKind | None) -> Spec:
    points = [point for point in points if point["at"] is not None or time.role != "time"]
    buckets = len({point["at"] for point in points})
    x: Spec = {"field": "label", "type": "ordinal", "title": None, "sort": None}
    x["axis"] = {"labelAngle": 0, "labelOverlap": "parity", "labelSeparation": 14}
    if buckets > _FEW_BUCKETS:
        x["axis"] |= {"ticks": False, "labelPadding": 8}
    kind = kind or ("bar" if series == 1 and buckets <= _FEW_BUCKETS and time.grain not in ("hour", "day") else "line")
    marks: Spec = {"line": {"point": {"size": 40 if buckets <= 45 else 12}}, "area": {"line": True, "opacity": 0.3}}
    encoding: Spec = {"x": x, "y": value_axis(metric)}
    if series > 1 and kind != "line":
        # Stacked, they would show a total that may mean nothing.
        encoding["y"]["stack"] = None
        encoding |= {"xOffset": {"field": "series", "sort": None}} if kind == "bar" else {}
    return {
        "height": 240,
        "data": {"values": points},
        "mark": {"type": kind, **marks.get(kind, {})},
        "encoding": encoding,
    }


def _pie(points: list[Spec], result: QueryResult, metric: ColumnInfo) -> Spec | None:
    is_whole = metric.adds_up and not (result.query and (result.query.limit or result.query.having))
    if not is_whole or len(points) > _MAX_SERIES or any((point["value"] or 0) < 0 for point in points):
        return None
    color = {"field": "label", "type": "nominal", "title": None, "sort": [point["label"] for point in points]}
    order = {"field": "value", "type": "quantitative", "sort": "descending"}
    encoding = {"theta": {"field": "value", "type": "quantitative"}, "color": color, "order": order}
    return {"height": 260, "data": {"values": points}, "mark": {"type": "arc", "innerRadius": 60}, "encoding": encoding}


def _bars(points: list[Spec], metric: ColumnInfo, series: int, most: int) -> Spec | None:
    labels = list(dict.fromkeys(point["label"] for point in points))
    if len(labels) > most or len(labels) * series > 2 * most:
        return None
    y = {"field": "label", "type": "nominal", "title": None, "sort": labels, "axis": {"labelLimit": 180}}
    encoding: Spec = {"y": y, "x": value_axis(metric)}
    if series > 1:
        encoding["yOffset"] = {"field": "series", "sort": None}
    height = len(labels) * (24 if series == 1 else 12 * series + 10)
    return {"height": height, "data": {"values": points}, "mark": {"type": "bar"}, "encoding": encoding}
