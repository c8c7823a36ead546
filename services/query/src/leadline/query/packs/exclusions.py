"""Finding the rows that may not be sales, or not be real: by statuses, flags, prefixes and signs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from sqlglot import exp

from leadline.analysis.language import Say
from leadline.contracts.query import Filter, Operator, Value
from leadline.query.compile.conditions import field_test
from leadline.query.compile.expressions import holds
from leadline.query.compile.grouped import positions
from leadline.query.compile.rows import Rows
from leadline.query.compile.sql import cast, sql
from leadline.query.draft.measures import directions
from leadline.query.packs.definitions import WORDS, Pack, likeness, meaning_of, spaced
from leadline.query.packs.roles import Cast, is_a_record, reached_from
from leadline.query.semantic.model import Field, Model, Ref, Table
from leadline.query.sources.federated import FILES_SCHEMA
from leadline.query.sources.postgres import Source

PROBE_SECONDS = 120
_FEW_VALUES = 40
_FEW_PREFIXES = 8
_NEARLY_ALL = 0.9

Meaning = Literal["test", "unsold", "refunded"]
_MEANINGS: dict[str | None, Meaning] = {"test": "test", "unsold": "unsold", "refunded": "refunded"}


@dataclass(frozen=True)
class Exclusion:
    """The rows that pass a test on one of their own table's fields."""

    ref: Ref
    op: Operator
    values: tuple[Value, ...]
    meaning: Meaning
    applies: bool = True
    rows: int = 0
    of_rows: int = 0

    @property
    def id(self) -> str:
        kind = {"in": [], "not_in": ["not"], "lt": ["under"], "starts_with": ["prefix"], "not_null": ["set"]}[self.op]
        return ":".join(
            [self.ref.name, *kind, *(str(v).lower() if isinstance(v, bool) else str(v) for v in self.values)]
        )

    @property
    def filter(self) -> Filter:
        return Filter(field=self.ref.name, op=self.op, values=list(self.values))

    def label(self, say: Say) -> str:
        values = (say("yes" if value else "no") if isinstance(value, bool) else str(value) for value in self.values)
        return say(f"test_{self.op}", field=self.ref.label(say.language), values=say.join(values, "or"))


def _own(ref: Ref) -> Ref:
    return Ref(ref.table, (), ref.field)


def _first(kind: str, pack: Pack, roles: dict[str, Cast]) -> Cast:
    return next((roles[name] for name, role in pack.roles.items() if role.kind == kind), Cast(None, {}, []))


def _statuses(pack: Pack, roles: dict[str, Cast]) -> list[Ref]:
    """An order and its payment may each have one."""
    status = _first("status", pack, roles)
    return [*{ref.table: _own(ref) for ref in (*reversed(status.likely), status.ref) if status.ref and ref}.values()]


def fields_to_watch(pack: Pack, roles: dict[str, Cast]) -> list[str]:
    """Those of a connected database, which may gain a status or a sign at any time. Files are checked on loading."""
    refs = filter(None, (*_statuses(pack, roles), _first("amount", pack, roles).ref))
    return [ref.name for ref in refs if ref.table.relation.schema_name != FILES_SCHEMA]


async def find_exclusions(pack: Pack, roles: dict[str, Cast], model: Model, source: Source) -> list[Exclusion]:
    amount, order = _first("amount", pack, roles).ref, _first("record", pack, roles).ref
    sales, statuses = amount or order, _statuses(pack, roles)
    roots = dict.fromkeys(item.ref.root for item in roles.values() if item.ref)
    of_sales = [p.table for p in reached_from(sales.root) if is_a_record(p.table) or not p.path] if sales else []
    found = [item for ref in statuses for item in await by_status(ref, model, source)]
    for table in dict.fromkeys(place.table for root in roots for place in reached_from(root)):
        for ref in (Ref(table, (), field) for field in table.fields.values() if not (field.measure or field.part_of)):
            own = [] if ref in statuses else [*_by_flag(ref), *_by_value(ref)]
            found += [item for item in own if item.meaning == "test" or table in of_sales]
    lasting = {item.id for item in found}
    if order and sales:
        found += await _by_prefix(order, sales, model, source)
    if amount:
        found += [Exclusion(amount, "lt", (0,), "refunded"), Exclusion(amount, "in", (0,), "unsold", applies=False)]
    counted = await _counted(found, model, source)
    # What describes every row, as a mandatory `refund_deadline` would, describes no exception.
    return [
        replace(item, applies=item.applies and item.rows < item.of_rows)
        for item in counted
        if item.rows or item.id in lasting
    ]


