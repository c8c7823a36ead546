"""Fitting a model to its data. What may be broken is set aside, and any other mistake refuses the model."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from leadline.analysis.yaml_tree import Mistake, Place
from leadline.query.semantic.binding import KnownFacts, bind, check_names
from leadline.query.semantic.building import assemble_model
from leadline.query.semantic.document import Document
from leadline.query.semantic.facts import Facts
from leadline.query.semantic.model import Model
from leadline.query.semantic.pruning import guarded_tables, prune
from leadline.query.semantic.schema import ModelSpec
from leadline.query.sources.catalog import Catalog
from leadline.query.sources.postgres import Source


@dataclass(frozen=True)
class Fitted:
    model: Model
    facts: Facts
    broken: list[Mistake]


async def fit(
    document: Document, catalog: Catalog, source: Source | None, known: KnownFacts, may_break: Callable[[Place], bool]
) -> Fitted:
    if source is None:
        nothing = Facts(tables={})
        model, _ = assemble_model(ModelSpec(time_zone=document.spec.time_zone), nothing)
        return Fitted(model, nothing, [Mistake(("tables",), "the project has no data to bind them to yet")])
    spec, guarded = document.spec.model_copy(deep=True), guarded_tables(document.spec)
    broken: list[Mistake] = []
    while True:
        if not (mistakes := list(check_names(spec, catalog))):
            facts, mistakes = await bind(spec, catalog, source, known)
        if not mistakes:
            model, mistakes = await asyncio.to_thread(assemble_model, spec, facts)
        if not mistakes:
            return Fitted(model, facts, broken)
        if refused := [mistake for mistake in mistakes if not may_break(mistake.place)]:
            raise document.error(refused)
        for mistake in mistakes:  # It grows as it is read.
            if all(mistake.place != earlier.place for earlier in broken):
                broken.append(mistake)
            mistakes += prune(spec, mistake.place, guarded)
