"""What must hold of a segment before it is saved or previewed."""

import asyncio
from itertools import chain

from leadline.contracts.errors import Conflict, InvalidInput, InvalidQuery
from leadline.contracts.query import Filter, Query
from leadline.contracts.segments import Conditions
from leadline.query.answer.correctors import corrected_filters
from leadline.query.answer.desk import Desk
from leadline.query.compile.check import Checked, check
from leadline.query.compile.periods import for_keeping
from leadline.query.compile.references import only_one
from leadline.query.datacenter.client import DataCenter
from leadline.query.parse.parser import parse
from leadline.query.parse.readings import read
from leadline.query.problems import Problem
from leadline.query.project import Project
from leadline.query.segments.overlay import with_segments
from leadline.query.segments.reading import read_definition
from leadline.query.semantic.model import Segment
from leadline.query.semantic.names import Names
from leadline.query.semantic.schema import SegmentSpec


async def settled(given: Conditions, desk: Desk) -> Conditions:
    """With its words read, and its names and values as the model has them."""
    if isinstance(desk.project.source, DataCenter):
        raise Problem("not_on_a_datacenter")
    spec = SegmentSpec(table=given.table or "", filters=given.filters, related=given.related)
    if given.definition:
        said = await asyncio.to_thread(read_definition, given.definition, given.table, desk.project, desk.clock)
        typed, spec = spec, await _corrected(said, desk)
        if (given.filters or given.related) and await _corrected(
            typed.model_copy(update={"table": spec.table}), desk
        ) != spec:
            raise InvalidInput(desk.say("words_or_conditions"))
    else:
        spec = await _corrected(spec, desk)
    return Conditions(definition=given.definition, table=spec.table, filters=spec.filters, related=spec.related)


async def _corrected(spec: SegmentSpec, desk: Desk) -> SegmentSpec:
    model = desk.project.model
    table = only_one(model, spec.table).table
    if not table.identity:
        raise Problem("no_identity", table=table)
    related = [
        item.model_copy(
            update={
                "filters": await corrected_filters(item.filters, only_one(model, item.rows).root, desk),
                "period": for_keeping(item.period, desk.clock),
            }
        )
        for item in spec.related
    ]
    spec = SegmentSpec(table=table.id, filters=await corrected_filters(spec.filters, table, desk), related=related)
    each_condition(spec, desk)
    return spec


def each_condition(spec: SegmentSpec, desk: Desk) -> Checked:
    """A count of its members that spells its conditions out."""
    query = Query(metrics=[f"count({spec.table})"], filters=spec.filters, related=spec.related)
    return check(query, desk.project.model, desk.clock)


def check_name(name: str, spec: SegmentSpec, shared: Project, desk: Desk) -> None:
    """Known words alone could change what other people's questions mean, unless they make no sense together."""
    chart = read(name, shared.model, shared.lexicon, desk.clock)
    ends_in_things = any(edge.symbol == "table" and edge.end == len(chart.tokens) for edge in chain(*chart.edges))
    if shared.lexicon.knows(name) or not (chart.unknown() or (ends_in_things and not chart.readings())):
        raise Conflict(desk.say("name_has_a_meaning", name=name))
    segment = Segment("(new)", Names((name,)), SegmentSpec(table=spec.table))
    own = with_segments(shared, [segment], "")
    best = parse(f"how many {name}", own.model, own.lexicon, desk.clock).best
    if [checked.query.filters for checked in best] != [[Filter(field=segment.id, op="in_segment")]]:
        raise InvalidQuery(desk.say("name_unusable", name=name))
