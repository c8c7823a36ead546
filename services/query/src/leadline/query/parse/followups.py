"""A follow-up as an edit of the query before: what it names replaces, and the rest stays."""

from leadline.contracts.query import Query
from leadline.query.compile.check import TIME
from leadline.query.parse.intent import Intent
from leadline.query.parse.subjects import Subject
from leadline.query.problems import Problem


def edited(previous: Query, said: Query, subject: Subject, intent: Intent, dropped: list[str]) -> Query:
    """`said` is the follow-up read alone, and `dropped` the fields that it stops filtering on."""
    query = previous.model_dump()
    replaced = {*dropped, *(item.field for item in said.filters if item.op == "in")}
    query["filters"] = [*(item for item in previous.filters if item.field not in replaced), *said.filters]
    query["related"] = [*previous.related, *said.related]
    if said.period or intent.says("all_time"):
        query |= {"period": said.period, "compare": []}
    query |= {key: value for key in ("compare", "time", "having") if (value := getattr(said, key))}
    if intent.says("vs") and said.period and previous.period and not said.compare:
        query |= {"period": previous.period, "compare": [said.period]}
    unranked: dict[str, object] = {"order": [], "limit": None, "limit_per": []}
    if subject.listed:
        plain: dict[str, object] = {"metrics": [], "grain": None, "compare": [], "having": []}
        query |= plain | unranked | {"rows_of": said.rows_of, "dimensions": said.dimensions}
    elif not subject.inherits_metrics:
        metrics = list(dict.fromkeys((*previous.metrics, *said.metrics))) if intent.says("also") else said.metrics
        query |= {"metrics": metrics, "rows_of": None} | ({} if previous.metrics else unranked | {"dimensions": []})
        query["order"] = [
            item | {"by": metrics[0]} if item["by"] in previous.metrics and item["by"] not in metrics else item
            for item in query["order"]
        ]
        query["having"] = said.having or (previous.having if intent.says("also") else [])
    if not subject.listed and (said.dimensions or said.grain):
        query |= (
            _regrouped(previous, said, intent)
            if previous.metrics
            else unranked
            | {"metrics": said.metrics, "rows_of": None, "dimensions": said.dimensions, "grain": said.grain}
        )
    if said.order:
        order = said.order if query["metrics"] or subject.listed else previous.order
        query |= {"order": order, "limit": said.limit, "limit_per": said.limit_per}
        if query["metrics"] and not (query["dimensions"] or query["grain"]):
            raise Problem("cannot_combine")
    return Query.model_validate(query)


def _regrouped(previous: Query, said: Query, intent: Intent) -> dict[str, object]:
    changes: dict[str, object] = {"grain": said.grain or previous.grain}
    if said.dimensions:
        kept = previous.dimensions if intent.says("also") else []
        changes |= {
            "dimensions": list(dict.fromkeys((*kept, *said.dimensions))),
            "order": [],
            "limit": None,
            "limit_per": [],
        }
    elif previous.limit and previous.dimensions and not previous.grain:
        # The top five, by week, are each week's top five.
        changes["limit_per"] = [*previous.limit_per, TIME]
    return changes
