"""The prompt that asks a model for a query. It holds only the part of the schema that the question touches."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from string import Template

from leadline.contracts.data import DataDescription
from leadline.contracts.errors import ModelFailed
from leadline.contracts.query import Query
from leadline.query.answer.describe import describe, related
from leadline.query.answer.desk import Desk
from leadline.runtime.models import Message, count_tokens

_FOLDER = Path(__file__).parent / "prompts"
_INTENT, REPAIR = (Template((_FOLDER / f"{name}.md").read_text("utf-8")) for name in ("intent", "repair"))
_MAX_NAMED_TABLES = 200
_UNSHOWN = {"source", "version", "examples", "other_names"}
_ROOM_TO_REPAIR = 0.15
"""Of the budget."""


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _names_in(queries: str) -> list[str]:
    """The words of JSON text, without its keys."""
    return re.findall(r"\w+", re.sub(r'"\w+":', "", queries))


def opening(
    desk: Desk, question: str, tried: str, previous: Query | None, examples: list[tuple[str, str]], budget: int
) -> list[Message]:
    """`tried` says what became of a query that was written for the question before."""
    # A follow-up names nothing itself, and the likeliest example may show which tables the words stand for.
    earlier = [previous.model_dump_json(exclude_defaults=True) if previous else "", *(a for _, a in examples[:1])]
    about = " ".join((question, *_names_in(" ".join(earlier))))
    data, examples = describe(desk.project, desk.say, about), list(examples)
    if len(data.table_names) > _MAX_NAMED_TABLES:
        data.table_names = [table.name for table in data.tables] or data.table_names[:_MAX_NAMED_TABLES]
    for _ in _shortened(data, examples, [table.id for table in related(desk.project, about)]):
        system = _INTENT.substitute(
            schema=_compact(Query.model_json_schema()),
            data=_compact(data.model_dump(mode="json", exclude_defaults=True, exclude=_UNSHOWN)),
            examples="\n".join(f"{_compact(asked)} -> {answer}" for asked, answer in examples) or "None yet.",
            today=f"{desk.clock.now:%A %Y-%m-%d}",
            previous=earlier[0] or "none",
        )
        messages = [
            {"role": "system", "content": system},
            {"role": "user", "content": f"{question}\n\n{tried}".strip()},
        ]
        if count_tokens(messages) <= budget * (1 - _ROOM_TO_REPAIR):
            return messages
    raise ModelFailed(desk.say("model_no_room", tokens=f"{budget:,}"))


def _shortened(data: DataDescription, examples: list[tuple[str, str]], likeliest: list[str]) -> Iterator[None]:
    """Pauses at each length. Rules, metrics and the likeliest table stay, since a query without them may be wrong."""
    yield
    data.tables.sort(key=lambda table: [*likeliest, table.name].index(table.name))
    for items, least in ((data.tables, max(len(likeliest), 1)), (examples, 0), (data.tables, 1)):
        while len(items) > least:
            items.pop()
            yield
    for term in (term for table in data.tables for term in table.dimensions):
        term.values = []
    data.table_names = [table.name for table in data.tables]
    yield
