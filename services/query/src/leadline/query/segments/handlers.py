import asyncio
import base64
import re
from dataclasses import replace
from functools import partial

from leadline.analysis.language import detect_language
from leadline.analysis.spreadsheets.to_csv import to_csv
from leadline.analysis.spreadsheets.to_xlsx import to_xlsx
from leadline.contracts import segments as api
from leadline.contracts.errors import Conflict
from leadline.contracts.exports import Exported
from leadline.contracts.query import Filter, Query
from leadline.contracts.records import NewRecord, Record, RecordChange
from leadline.contracts.results import QueryResult
from leadline.query.answer.correctors import segment_key
from leadline.query.answer.desk import Desk
from leadline.query.answer.explain import Explainer
from leadline.query.answering import QueryService
from leadline.query.compile.check import check
from leadline.query.parse.lexicon import spoken_key
from leadline.query.problems import PHRASES, Problem, in_words
from leadline.query.segments.defining import check_name, each_condition, settled
from leadline.query.semantic.model import Segment
from leadline.query.semantic.schema import SegmentSpec
from leadline.query.semantic.vocabulary import plural
from leadline.runtime.handlers import Call, Handler, Handlers
from leadline.runtime.records import find_record, handle_records

Saving = NewRecord[api.UserSegment] | RecordChange[api.UserSegment]
Saved = Record[api.UserSegment]
_OTHERS = "SELECT body->>'name' FROM records WHERE kind = 'segment' AND project_id = $1 AND owner_id = $2 AND id <> $3"

handlers = Handlers[QueryService]()
handle_records(handlers, api.SEGMENTS)


def _spec(conditions: api.Conditions) -> SegmentSpec:
    return SegmentSpec(table=conditions.table or "", filters=conditions.filters, related=conditions.related)


async def _unchanged(request: Saving, call: Call) -> api.Conditions | None:
    """Words are read once: a segment that they name may have been renamed since."""
    if not (isinstance(request, RecordChange) and (new := request.body).definition):
        return None
    old = (await find_record(api.SEGMENTS, request, call)).body
    typed = (new.filters, new.related) in (([], []), (old.filters, old.related)) and new.table in (None, old.table)
    kept = old.model_dump(include=set(api.Conditions.model_fields))
    return api.Conditions(**kept) if typed and new.definition == old.definition else None


async def _save(
    store: Handler[QueryService, Saving, Saved], service: QueryService, request: Saving, call: Call
) -> Saved:
    """Around the plain write, since a name is judged beside the others, and a circle shows only once it is closed."""
    body, projects = request.body, service.projects
    say = PHRASES[detect_language(body.definition or body.name)]
    desk = service.desk(await projects.get(call.db, request.project_id, call.caller), say)
    with in_words(say):
        conditions = await _unchanged(request, call) or await settled(body, desk)
        shared = await projects.view(call.db, request.project_id, call.caller)
        await asyncio.to_thread(check_name, body.name, _spec(conditions), shared, desk)
        await call.db.execute("SELECT pg_advisory_xact_lock(hashtext('segments ' || $1))", request.project_id)
        saved = await store(
            service, request.model_copy(update={"body": body.model_copy(update=dict(conditions))}), call
        )
        others = await call.db.fetch(_OTHERS, saved.project_id, saved.owner_id, saved.id)
        if spoken_key(body.name) in (spoken_key(name) for (name,) in others):
            raise Conflict(say("name_in_use", name=body.name, owner=saved.owner_id))
        each_condition(
            _spec(conditions), replace(desk, project=await projects.get(call.db, saved.project_id, call.caller))
        )
    return saved


for _write in (api.SEGMENTS.create, api.SEGMENTS.update):
    handlers.by_operation[_write] = partial(_save, handlers.by_operation[_write])


def _found(name: str, desk: Desk) -> Segment:
    if (segment := desk.project.model.segments.get(segment_key(name, desk.project))) is None:
        raise Problem("unknown_segment", name=name)
    return segment


async def _members(spec: SegmentSpec, desk: Desk, limit: int | None = None) -> QueryResult:
    """Each once, also where a thing has several rows."""
    is_a_row = not desk.project.model.tables[spec.table].spec.counted_by
    shown = {"rows_of": spec.table} if is_a_row else {"dimensions": [spec.table]}
    filters = spec.filters if is_a_row else [*spec.filters, Filter(field=spec.table, op="not_null")]
    query = Query.model_validate(shown | {"filters": filters, "related": spec.related, "limit": limit})
    return await desk.run(check(query, desk.project.model, desk.clock), [])


@handlers.of(api.PREVIEW_SEGMENT)
async def preview(service: QueryService, request: api.PreviewRequest, call: Call) -> api.SegmentPreview:
    project, say = await service.projects.get(call.db, request.project_id, call.caller), PHRASES[request.language]
    desk = service.desk(project, say, request.now)
    with in_words(say):
        spec = _spec(await settled(request.draft, desk)) if request.draft else _found(request.segment or "", desk).spec
        counted = each_condition(spec, desk)
        everyone = check(Query(metrics=counted.query.metrics), project.model, desk.clock)
        members, *counts = await asyncio.gather(
            _members(spec, desk, request.limit), desk.run(counted, []), desk.run(everyone, [])
        )
    size, out_of = (int(count.rows[0][0] or 0) for count in counts)
    things, understood = plural(project.model.tables[spec.table].label(say.language)), Explainer(counted, say).filters()
    return api.SegmentPreview(
        size=size,
        out_of=out_of,
        summary=say(
            "segment_size", size=f"{size:,}", out_of=f"{out_of:,}", things=things, conditions=say.join(understood)
        ),
        understood=understood,
        conditions=api.Conditions.model_construct(table=spec.table, filters=spec.filters, related=spec.related),
        members=members,
    )


@handlers.of(api.EXPORT_SEGMENT)
async def export(service: QueryService, request: api.SegmentExport, call: Call) -> Exported:
    project, say = await service.projects.get(call.db, request.project_id, call.caller), PHRASES[request.language]
    desk = service.desk(project, say, request.now, fresh=True, max_rows=api.MOST_EXPORTED)
    with in_words(say):
        segment = _found(request.segment, desk)
        members = await _members(segment.spec, desk)
    name = re.sub(r"\W+", "-", segment.names.label(say.language)).strip("-")
    name = say("cut_file", name=name, shown=members.row_count, total=members.total_rows) if members.truncated else name
    return Exported(
        name=f"{name}.{request.format}",
        format=request.format,
        row_count=members.row_count,
        total_rows=members.total_rows,
        content_base64=base64.b64encode(
            await asyncio.to_thread(to_csv if request.format == "csv" else to_xlsx, members)
        ),
    )
