"""A table while it is being drafted: its catalogue entry, a sample of its rows, and what is known so far."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from sqlglot import exp

from leadline.query.compile.sql import cast, column, constant, sql
from leadline.query.draft.naming import CLASSES, Speller, Words, has, is_a
from leadline.query.semantic.schema import JoinSpec
from leadline.query.sources.catalog import Column, Relation
from leadline.query.sources.postgres import Source
from leadline.query.sources.types import Kind

_SAMPLE = 2_500
_SAMPLE_SECONDS = 15
_MAX_JSON_KEYS = 40
_JSON_KINDS: dict[type, tuple[Kind, str, str]] = {
    bool: ("boolean", "boolean", "boolean"),
    int: ("integer", "number", "numeric"),
    Decimal: ("decimal", "number", "numeric"),
}


@dataclass(eq=False)
class Profile:
    """A column, or a key within a JSON column."""

    name: str
    words: Words
    type: str
    kind: Kind
    sample: list[str | None]
    comment: str = ""
    sql: str | None = None
    short_name: Words = ()

    @cached_property
    def present(self) -> list[str]:
        return [value for value in self.sample if value]

    @cached_property
    def distinct(self) -> set[str]:
        return set(self.present)

    @cached_property
    def numbers(self) -> list[Decimal]:
        try:
            return [number for value in self.distinct if (number := Decimal(value)).is_finite()]
        except ArithmeticError:
            return []

    @cached_property
    def amounts(self) -> list[Decimal | None]:
        """A number's value in each row."""
        return [number if value and (number := Decimal(value)).is_finite() else None for value in self.sample]

    @property
    def is_unique(self) -> bool:
        return len(self.distinct) == len(self.sample)

    @property
    def is_id(self) -> bool:
        last = self.words[-1]
        run_together = last.endswith("id") and len(last) < 5 and self.kind == "integer" and last not in ("paid", "bid")
        return self.kind in ("integer", "decimal", "text") and (is_a("id", last) or run_together or self.type == "uuid")

    @property
    def identifies(self) -> bool:
        """Whether each value is one thing. An `invoice_number` is; a `citation_number` may be how many there are."""
        may_be_a_count = self.words[-1] == "number" and self.kind != "text" and not has("document", self.stem)
        return self.is_id and bool(self.stem) and not may_be_a_count

    @property
    def stem(self) -> Words:
        """What an id is of: "customer" for `customer_id`."""
        last = self.words[-1]
        if not is_a("id", last):
            return self.words
        if last.isascii():
            return self.words[:-1]
        bare = next(last[:n] for n in range(len(last)) if last[n:] in CLASSES["id"])
        return (*self.words[:-1], *([bare] if bare else []))


@dataclass(eq=False)
class Sketch:
    id: str
    words: Words
    """In the singular."""
    relation: Relation
    columns: list[Profile]
    is_whole: bool
    """Whether the sample is the whole table."""
    key: list[str] = field(default_factory=list)
    counted_by: Profile | None = None
    shared: list[Profile] = field(default_factory=list)
    joins: dict[str, JoinSpec] = field(default_factory=dict)

    def column(self, name: str) -> Profile | None:
        return next((profile for profile in self.columns if profile.name == name and not profile.sql), None)

    @property
    def join_columns(self) -> set[str]:
        return {name for join in self.joins.values() for name in join.columns}


def _is_secret(words: Words) -> bool:
    return has("secret", words[-1:]) or "password" in words or (words[-1] == "key" and has("secret_key", words))


async def profile_columns(relation: Relation, speller: Speller, source: Source) -> list[Profile]:
    """Leaves out passwords and the like, and types that no question can use."""
    spoken = speller.without_shared_prefix([item.name for item in relation.columns])
    kept = [
        (item, words)
        for item, words in zip(relation.columns, map(speller.words, spoken), strict=True)
        if item.kind != "other" and not _is_secret(words)
    ]
    query = relation.sample(_SAMPLE, *(_as_text(item) for item, _ in kept))
    rows = await source.fetch(query, timeout=_SAMPLE_SECONDS) if kept else []
    profiles: list[Profile] = []
    for at, (item, words) in enumerate(kept):
        profile = Profile(item.name, words, item.type, item.kind, [row[at] for row in rows], item.comment)
        if item.kind == "interval":
            seconds = f"EXTRACT(EPOCH FROM {column(item.name).sql('postgres')})"
            profile = Profile(item.name, (*words, "seconds"), "numeric", "decimal", [None] * len(rows), sql=seconds)
        profiles += _json_keys(profile, speller) if item.kind == "json" else [profile]
    return profiles


def is_whole(relation: Relation, profiles: list[Profile]) -> bool:
    return relation.rows <= 2 * _SAMPLE and all(len(profile.sample) < 2 * _SAMPLE for profile in profiles)


def _as_text(item: Column) -> exp.Expr:
    value = cast(column(item.name), "numeric") if item.type == "money" else column(item.name)
    return sql("left(:x, :length)", x=cast(value, "text"), length=constant(8000 if item.kind == "json" else 200))


def _leaves(value: object, path: Words) -> Iterator[tuple[Words, object]]:
    if isinstance(value, dict) and len(path) < 3:
        for key, inner in value.items():
            if key and not key.lstrip("-").isdigit():
                yield from _leaves(inner, (*path, key))
    elif path and value is not None and not isinstance(value, dict | list):
        yield path, value


def _json_keys(parent: Profile, speller: Speller) -> Iterator[Profile]:
    found: dict[Words, dict[int, object]] = defaultdict(dict)
    for row, text in enumerate(parent.sample):
        with suppress(ValueError, RecursionError):  # Cut short by the sample's length limit.
            for path, value in _leaves(json.loads(text or "null", parse_float=Decimal), ()):
                found[path][row] = value
    commonest = Counter({path: len(values) for path, values in found.items()}).most_common(_MAX_JSON_KEYS)
    for path, _ in sorted(commonest):
        values, types = found[path], {type(value) for value in found[path].values()}
        only = Decimal if types == {int, Decimal} else types.pop() if len(types) == 1 else str
        words = tuple(word for key in path for word in speller.words(key))
        if not _is_secret(words):
            kind = _JSON_KINDS[only][0] if only in _JSON_KINDS else "text"
            sample = [str(values[row]) if row in values else None for row in range(len(parent.sample))]
            name = "_".join((parent.name, *path))
            yield Profile(
                name,
                (*parent.words, *words),
                kind,
                kind,
                sample,
                sql=_json_sql(parent, path, only),
                short_name=words,
            )


def _json_sql(parent: Profile, path: Words, only: type) -> str:
    keys = [exp.Literal.string(key).sql("postgres") for key in path]
    node = " -> ".join([column(parent.name).sql("postgres"), *keys[:-1]])
    if only not in _JSON_KINDS:
        return f"{node} ->> {keys[-1]}"
    # Rows outside the sample may hold another type there, and must not break the cast.
    _, json_type, sql_type = _JSON_KINDS[only]
    test = f"{parent.type}_typeof({node} -> {keys[-1]}) = '{json_type}'"
    return f"CASE WHEN {test} THEN CAST({node} ->> {keys[-1]} AS {sql_type}) END"
