"""A project's first dashboard, from what a report on it would cover."""

from collections.abc import Iterator
from typing import get_args

from leadline.contracts.dashboards import Dashboard
from leadline.contracts.outlines import Outline, Subject
from leadline.contracts.query import Grain, Order, Query
from leadline.contracts.tiles import Controls, Tile
from leadline.contracts.wire import Language
from leadline.workspace.dashboards.wording import PHRASES

_COLUMNS = 12
_FIGURES, _TRENDS, _BREAKDOWNS, _BARS = 4, 2, 3, 8
_CURRENT: dict[object, tuple[str, Grain]] = {
    "last week": ("last 30 days", "day"),
    "last month": ("last 12 months", "month"),
}
"""By a report's usual period."""
_WHOLE: tuple[str | None, Grain] = (None, "month")
"""For data that has stopped, since fixed days would tell every viewer when."""


def titled(key: str) -> dict[str, object]:
    others = {language: PHRASES[language](key) for language in get_args(Language) if language != "en"}
    return {"title": PHRASES["en"](key), "translations": others}


def draft(outline: Outline) -> Dashboard:
    period, grain = _CURRENT.get(outline.period, _WHOLE)
    figures = [subject for subject in outline.subjects if subject.kind == "figure"]
    # With no period, a figure for each day is a series and not one number.
    kpis = [Query(metrics=[each.name]) for each in figures if period or not each.unit][:_FIGURES]
    trends = [Query(metrics=[each.name], grain=_coarser(grain, each)) for each in figures[:_TRENDS] if outline.period]
    tiles = [
        *_row(kpis, show="kpi", height=2),
        *_row(trends),
        *_row(list(_breakdowns(figures))[:_BREAKDOWNS]),
        *_row([Query(metrics=[each.name]) for each in outline.subjects if each.kind != "figure"][:2]),
    ]
    tabs = [titled("overview") | {"tiles": tiles}]
    return Dashboard.model_validate(titled("starter") | {"controls": Controls(period=period), "tabs": tabs})


def _coarser(grain: Grain, subject: Subject) -> Grain:
    return max(grain, subject.unit or grain, key=get_args(Grain).index)


def _breakdowns(figures: list[Subject]) -> Iterator[Query]:
    seen = set()
    for subject in figures:
        for name in (*subject.dimensions, *subject.long_lists):
            if name not in seen:
                seen.add(name)
                yield Query(metrics=[subject.name], dimensions=[name], order=[Order(by=subject.name)], limit=_BARS)


def _row(queries: list[Query], **look: object) -> list[Tile]:
    return [Tile.model_validate({"query": query, "width": _COLUMNS // len(queries)} | look) for query in queries]
