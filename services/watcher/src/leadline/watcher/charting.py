"""A rule's series as a Vega-Lite spec: the band, the line, the breaches, and the incidents shaded."""

from collections.abc import Sequence
from datetime import datetime

from leadline.analysis.charts import SCHEMA, Spec, value_axis
from leadline.contracts.alerts import Reading
from leadline.watcher.telling import Teller
from leadline.watcher.timetable import wall
from leadline.watcher.tracking import Case

_BREACH, _LATE, _GUIDE = "#d1453b", "#e0a22e", "#8b93a1"
_TICKS = {"hour": "%m-%d", "day": "%m-%d", "week": "%m-%d", "month": "%Y-%m"}


def _at(moment: datetime) -> str:
    """The project's wall clock, drawn on a UTC scale so that the browser's own zone cannot move it."""
    return f"{wall(moment).isoformat()}Z"


def chart_of(readings: Sequence[Reading], cases: Sequence[Case], teller: Teller) -> Spec | None:
    if not any(reading.value is not None for reading in readings):
        return None
    watch, say, condition = teller.watch, teller.say, teller.watch.rule.condition
    x: Spec = {"field": "at", "type": "temporal", "title": None, "scale": {"type": "utc"}}
    x |= {
        "axis": {
            "format": _TICKS[watch.rule.grain],
            "grid": False,
            "tickCount": 12,
            "labelOverlap": "parity",
            "labelSeparation": 24,
        }
    }
    y = value_axis(watch.metric)
    tooltip = [{"field": "label", "title": say("chart_period")}, {"field": "shown", "title": watch.metric.label}]
    if condition.kind != "threshold":
        is_change = condition.kind == "change"
        tooltip.append({"field": "expected_shown", "title": say("chart_baseline" if is_change else "chart_expected")})
        tooltip.append({"field": "band", "title": say("chart_limit" if is_change else "chart_band")})
    layers: list[Spec] = [
        {
            "mark": {"type": "area", "opacity": 0.16},
            "encoding": {"x": x, "y": y | {"field": "low"}, "y2": {"field": "high"}},
        },
        {"mark": {"type": "line", "strokeWidth": 1.8, "strokeJoin": "round"}, "encoding": {"x": x, "y": y}},
        {
            "mark": {"type": "circle", "size": 70, "color": _BREACH},
            "encoding": {
                "x": x,
                "y": y,
                "opacity": {"field": "is_breach", "type": "quantitative", "scale": None},
                "tooltip": tooltip,
            },
        },
    ]
    if shades := _shades(cases, readings):
        encoding = {"x": x, "x2": {"field": "until"}, "color": {"field": "color", "scale": None}}
        layers.insert(1, {"data": {"values": shades}, "mark": {"type": "rect", "opacity": 0.16}, "encoding": encoding})
    if condition.threshold is not None:
        rule = {"type": "rule", "color": _GUIDE, "strokeDash": [5, 4], "strokeWidth": 1.5}
        layers.insert(1, {"data": {"values": [{"value": condition.threshold}]}, "mark": rule, "encoding": {"y": y}})
    return {
        "$schema": SCHEMA,
        "description": teller.subject(readings[0].of),
        "width": 640,
        "height": 220,
        "data": {"values": [_point(reading, teller) for reading in readings]},
        "layer": layers,
    }


def _point(reading: Reading, teller: Teller) -> Spec:
    return {
        "at": _at(reading.start),
        "label": teller.when(reading.start),
        "value": reading.value,
        "shown": "–" if reading.value is None else teller.number(reading.value),
        "expected_shown": "–" if reading.expected is None else teller.estimate(reading.expected),
        "low": reading.expected if reading.low is None else reading.low,
        "high": reading.expected if reading.high is None else reading.high,
        "band": " – ".join(teller.band(reading)) or "–",
        "is_breach": int(reading.verdict == "breach"),
    }


def _shades(cases: Sequence[Case], readings: Sequence[Reading]) -> list[Spec]:
    first, last = readings[0].start, readings[-1].start
    half = (last - first) / max(1, 2 * (len(readings) - 1))
    shades = []
    for case in cases:
        end = last if case.is_open and case.kind == "data" else case.last.start
        if end >= first and case.first.start <= last:
            start, until = max(first, case.first.start) - half, min(last, end) + half
            shades.append({"at": _at(start), "until": _at(until), "color": _LATE if case.kind == "data" else _BREACH})
    return shades
