"""The model as one caller sees it. Hidden fields are not in it, and each table holds only their rows.

Everything downstream works from this view, so no path has to remember the policy.
"""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from sqlglot import exp

from leadline.contracts.access import Caller, Role
from leadline.contracts.errors import InvalidQuery
from leadline.contracts.query import Value
from leadline.query.compile.conditions import typed
from leadline.query.compile.expressions import holds
from leadline.query.compile.formulas import FieldTest, Typed, refs_in
from leadline.query.compile.references import only_one
from leadline.query.compile.resolver import Resolver, seen_from
from leadline.query.compile.rows import Rows
from leadline.query.compile.sql import sql, subquery
from leadline.query.semantic.building import assemble_model
from leadline.query.semantic.facts import Facts, TableFacts
from leadline.query.semantic.model import Field, Model, Ref, Restriction, Table
from leadline.query.semantic.pruning import dependants, prune
from leadline.query.semantic.schema import TableSpec
from leadline.query.sources.types import kind_of


@dataclass(frozen=True)
class Policy:
    hidden: frozenset[str] = frozenset()
    """Fields, as `table.field`."""
    allowed: tuple[tuple[str, tuple[Value, ...]], ...] = ()
    """Fields, each with the values that a row must have there."""

    @classmethod
    def of(cls, model: Model, caller: Caller, project_id: str, region: str | None = None) -> Self:
        """A project's admins see everything, since they could edit the policy anyway."""
        role: Role = caller.roles[project_id]
        tables = list(model.tables.values()) if role != "admin" else []
        # A field can be hidden from analysts alone, and an analyst must not see it through a viewer's key.
        roles = {role, "analyst"} if caller.scope and caller.scope.role == "viewer" else {role}
        hidden = {f"{t.id}.{f.id}" for t in tables for f in t.fields.values() if roles.intersection(f.spec.hidden_from)}
        allowed = [
            (f"{table.id}.{field}", _as_values(caller.attributes.get(attribute, [])))
            for table in tables
            for field, attribute in table.spec.row_filters.items()
        ]
        if region is not None:
            ref = only_one(model, model.spec.region) if model.spec.region else None
            if ref is None or ref.shown is None:
                raise InvalidQuery("This project's model names no `region` dimension, so it cannot be limited to one.")
            allowed.append((f"{ref.table.id}.{ref.shown.id}", (region,)))
        return cls(frozenset(hidden), tuple(allowed))

    @property
    def key(self) -> str:
        return hashlib.sha256(repr((sorted(self.hidden), self.allowed)).encode()).hexdigest()[:32]


def _as_values(attribute: Value | list[bool | int | str]) -> tuple[Value, ...]:
    return tuple(sorted(attribute, key=repr)) if isinstance(attribute, list) else (attribute,)


def restrictions(full: Model, policy: Policy) -> dict[str, Restriction]:
    """A filter on a table also applies to every table that reaches it."""
    private: dict[Table, list[FieldTest]] = {}
    for name, values in policy.allowed:
        ref = only_one(full, name)
        assert ref.field
        private.setdefault(ref.table, []).append(FieldTest(ref, "in", _possible(ref.field, values)))
    rules = {t: Resolver(full).conditions(t, t.spec.filters) for t in full.tables.values() if t.spec.filters}
    found = {}
    for table in full.tables.values() if private or rules else ():
        rows, where, used = Rows(table, full, full.clock(None)), [], []
        reached = [
            Ref(table, path)
            for other, paths in table.routes.items()
            if other in private or other in rules
            for path in paths
        ]
        for thing in reached:
            filters = [seen_from(test, thing) for test in private.get(thing.table, [])]
            own_rules = [seen_from(rule, thing) for rule in rules.get(thing.table, ())]
            where += [holds(rows, item) for item in filters]
            # A row that points to nothing breaks no rule. Nothing says that it is the caller's, though.
            for rule in (holds(rows, item) for item in own_rules):
                absent = [rows.column(thing.path, key) for key in thing.path[-1].columns.values()] if thing.path else []
                where.append(sql(":key IS NULL OR :rule", key=absent[0], rule=rule) if absent else rule)
            used += [*filters, *own_rules]
        if where:
            joins = frozenset(join for item in used for ref in refs_in(item) for join in ref.path)
            is_private = any(thing.table in private for thing in reached)
            tests = [test for thing in reached for test in private.get(thing.table, [])]
            allowed = frozenset((test.ref.field.id, frozenset(test.values)) for test in tests if test.ref.field)
            found[table.id] = Restriction(rows.select([rows.all_columns()], where), joins, is_private, allowed)
    for table in full.tables.values():
        if table.spec.first_of and table.restriction:
            # The first of the caller's rows: the first of all would tell of somebody else's.
            firsts = _over(table.restriction, found.get(table.spec.first_of.table))
            found[table.id] = _over(found[table.id], firsts) if table.id in found else firsts
    return found