async def by_status(ref: Ref, model: Model, source: Source) -> list[Exclusion]:
    rows = Rows(ref.root, model, model.clock(None))
    value = cast(rows.value(ref), "text")
    query = rows.select([value], [sql(":x IS NOT NULL", x=value)], positions(1)).limit(_FEW_VALUES, copy=False)
    found = await source.fetch(query.order_by(sql("count(*)").desc(), *positions(1), copy=False), timeout=PROBE_SECONDS)
    meanings = {text: _MEANINGS.get(meaning_of(WORDS["statuses"], text)) for [text] in found}
    return [Exclusion(ref, "in", (text,), meaning or "unsold", bool(meaning)) for text, meaning in meanings.items()]


def _by_flag(ref: Ref) -> Iterator[Exclusion]:
    assert ref.field
    field, name = ref.field, ref.field.names.full[0]
    meaning = None if likeness(WORDS["flags"]["not_one"], name) else meaning_of(WORDS["flags"], name)
    if field.storage and meaning in ("unsold", "refunded"):
        yield Exclusion(ref, "not_null", (), _MEANINGS[meaning])
    elif meaning and (values := _spelled(field, "no" if meaning == "sold" else "yes")):
        yield Exclusion(ref, "in", values, _MEANINGS.get(meaning, "unsold"))


def _spelled(field: Field, answer: str) -> tuple[Value, ...]:
    """How a flag says yes or no. Nothing, if it is no flag."""
    if field.kind == "boolean":
        return (answer == "yes",)
    if field.kind == "integer" and field.is_flag:
        return (int(answer == "yes"),)
    is_flag = all(value.lower() in WORDS["yes"] + WORDS["no"] for value in field.facts.values)
    return tuple(value for value in field.facts.values if is_flag and value.lower() in WORDS[answer])


def _by_value(ref: Ref) -> Iterator[Exclusion]:
    assert ref.field
    name, values = ref.field.names.full[0], ref.field.facts.values
    meanings = {value: meaning_of(WORDS["statuses"], value) for value in values if len(values) <= 5 * _FEW_VALUES}
    tests = [value for value, meaning in meanings.items() if meaning == "test"] if len(values) <= _FEW_VALUES else []
    yield from (Exclusion(ref, "in", (value,), "test", bool(likeness(WORDS["environment"], name))) for value in tests)
    came, went = directions(values)
    if went:
        yield Exclusion(ref, "not_in", tuple(came), "unsold") if came else Exclusion(ref, "in", tuple(went), "unsold")
    purchases = [value for value in meanings if spaced(value) in map(spaced, WORDS["purchase"])]
    if purchases and likeness(WORDS["event"], name):
        refunds = [value for value, meaning in meanings.items() if meaning == "refunded"]
        yield from (Exclusion(ref, "in", (value,), "refunded") for value in refunds)
        if len(values) > len(purchases) + len(refunds):
            yield Exclusion(ref, "not_in", (*purchases, *refunds), "unsold")


async def _by_prefix(order: Ref, sales: Ref, model: Model, source: Source) -> list[Exclusion]:
    identity = order.table.identity
    field = order.field or (order.table.field_of(identity[0]) if len(identity) == 1 else None)
    number = Ref(order.table, (), field)
    if not (field and field.kind == "text" and (seen := number.seen_from(sales.root))):
        return []
    rows = Rows(sales.root, model, model.clock(None))
    prefix = sql("upper(substring(:x FROM '^[A-Za-z]*'))", x=rows.value(seen[0]))
    amount = rows.value(sales) if sales.field and sales.field.measure else sql("0")
    counts = [sql("count(*)"), sql("count(*) FILTER (WHERE :x < 0)", x=amount)]
    query = rows.select([prefix, *counts], [], positions(1)).order_by(*positions(1)).limit(_FEW_PREFIXES + 1)
    groups = await source.fetch(query, timeout=PROBE_SECONDS)
    found, most = [], max((count for _, count, _ in groups), default=0)
    for text, count, negative in groups if len(groups) <= _FEW_PREFIXES else ():
        if (
            text
            and count < most
            and not any(other and other != text and other.startswith(text) for other, *_ in groups)
        ):
            meaning = _MEANINGS.get(
                "refunded" if negative >= _NEARLY_ALL * count else meaning_of(WORDS["prefixes"], text)
            )
            found.append(Exclusion(number, "starts_with", (text,), meaning or "unsold", bool(meaning)))
    return found


async def _counted(found: list[Exclusion], model: Model, source: Source) -> list[Exclusion]:
    by_table: dict[Table, list[Exclusion]] = {}
    for item in found:
        by_table.setdefault(item.ref.root, []).append(item)
    counted = []
    for table, items in by_table.items():
        rows = Rows(table, model, model.clock(None))
        tests: list[exp.Expr] = [exp.true(), *(holds(rows, field_test(model, table, item.filter)) for item in items)]
        query = rows.select([sql("count(*) FILTER (WHERE :x)", x=test) for test in tests], [])
        [[total, *counts]] = await source.fetch(query, timeout=PROBE_SECONDS)
        counted += [replace(item, rows=count, of_rows=total) for item, count in zip(items, counts, strict=True)]
    return counted
