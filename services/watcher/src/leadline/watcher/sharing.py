"""Which queries serve a set of rules. Those that need the same rows share one."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import islice

from leadline.contracts.query import MAX_ROWS, Filter, Query
from leadline.contracts.results import Cell
from leadline.watcher.timetable import Period
from leadline.watcher.watches import Watch

_MOST_METRICS = 12


@dataclass(frozen=True, eq=False)
class Need:
    watch: Watch
    first: Period
    last: Period


@dataclass(frozen=True, eq=False)
class Ask:
    query: Query
    """With no period yet."""
    first_day: date
    last_day: date
    feeds_detector: bool


@dataclass(frozen=True)
class Share:
    ask: Ask
    pick: Cell = None
    """The value that stands for the rule's filter, where the query groups by its field instead."""


@dataclass(frozen=True)
class _Shape:
    need: Need
    query: Query
    pick: Cell = None

    @cached_property
    def key(self) -> tuple[object, ...]:
        profile, query = self.need.watch.profile, self.query
        filters = sorted(item.model_dump_json() for item in query.filters)
        has_currencies = len(profile.dimensions) > len(profile.query.dimensions)
        is_sociable = profile.is_plain and not has_currencies
        # A weekly mean of days takes a scan of its own, so in company it would only read more than it needs.
        unit = None if profile.finest in ("hour", query.grain) else profile.finest
        company = unit if is_sociable else (query.metrics[0],)
        return query.model_dump_json(exclude={"metrics", "filters"}), tuple(filters), company


def shared(needs: Sequence[Need]) -> dict[Need, Share]:
    groups = defaultdict[object, list[_Shape]](list)
    for shape in _most_shared([_grouped(need) for need in needs]):
        groups[shape.key].append(shape)
    for key, shapes in list(groups.items()):
        # Grouping pays only where it serves more than one value.
        if shapes[0].pick is not None and all(shape.pick == shapes[0].pick for shape in shapes):
            del groups[key]
            for shape in (_Shape(each.need, each.need.watch.profile.query) for each in shapes):
                groups[shape.key].append(shape)
    shares: dict[Need, Share] = {}
    for shapes in (company for group in groups.values() for company in _by_tables(group)):
        metrics = iter(dict.fromkeys(shape.query.metrics[0] for shape in shapes))
        while some := list(islice(metrics, _MOST_METRICS)):
            shares |= _served([shape for shape in shapes if shape.query.metrics[0] in some])
    return shares


def alone(need: Need) -> Share:
    return _served([_Shape(need, need.watch.profile.query)])[need]


def _by_tables(shapes: list[_Shape]) -> list[list[_Shape]]:
    """Metrics with a table in common go together, so that it is scanned once. Others would only wait for each other."""
    companies: dict[frozenset[str], list[_Shape]] = {}
    for shape in shapes:
        own = frozenset(feed.time for feed in shape.need.watch.profile.feeds)
        linked = [tables for tables in companies if tables & own]
        companies[own.union(*linked)] = [*(other for tables in linked for other in companies.pop(tables)), shape]
    return list(companies.values())


def _grouped(need: Need) -> list[_Shape]:
    """Each way to put a dimension in the place of a filter."""
    query, shapes = need.watch.profile.query, []
    for at in () if query.dimensions else need.watch.profile.groupable:
        changes = {"dimensions": [query.filters[at].field], "filters": [*query.filters[:at], *query.filters[at + 1 :]]}
        shapes.append(_Shape(need, query.model_copy(update=changes), query.filters[at].values[0]))
    return shapes or [_Shape(need, query)]


def _most_shared(choices: list[list[_Shape]]) -> list[_Shape]:
    wanted = Counter(shape.key for shapes in choices for shape in shapes)
    return [max(shapes, key=lambda shape: (wanted[shape.key], shape.query.dimensions)) for shapes in choices]


def _served(shapes: list[_Shape]) -> dict[Need, Share]:
    needs = [shape.need for shape in shapes]
    counts = (count for need in needs if need.watch.rule.dimension for count in need.watch.profile.counts)
    metrics = list(dict.fromkeys((*(shape.query.metrics[0] for shape in shapes), *counts)))
    query = shapes[0].query.model_copy(update={"metrics": metrics, "limit": MAX_ROWS})
    if None not in (picks := dict.fromkeys(shape.pick for shape in shapes)):
        query.filters = [*query.filters, Filter(field=query.dimensions[0], values=list(map(str, picks)))]
    first, last = min(need.first.start.date() for need in needs), max(need.last.last_day for need in needs)
    ask = Ask(query, first, last, any(need.watch.rule.condition.kind == "agent_driven" for need in needs))
    return {shape.need: Share(ask, shape.pick) for shape in shapes}