def _over(outer: Restriction, inner: Restriction | None) -> Restriction:
    """The same, reading these rows in place of its own table."""
    if inner is None:
        return outer
    rows = outer.rows.copy()
    own = rows.args["from_"].this
    own.replace(subquery(inner.rows.copy(), own.alias_or_name))
    is_private = outer.is_private or inner.is_private
    return Restriction(rows, outer.joins | inner.joins, is_private, outer.allowed | inner.allowed)


def _possible(field: Field, values: tuple[Value, ...]) -> tuple[Typed, ...]:
    """A value that the field cannot hold matches no row."""
    kept = []
    for value in values:
        with suppress(ValueError):
            kept.append(typed(field, value))
    return tuple(kept)


def restricted_model(full: Model, facts: Facts, policy: Policy, limits: dict[str, Restriction]) -> Model:
    """Without the hidden fields, and without whatever is made from them."""
    policy = replace(policy, hidden=policy.hidden | _hidden_at_origin(full, policy))
    hidden = {name: _hidden_columns(table, policy) for name, table in full.tables.items()}
    hidden |= {name: hidden[name] | hidden[t.first_of.table] for name, t in full.spec.tables.items() if t.first_of}
    spec = full.spec.model_copy(update={"region": None})
    spec.tables = {name: _visible(table, policy, hidden) for name, table in full.tables.items()}
    for name in (name for name, limit in limits.items() if limit.is_private):
        _keep_own_values(spec.tables[name], facts.tables[name])
    gone = [(t.id, f) for t in full.tables.values() for f in t.spec.dimensions | t.spec.measures]
    gone = [(t, f) for t, f in gone if f not in spec.tables[t].dimensions | spec.tables[t].measures]
    mistakes = [mistake for table_id, field_id in gone for mistake in dependants(spec, table_id, field_id)]
    while True:
        for mistake in mistakes:  # It grows as it is read.
            mistakes += prune(spec, mistake.place, set())
        for own in spec.tables.values():
            own.joins = {name: join for name, join in own.joins.items() if join.table in spec.tables}
        model, mistakes = assemble_model(spec, facts)
        if not mistakes:
            break
    for name, table in model.tables.items():
        table.restriction, table.hidden_columns = limits.get(name, full.tables[name].restriction), hidden[name]
    return model


def _hidden_at_origin(full: Model, policy: Policy) -> set[str]:
    """The fields of tables of first rows that repeat a hidden one."""
    return {
        f"{table.id}.{field.id}"
        for table in full.tables.values()
        if table.spec.first_of
        for other in full.tables[table.spec.first_of.table].fields.values()
        if f"{table.spec.first_of.table}.{other.id}" in policy.hidden
        for field in table.fields.values()
        if field.expression == other.expression
    }


def _hidden_columns(table: Table, policy: Policy) -> frozenset[str]:
    fields = (field for field in table.fields.values() if f"{table.id}.{field.id}" in policy.hidden)
    return frozenset(field.column for field in fields if field.column)


def _visible(table: Table, policy: Policy, hidden_columns: dict[str, frozenset[str]]) -> TableSpec:
    """A hidden column takes with it all that is computed from it. A hidden expression takes only itself."""
    spec, columns = table.spec, hidden_columns[table.id]
    hidden = {
        field.id
        for field in table.fields.values()
        if f"{table.id}.{field.id}" in policy.hidden
        or any(c.name in columns for c in field.expression.find_all(exp.Column))
    }
    needs = {n: {m.currency, m.direction, m.repeats_within, m.rises_by, m.falls_by} for n, m in spec.measures.items()}
    hidden |= {name for name in needs if needs[name] & hidden}
    changes: dict[str, object] = {"filters": [], "row_filters": {}}
    for section in ("dimensions", "measures"):
        changes[section] = {name: item for name, item in getattr(spec, section).items() if name not in hidden}
    if spec.counted_by in hidden:
        changes |= {"counted_by": None, "key": table.identity}
    if spec.display in hidden:
        changes["display"] = None
    # A join would give a hidden column away through the one at its other end.
    changes["joins"] = {
        name: join
        for name, join in spec.joins.items()
        if not (columns & join.columns.keys() and hidden_columns[join.table].isdisjoint(join.columns.values()))
    }
    return spec.model_copy(update=changes)


def _keep_own_values(spec: TableSpec, facts: TableFacts) -> None:
    for name, dimension in spec.dimensions.items():
        known = facts.fields[name]
        if dimension.values and kind_of(known.type) == "text":
            values = {value: names for value, names in dimension.values.items() if value in known.values}
            spec.dimensions[name] = dimension.model_copy(update={"values": values})
