"""Reads a metric's leaves, all of them or none."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from zoneinfo import ZoneInfo

import asyncpg

from leadline.contracts.breakdown import Leaves, Side
from leadline.contracts.results import Cell
from leadline.query.answer.lookups import Lookups
from leadline.query.answer.shape import to_cell
from leadline.query.breakdown.statement import leaves_sql
from leadline.query.breakdown.terms import Terms
from leadline.query.compile.check import Checked, Group
from leadline.query.compile.formulas import Aggregate
from leadline.query.compile.plan import plan
from leadline.query.compile.sql import to_display

MAX_LEAVES = 200_000


async def read_leaves(checked: Checked, sums: list[Terms], groups: list[Group], lookups: Lookups) -> Leaves:
    """With too many leaves, the last dimensions are given up. A part of the leaves would mislead."""
    sides = [{replace(part, period=at): weight for part, weight in terms.items()} for terms in sums for at in (0, 1)]
    parts = [part for terms in sides for part in terms]
    checked = replace(checked, metrics={str(at): part for at, part in enumerate(parts)}, groups=groups)
    await lookups.require_sound_data(checked)
    tree = leaves_sql(plan(checked, await lookups.reaches(checked)), sides)
    shown, zone = await asyncio.to_thread(to_display, tree), checked.clock.zone
    records = await lookups.source.fetch(tree.limit(MAX_LEAVES + 1, copy=False), zone=zone.key)
    if len(records) > MAX_LEAVES:
        return await read_leaves(checked, sums, groups[: max(3, len(groups) - 2)], lookups)
    shared = [at for at, group in enumerate(groups) if not all(_keeps_apart(group, part) for part in parts)]
    return await asyncio.to_thread(_arranged, records, len(groups), len(sides), zone, shared, shown)


def _keeps_apart(group: Group, part: Aggregate) -> bool:
    """Whether each counted thing has only one value of the dimension."""
    ref, thing = group.refs[part.table], part.of
    if part.function != "count_distinct":
        return True
    return ref == thing or (thing.field is None and ref.path[: len(thing.path)] == thing.path)


def _arranged(
    records: Sequence[asyncpg.Record], width: int, sides: int, zone: ZoneInfo, shared: list[int], sql: str
) -> Leaves:
    columns = list(zip(*records, strict=True)) or [()] * (2 * width + 2 * sides)
    values: list[list[Cell]] = []
    codes = []
    for stored, kept in zip(columns[:width], columns[width : 2 * width], strict=True):
        known = dict.fromkeys(value for value, is_kept in zip(stored, kept, strict=True) if is_kept)
        places = {value: at for at, value in enumerate(sorted(known, key=str))}
        values.append([to_cell(value, True, zone) for value in places])
        codes.append([places[value] if is_kept else len(places) for value, is_kept in zip(stored, kept, strict=True)])
    measures = zip(columns[2 * width :: 2], columns[2 * width + 1 :: 2], strict=True)
    totals = [Side(values=list(totals), squares=list(squares)) for totals, squares in measures]
    return Leaves(values=values, codes=codes, sides=totals, shared=shared, sql=sql)
