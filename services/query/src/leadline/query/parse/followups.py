"""A follow-up as an edit of the query before: what it names replaces, and the rest stays."""

from typing import Any

from leadline.contracts.query import Filter, Query
from leadline.query.compile.check import TIME
from leadline.query.parse.intent import Intent
from leadline.query.parse.subjects import Subject
from leadline.query.problems import Problem

Changes = dict[str, Any]
"""New values for some of a query's keys."""

_UNRANKED: Changes = {"order": [], "limit": None, "limit_per": []}
_RANGES = ("gt", "gte", "lt", "lte", "between")


def edited(previous: Query, said: Query, subject: Subject, intent: Intent, dropped: list[str]) -> Query:
    """`said` is the follow-up read alone, and `dropped` the fields that it stops filtering on."""
    changes = _filters(previous, said, intent, dropped) | _timing(previous, said, intent)
    if subject.listed:
        changes |= _as_a_list(said)
    else:
        changes |= _kept_metrics(previous, said) if subject.inherits_metrics else _new_metrics(previous, said, intent)
        changes |= _groups(previous, said, intent)
    query = previous.model_copy(update=changes)
    return Query.model_validate(dict(query) | _ranking(query, said, subject))


def _filters(previous: Query, said: Query, intent: Intent, dropped: list[str]) -> Changes:
    kept, added = [item for item in previous.filters if item.field not in dropped], []
    for new in said.filters:
        old = [item for item in kept if _is_of_a_kind(item, new)]
        kept = [item for item in kept if item not in old]
        # "Also China" widens a list of values, where "what about China" replaces it.
        widens = new.op == "in" and intent.says("also")
        values = [*(value for item in old if widens and item.op == "in" for value in item.values), *new.values]
        added.append(new.model_copy(update={"values": list(dict.fromkeys(values)) if widens else values}))
    return {"filters": [*kept, *added], "related": [*previous.related, *said.related]}


def _is_of_a_kind(old: Filter, new: Filter) -> bool:
    return old.field == new.field and (new.op == "in" or (old.op in _RANGES and new.op in _RANGES))


def _timing(previous: Query, said: Query, intent: Intent) -> Changes:
    changes: Changes = {"time": said.time or previous.time}
    if intent.says("vs") and said.period and previous.period and not said.compare:
        return changes | {"compare": [said.period]}
    if said.period or intent.says("all_time"):
        return changes | {"period": said.period, "compare": said.compare}
    return changes | {"compare": said.compare or previous.compare}


def _as_a_list(said: Query) -> Changes:
    plain: Changes = {"metrics": [], "grain": None, "compare": [], "having": []}
    return plain | _UNRANKED | {"rows_of": said.rows_of, "dimensions": said.dimensions}


def _kept_metrics(previous: Query, said: Query) -> Changes:
    """Japan's share of all countries stays that when only Japan is shown."""
    narrowed = next((item.field for item in said.filters if item.field in previous.dimensions), None)
    renamed = {
        name: f"{name[:-1]}, {narrowed})"
        for name in previous.metrics
        if narrowed and name.startswith("share(") and not name.endswith(f", {narrowed})")
    }
    return {
        "metrics": [renamed.get(name, name) for name in previous.metrics],
        "order": [item.model_copy(update={"by": renamed.get(item.by, item.by)}) for item in previous.order],
        "having": said.having or previous.having,
    }


def _new_metrics(previous: Query, said: Query, intent: Intent) -> Changes:
    if not previous.metrics:
        return _UNRANKED | {"metrics": said.metrics, "rows_of": None, "dimensions": [], "having": said.having}
    metrics = list(dict.fromkeys((*previous.metrics, *said.metrics))) if intent.says("also") else said.metrics
    gone = set(previous.metrics) - set(metrics)
    return {
        "metrics": metrics,
        "order": [item.model_copy(update={"by": metrics[0]}) if item.by in gone else item for item in previous.order],
        "having": said.having or (previous.having if intent.says("also") else []),
    }


def _groups(previous: Query, said: Query, intent: Intent) -> Changes:
    if not (said.dimensions or said.grain):
        return {}
    if not previous.metrics:
        counted: Changes = {"metrics": said.metrics, "rows_of": None}
        return counted | _UNRANKED | {"dimensions": said.dimensions, "grain": said.grain}
    changes: Changes = {"grain": said.grain or previous.grain}
    if said.dimensions:
        kept = previous.dimensions if intent.says("also") else []
        return changes | _UNRANKED | {"dimensions": list(dict.fromkeys((*kept, *said.dimensions)))}
    # The top five, by week, are each week's top five.
    is_a_top = previous.limit and previous.dimensions and not previous.grain
    return changes | ({"limit_per": [*previous.limit_per, TIME]} if is_a_top else {})


def _ranking(query: Query, said: Query, subject: Subject) -> Changes:
    if not said.order:
        return {}
    if query.metrics and not (query.dimensions or query.grain):
        raise Problem("cannot_combine")
    order = said.order if query.metrics or subject.listed else query.order
    return {"order": order, "limit": said.limit, "limit_per": said.limit_per}
