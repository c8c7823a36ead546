"""Drafts a semantic model from a database, with no language model: keys, then joins, then each table."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from leadline.contracts.errors import DeadlineExceeded, InvalidSource, SourceFailed
from leadline.query.draft.joins import Joiner
from leadline.query.draft.keys import find_key
from leadline.query.draft.metrics import draft_metrics
from leadline.query.draft.naming import CLASSES, Speller, Words, has, identifier, in_singular, is_a, phrase
from leadline.query.draft.sketch import Sketch, is_whole, profile_columns
from leadline.query.draft.tables import TableDraft
from leadline.query.semantic.schema import ModelSpec
from leadline.query.sources.catalog import Catalog, Relation, database_zone
from leadline.query.sources.federated import FILES_SCHEMA
from leadline.query.sources.postgres import Source

T = TypeVar("T")
MAX_TABLES = 2000


@dataclass(frozen=True)
class Scope:
    ids: dict[tuple[str, str], str]
    """What the model already calls its tables, by where they are."""
    schemas: Sequence[str] = ()
    is_files: bool = False


@dataclass(frozen=True)
class Draft:
    spec: ModelSpec
    notes: list[str]


async def _few_at_a_time(jobs: Iterable[Awaitable[T]]) -> list[T]:
    turns = asyncio.Semaphore(4)

    async def run(job: Awaitable[T]) -> T:
        async with turns:
            return await job

    return await asyncio.gather(*map(run, jobs))


async def draft_model(catalog: Catalog, source: Source, scope: Scope) -> Draft:
    relations = list(catalog.values()) if scope.is_files else _chosen(catalog, scope.schemas, source)
    notes: list[str] = []
    sketches = await _sketch(relations, source, notes, scope.ids)
    if not sketches:
        raise InvalidSource(f"None of the tables in {source.dsn.label} could be read. {' '.join(notes[:3])}")
    table_names = {sketch.words for sketch in sketches}
    await _few_at_a_time(find_key(sketch, table_names, source) for sketch in sketches)
    joiner = Joiner(sketches, source, by_header=scope.is_files)
    for sketch in sketches:
        joiner.add_declared(sketch)
    await _few_at_a_time(joiner.add_inferred(sketch) for sketch in sketches)
    # A time in a file is as its author's clock showed it.
    zone = None if scope.is_files else await database_zone(source)
    return Draft(await asyncio.to_thread(_write, sketches, zone), notes)


def _chosen(catalog: Catalog, schemas: Sequence[str], source: Source) -> list[Relation]:
    readable = sorted({schema for schema, _ in catalog})
    if missing := [schema for schema in schemas if schema not in readable]:
        raise InvalidSource(
            f"Schema '{missing[0]}' has no table that this login can read. These have: {', '.join(readable)}."
        )
    relations = [
        relation
        for relation in catalog.values()
        if relation.schema_name in (schemas or readable) and relation.name.lower() not in CLASSES["bookkeeping"]
    ]
    if not relations:
        raise InvalidSource(
            f"{source.dsn.label} has no table that this login can read. Check the database's name and the grants."
        )
    if len(relations) > MAX_TABLES:
        raise InvalidSource(
            f"A project can have {MAX_TABLES:,} tables, and there are {len(relations):,}. Choose some with --schema."
        )
    return relations


async def _sketch(
    relations: list[Relation], source: Source, notes: list[str], ids: dict[tuple[str, str], str]
) -> list[Sketch]:
    spoken = Speller([]).without_shared_prefix([relation.name for relation in relations])
    speller = Speller(spoken)

    async def sketch(relation: Relation, name: str) -> Sketch | None:
        try:
            profiles = await profile_columns(relation, speller, source)
        except (DeadlineExceeded, SourceFailed) as error:
            if isinstance(error, SourceFailed) and not error.details:
                raise
            reason = error.details.get("reason", "reading a sample of it took too long")
            notes.append(f"Left out {relation.schema_name}.{relation.name}: {reason}.")
            return None
        return Sketch("", _table_words(speller.words(name)), relation, profiles, is_whole(relation, profiles))

    sketches = [item for item in await _few_at_a_time(map(sketch, relations, spoken)) if item]
    namesakes = Counter(item.relation.name.lower() for item in sketches)
    taken = list(ids.values())
    in_use = {item.words for item in sketches} | {_table_words(speller.words(name)) for _, name in ids}
    plain = Counter(_without_export(item.words) for item in sketches)
    for item in sketches:
        if plain[words := _without_export(item.words)] == 1 and words not in in_use:
            item.words = words
        relation = item.relation
        in_schema = namesakes[relation.name.lower()] > 1
        wanted = f"{relation.schema_name}_{relation.name}" if in_schema else relation.name
        if relation.schema_name == FILES_SCHEMA and identifier(wanted, []) in taken:
            wanted = f"uploaded_{wanted}"
        item.id = ids.get((relation.schema_name, relation.name)) or identifier(wanted, taken)
        taken.append(item.id)
    return sketches


def _table_words(words: Words) -> Words:
    words = words[1:] if len(words) > 1 and is_a("table_prefix", words[0]) else words
    words = (
        words[:-1]
        if len(words) > 1 and words[-1] in ("table", "tbl", "dim", "fact", "view") and words[-2] != "page"
        else words
    )
    last = words[-1].removesuffix("表") or words[-1]
    return in_singular((*words[:-1], last))


def _without_export(words: Words) -> Words:
    """The rows of `orders_export_1` are orders."""
    end = next((at for at, word in enumerate(words) if at and word in CLASSES["export"]), len(words))
    return words[:end] if all(word.isdigit() for word in words[end + 1 :]) else words


def _write(sketches: list[Sketch], zone: str | None) -> ModelSpec:
    drafts = {sketch.id: TableDraft(sketch, zone) for sketch in sketches}
    names = Counter(phrase(sketch.words) for sketch in sketches)
    for draft in drafts.values():
        _name(draft, names)
        _inherit_time(draft, drafts)
    metrics = draft_metrics(list(drafts.values()))
    return ModelSpec(
        time_zone=zone or "UTC", tables={name: draft.spec for name, draft in drafts.items()}, metrics=metrics
    )


def _name(draft: TableDraft, all_names: Counter[str]) -> None:
    """A table also answers to the end of its name, if no other table has that name."""
    sketch, spec = draft.sketch, draft.spec
    words = sketch.words
    if all_names[phrase(words)] > 1:
        apart = (
            sketch.relation.schema_name
            if sketch.id != sketch.relation.name.lower()
            else "view"
            if sketch.relation.is_view
            else ""
        )
        spec.names = [f"{apart.replace('_', ' ')} {phrase(words)}".strip(), phrase(words)] if apart else spec.names
    core = words[:-1] if len(words) > 1 and is_a("periodic", words[-1]) else words
    # The rows of `deleted_users` or `order_history` are not simply users or history.
    endings = [] if has("quality", core[:-1]) else [phrase(core[start:]) for start in range(len(core))]
    if spec.names == [sketch.id.replace("_", " ")]:
        spec.names = []
    spec.short_names = [name for name in endings if name not in all_names]
    if sketch.id == identifier(f"uploaded_{sketch.relation.name}", []):
        spec.names, spec.short_names = [f"uploaded {phrase(words)}"], [phrase(words)]
    if words == ("invoice",) and "order" not in all_names:
        spec.short_names.append("order")
    if len(words) > 1 and is_a("line", words[-1]):
        alike = (phrase((*words[:-1], word)) for word in ("line", "item", "line item", "detail"))
        spec.short_names += [name for name in (*alike, "line item") if name not in all_names]


def _inherit_time(draft: TableDraft, drafts: dict[str, TableDraft]) -> None:
    """An order's line happens when the order does. An address does not happen when its customer signs up."""
    if draft.times:
        return
    parents = [
        f"{join_id}.{parent.spec.time}"
        for join_id, join in draft.spec.joins.items()
        if (parent := drafts[join.table]).time
        and not parent.spec.display
        and not has("people", parent.sketch.words[-1:])
    ]
    draft.spec.time = parents[0] if len(parents) == 1 else None
