"""A language model's proposals for a semantic model. Each is checked by code, and then accepted or not by a person."""

import json
from collections.abc import Iterator
from pathlib import Path
from string import Template

import json_repair
from pydantic import ValidationError

from leadline.contracts.data import DataDescription
from leadline.contracts.errors import NotFound
from leadline.contracts.modelling import Suggestion, Suggestions
from leadline.contracts.wire import Language
from leadline.query.draft.naming import identifier
from leadline.query.modelling.defining import spoken
from leadline.query.project import Project
from leadline.query.semantic.building import assemble_model
from leadline.query.semantic.names import Names
from leadline.query.semantic.schema import MetricSpec, ModelSpec, Named

_PROMPT = Template((Path(__file__).parent / "suggest.md").read_text("utf-8"))
_MOST = 200


def prompt(data: DataDescription, language: Language) -> str:
    shown = data.model_dump(mode="json", exclude_defaults=True, include={"description", "tables", "metrics", "rules"})
    return _PROMPT.substitute(
        data=json.dumps(shown, ensure_ascii=False), language={"en": "English", "zh": "Chinese"}[language]
    )


def _entries(spec: ModelSpec) -> Iterator[tuple[str, Named]]:
    for table_id, table in spec.tables.items():
        yield table_id, table
        yield from ((f"{table_id}.{key}", item) for key, item in (table.dimensions | table.measures).items())
    yield from spec.metrics.items()


def accept(spec: ModelSpec, suggestion: Suggestion) -> None:
    """A synonym is a short name, so it never takes a word from what has it as its own name."""
    if suggestion.formula:
        spec.metrics[identifier(suggestion.target, spec.metrics)] = MetricSpec(
            names=[suggestion.target.replace("_", " ")],
            short_names=suggestion.synonyms,
            description=suggestion.description,
            formula=suggestion.formula,
            filters=suggestion.filters,
        )
        return
    if (entry := dict(_entries(spec)).get(suggestion.target)) is None:
        raise NotFound(f"The model has no table, field or metric '{suggestion.target}'.")
    entry.description = suggestion.description or entry.description
    entry.short_names = list(dict.fromkeys((*entry.short_names, *suggestion.synonyms)))


def vet(reply: str, project: Project) -> Suggestions:
    """Keeps only what is new, and what the model would still compile with."""
    items = json_repair.loads(reply)
    items = items.get("suggestions") if isinstance(items, dict) else items
    items = items[:_MOST] if isinstance(items, list) else []
    entries = dict(_entries(project.model.spec))
    taken = {spoken(n) for key, e in entries.items() for n, _ in Names.of(key.rpartition(".")[2], e).spoken()}
    kept = []
    for item in items:
        try:
            suggestion = Suggestion.model_validate(item)
            if suggestion.formula and (spoken(suggestion.target) in taken or not _compiles(suggestion, project)):
                continue
        except ValidationError:
            continue
        if not suggestion.formula and suggestion.target not in entries:
            continue
        if not suggestion.formula and entries[suggestion.target].description:
            suggestion.description = ""
        suggestion.synonyms = [word for word in dict.fromkeys(suggestion.synonyms) if spoken(word) not in taken]
        taken |= set(map(spoken, (suggestion.target, *suggestion.synonyms)))
        if suggestion.formula or suggestion.description or suggestion.synonyms:
            kept.append(suggestion)
    return Suggestions(suggestions=kept, discarded=len(items) - len(kept))


def _compiles(metric: Suggestion, project: Project) -> bool:
    spec = project.model.spec.model_copy(update={"metrics": dict(project.model.spec.metrics)})
    accept(spec, metric)
    return not assemble_model(spec, project.facts)[1]
