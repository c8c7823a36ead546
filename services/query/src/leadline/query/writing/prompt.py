"""The prompt that asks a model for a query. It holds only the part of the schema that the question touches."""

import json
import re
from pathlib import Path
from string import Template

from leadline.contracts.query import Query
from leadline.query.answer.describe import describe
from leadline.query.answer.desk import Desk

_FOLDER = Path(__file__).parent / "prompts"
_INTENT, REPAIR = (Template((_FOLDER / f"{name}.md").read_text("utf-8")) for name in ("intent", "repair"))
_MAX_NAMED_TABLES = 200


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _names_in(queries: str) -> list[str]:
    """The words of JSON text, without its keys."""
    return re.findall(r"\w+", re.sub(r'"\w+":', "", queries))


def system_prompt(desk: Desk, question: str, previous: Query | None, examples: list[tuple[str, str]]) -> str:
    # A follow-up names nothing itself, and the likeliest example may show which tables the words stand for.
    earlier = [previous.model_dump_json(exclude_defaults=True) if previous else "", *(a for _, a in examples[:1])]
    data = describe(desk.project, desk.say, " ".join((question, *_names_in(" ".join(earlier)))))
    if len(data.table_names) > _MAX_NAMED_TABLES:
        data.table_names = [table.name for table in data.tables] or data.table_names[:_MAX_NAMED_TABLES]
    return _INTENT.substitute(
        schema=_compact(Query.model_json_schema()),
        data=_compact(data.model_dump(mode="json", exclude_defaults=True, exclude={"source", "version", "examples"})),
        examples="\n".join(f"{_compact(asked)} -> {answer}" for asked, answer in examples) or "None yet.",
        today=f"{desk.clock.now:%A %Y-%m-%d}",
        previous=previous.model_dump_json(exclude_defaults=True) if previous else "none",
    )
