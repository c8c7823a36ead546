"""The corrector chain. It mends only what is invalid and has one possible meaning, and says what it changed."""

from collections.abc import Callable
from contextlib import suppress

from leadline.contracts.errors import InvalidQuery
from leadline.contracts.query import Filter, Query, Value
from leadline.query.answer.desk import Desk
from leadline.query.answer.lookups import stored_values
from leadline.query.compile.check import Checked, check
from leadline.query.compile.formulas import FieldTest
from leadline.query.compile.references import candidates, resolve, shortest_name
from leadline.query.compile.resolver import Resolver, resolve_metric, tables_of
from leadline.query.problems import Problem
from leadline.query.project import Project
from leadline.query.semantic.model import Model, Ref, Table

_MAX_LOOKED_UP = 20

Renames = dict[str, str]


async def checked_and_corrected(query: Query, desk: Desk) -> tuple[Checked, list[str]]:
    project, say = desk.project, desk.say
    notes: list[str] = []
    try:
        query = _with_segment_keys(query, project)
        for corrector in (_metric_names, _field_names):
            renames = corrector(query, project)
            query = _renamed(query, renames)
            notes += [say("name_corrected", wrong=wrong, right=right) for wrong, right in renames.items()]
        checked = check(query, project.model, desk.clock)
        filters = [
            await _with_stored_values(item, test, desk, notes)
            for item, test in zip(query.filters, next(iter(checked.conditions.values())), strict=False)
        ]
        return (
            checked
            if filters == query.filters
            else check(query.model_copy(update={"filters": filters}), project.model, desk.clock)
        ), notes
    except Problem as problem:
        raise InvalidQuery(problem.message(say)) from None


async def corrected_filters(filters: list[Filter], root: Table | None, desk: Desk) -> list[Filter]:
    """For storing. On the rows of `root` each field gets its whole path; with none, each is judged on its own table."""
    model, corrected = desk.project.model, []
    for item in filters:
        if item.op.endswith("segment"):
            item = item.model_copy(update={"field": segment_key(item.field, desk.project)})
            if item.field not in model.segments:
                raise Problem("unknown_segment", name=item.field)
            table = root or model.tables[model.segments[item.field].spec.table]
        else:
            table = root or candidates(model, item.field)[0].root
            item = item.model_copy(update={"field": resolve(model, root, item.field).name}) if root else item
        [test] = Resolver(model).conditions(table, [item])
        corrected.append(await _with_stored_values(item, test, desk, []))
    return corrected


def segment_key(name: str, project: Project) -> str:
    found = [] if name in project.model.segments else project.lexicon.segments_called(name)
    return found[0] if len(found) == 1 else name


def _with_segment_keys(query: Query, project: Project) -> Query:
    """A member's segment has an id for its key, so its name is as good."""
    filters = [
        item.model_copy(update={"field": segment_key(item.field, project)}) if item.op.endswith("segment") else item
        for item in query.filters
    ]
    return query if filters == query.filters else query.model_copy(update={"filters": filters})


def _is_valid(read: Callable[[Model, str], object], model: Model, name: str) -> bool:
    try:
        read(model, name)
    except Problem:
        return False
    return True


def _metric_names(query: Query, project: Project) -> Renames:
    """`Revenue`, `paying users` and 收入 are a metric's names, and not its key."""
    renames = {}
    for name in (*query.metrics, *(item.field for item in query.having)):
        found = project.lexicon.metrics_called(name)
        if len(found) == 1 and not _is_valid(resolve_metric, project.model, name):
            renames[name] = found[0]
    return renames


def _field_names(query: Query, project: Project) -> Renames:
    """`Billing Country`, and `orders.country` where the country is the customer's."""
    model, renames = project.model, {}
    root = tables_of(model, query.metrics[0])[0] if query.metrics else model.tables.get(query.rows_of or "")
    fields = (item.field for item in query.filters if not item.op.endswith("segment"))
    for name in (*query.dimensions, *fields) if root else ():
        assert root
        if _is_valid(candidates, model, name):
            continue
        table, _, own = name.rpartition(".")
        owner = model.tables.get(table.lower(), None if table else root)
        reached = (
            {seen for ref in project.lexicon.fields_called(own) for seen in ref.seen_from(owner)} if owner else set()
        )
        if len(reached) == 1:
            with suppress(Problem):
                renames[name] = shortest_name(model, [resolve(model, root, reached.pop().name)]) or name
    return renames


def _renamed(query: Query, renames: Renames) -> Query:
    if not renames:
        return query
    fields = query.model_dump()
    for key in ("metrics", "dimensions", "limit_per"):
        fields[key] = [renames.get(name, name) for name in fields[key]]
    for key, part in (("filters", "field"), ("having", "field"), ("order", "by")):
        fields[key] = [item | {part: renames.get(item[part], item[part])} for item in fields[key]]
    return Query.model_validate(fields)


async def _with_stored_values(filter: Filter, test: object, desk: Desk, notes: list[str]) -> Filter:
    """A value that exists is never changed. One that does not may be a stored one's other case or other name."""
    field = test.ref.field if isinstance(test, FieldTest) and test.op in ("in", "not_in") else None
    if not isinstance(test, FieldTest) or field is None or field.kind != "text" or field.storage:
        return filter
    own, say = Ref(test.ref.table, (), field), desk.say
    unseen = [str(value) for value in test.values if value not in field.facts.values]
    # A DataCenter corrects against its own data, which may be newer than its catalogue.
    if not 0 < len(unseen) <= _MAX_LOOKED_UP or desk.project.source.dsn.is_datacenter:
        return filter
    found = await stored_values(desk.project, [own], unseen)
    if found is None:
        return _widened(filter, unseen, own, desk, notes)
    stored = [value for _, value in found]
    values: list[Value] = []
    for value in map(str, test.values):
        alike = [other for other in stored if other.casefold() == value.casefold()]
        alike = alike or desk.project.lexicon.values_called(value, own)
        if value in unseen and value not in stored:
            words = {"field": test.ref.label(say.language), "value": value, "stored": say.join(alike)}
            notes.append(say("value_corrected" if alike else "value_absent", **words))
            values += alike or [value]
        else:
            values.append(value)
    return filter.model_copy(update={"values": values})


def _widened(filter: Filter, unseen: list[str], own: Ref, desk: Desk, notes: list[str]) -> Filter:
    """Where the database is too slow to ask, a value may or may not exist. It stays, and its known forms join it."""
    values, say = list(filter.values), desk.say
    for value in unseen:
        if alike := desk.project.lexicon.values_called(value, own):
            notes.append(say("value_widened", field=own.label(say.language), value=value, stored=say.join(alike)))
            values += alike
    return filter.model_copy(update={"values": values})
