import asyncio
import base64
from contextlib import suppress
from datetime import UTC, datetime
from uuid import UUID

import nats.errors

from leadline.contracts import reports as api
from leadline.contracts.access import Permission
from leadline.contracts.errors import Conflict, Forbidden, InvalidInput, NotFound
from leadline.contracts.messages import CHECK_CHANNELS, SEND_MESSAGE, OfChannels, Sending
from leadline.contracts.outlines import FRAME_PLAN, FrameRequest
from leadline.contracts.plans import MAX_STEPS, Plan, Step
from leadline.contracts.records import OfRecord
from leadline.contracts.wire import InProject, Nothing, Page
from leadline.report import jobs
from leadline.report.asking import Asker
from leadline.report.desk import Desk
from leadline.report.insights.rules import read_rules
from leadline.report.plan.planner import Planner
from leadline.report.reading import KEPT, SHELF, Reader
from leadline.report.render import pages
from leadline.report.render.workbook import as_xlsx
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.records import handle_records
from leadline.runtime.resources import Shelf, handle_resources, right_in, viewer

handlers = Handlers[Desk]()

_LOOK_SECONDS = 1.0


def _reader(desk: Desk, call: Call) -> Reader:
    return Reader(call, desk.settings.public_url)


async def generate_report(desk: Desk, request: api.ReportRequest, call: Call) -> api.Report:
    """It holds no transaction while it waits. The report's id is the call's, so a repeat joins the first."""
    desk.painter.warm()
    planned, ended = await desk.plan_without_model(request, call), asyncio.Event()

    def note(payload: bytes) -> None:
        if api.ReportInfo.model_validate_json(payload).finished_at:
            ended.set()

    async with call.bus.listening(api.progress_subject(call.id), note):
        job = jobs.Job(request=request, scope=call.caller.scope)
        await jobs.add(call.db, call.id, call.caller.user_id, "manual", None, job, planned)
        # The report is stored, so the sweep makes up for a nudge that is lost.
        with suppress(nats.errors.Error):
            await call.bus.enqueue(jobs.SUBJECTS["manual"], call.id.bytes)
        while await call.db.fetchval("SELECT finished_at IS NULL FROM reports WHERE id = $1", call.id):
            with suppress(TimeoutError):
                await asyncio.wait_for(ended.wait(), _LOOK_SECONDS)
    return await _reader(desk, call).report(OfRecord(project_id=request.project_id, id=call.id))


for _operation in (api.GENERATE_REPORT, api.GENERATE_FROM_TEMPLATE, api.GENERATE_FROM_WORDS):
    handlers.of(_operation)(generate_report)


@handlers.of(api.START_REPORT)
async def start_report(desk: Desk, request: api.NewReport, call: Call) -> api.ReportInfo:
    if request.channel_ids:
        call.caller.require(Permission.EDIT, request.project_id)
        await call.ask(CHECK_CHANNELS, OfChannels(project_id=request.project_id, channel_ids=request.channel_ids))
    return await _start(desk, request, call, "manual", None)


@handlers.of(api.START_INCIDENT_REPORT)
async def start_incident_report(desk: Desk, request: api.IncidentReport, call: Call) -> api.ReportInfo:
    """It is wanted even if one of its channels has gone."""
    return await _start(desk, request, call, "alert", request.incident_id)


async def _start(
    desk: Desk, request: api.NewReport, call: Call, source: api.Source, source_id: UUID | None
) -> api.ReportInfo:
    asked = api.ReportRequest(**{name: getattr(request, name) for name in api.ReportRequest.model_fields})
    job = jobs.Job(request=asked, scope=call.caller.scope, channel_ids=request.channel_ids)
    planned = await desk.plan_without_model(asked, call)
    row = await jobs.add(call.db, call.id, call.caller.user_id, source, source_id, job, planned)
    call.after_commit(jobs.SUBJECTS[source], call.id.bytes)
    return jobs.info_in(row, desk.settings.public_url)


@handlers.of(api.RERUN_REPORT)
async def rerun_report(desk: Desk, request: OfRecord, call: Call) -> api.ReportInfo:
    report_id, asked = await _reader(desk, call).definition(request)
    # One that failed would otherwise stand for ever.
    await call.db.execute("DELETE FROM reports WHERE id = $1 AND status = 'failed'", report_id)
    planned = await desk.plan_without_model(asked, call)
    job = jobs.Job(request=asked, scope=call.caller.scope)
    row = await jobs.add(call.db, report_id, call.caller.user_id, "manual", None, job, planned)
    call.after_commit(jobs.SUBJECTS["manual"], report_id.bytes)
    return jobs.info_in(row, desk.settings.public_url)


@handlers.of(api.PLAN_REPORT)
async def plan_report(desk: Desk, request: api.PlanRequest, call: Call) -> api.Planned:
    return await Planner(request, Asker(call.bus, call.caller)).checked(await desk.plan(request, call))


@handlers.of(api.PREVIEW_REPORT)
async def preview_report(desk: Desk, request: api.ReportRequest, call: Call) -> api.Report:
    asker, planned = Asker(call.bus, call.caller), await desk.plan(request, call)
    frame = await Planner(request, asker).frame_to_run(planned)
    writer = await desk.writer(call.db, request, planned, frame, {}, asker, fresh=False)
    await writer.execute()
    info = api.ReportInfo(
        id=call.id,
        project_id=request.project_id,
        owner_id=call.caller.user_id,
        source="manual",
        url=jobs.url_of(desk.settings.public_url, request.project_id),
        created_at=datetime.now(UTC),
    )
    return await writer.finish(info)


@handlers.of(api.GET_REPORT_STATUS)
async def get_report_status(desk: Desk, request: OfRecord, call: Call) -> api.ReportInfo:
    return await _reader(desk, call).info(request)


@handlers.of(api.GET_REPORT)
async def get_report(desk: Desk, request: OfRecord, call: Call) -> api.Report:
    return await _reader(desk, call).report(request)


@handlers.of(api.LIST_REPORTS)
async def list_reports(desk: Desk, request: api.ReportsOf, call: Call) -> Page[api.ReportInfo]:
    return await _reader(desk, call).page(request)


@handlers.of(api.EXPORT_REPORT)
async def export_report(desk: Desk, request: api.ReportExport, call: Call) -> api.ReportFile:
    report = await _reader(desk, call).report(request)
    if request.format == "xlsx":
        content = await asyncio.to_thread(as_xlsx, report)
    else:
        content = (report.html_content if request.format == "html" else pages.as_markdown(report)).encode()
    name = pages.file_name(report, request.format)
    return api.ReportFile(name=name, format=request.format, content_base64=base64.b64encode(content))


@handlers.of(api.SEND_REPORT)
async def send_report(desk: Desk, request: api.ReportSending, call: Call) -> Nothing:
    report = await _reader(desk, call).report(request)
    if report.owner_id != call.caller.user_id:
        raise Forbidden(f"Only the owner of this report can send it. Ask {report.owner_id}.")
    channels = OfChannels(project_id=request.project_id, channel_ids=request.channel_ids)
    await call.ask(CHECK_CHANNELS, channels)
    await call.db.execute("UPDATE reports SET is_shared = true WHERE id = $1", report.id)
    message = await asyncio.to_thread(pages.as_message, report, call.id)
    await call.ask(SEND_MESSAGE, Sending(**dict(channels), message=message))
    return Nothing()


@handlers.of(api.DELETE_REPORT)
async def delete_report(_: Desk, request: OfRecord, call: Call) -> Nothing:
    select = f"SELECT {SHELF.columns} FROM reports WHERE {KEPT} AND id = $5"
    row = await call.db.fetchrow(select, *viewer(call.caller, request.project_id), request.id)
    if not (row and (row["owner_id"] == call.caller.user_id or right_in(row, call.caller) == "owner")):
        raise NotFound(f"There is no report {request.id} that you can delete.")
    await call.db.execute("DELETE FROM reports WHERE id = $1", request.id)
    return Nothing()


@handlers.of(api.GET_REPORT_RULES)
async def get_report_rules(desk: Desk, request: InProject, call: Call) -> api.Rules:
    return await desk.rules(call.db, request.project_id)


@handlers.of(api.SET_REPORT_RULES)
async def set_report_rules(desk: Desk, request: api.RulesChange, call: Call) -> api.Rules:
    if request.markdown is not None:
        await _require_known((await asyncio.to_thread(read_rules, request.markdown)).own_names, request, call)
    version = await call.db.fetchval(
        """INSERT INTO rules VALUES ($1, $2)
           ON CONFLICT (project_id) DO UPDATE SET markdown = $2, version = rules.version + 1 RETURNING version""",
        *(request.project_id, request.markdown),
    )
    if version != request.version + 1:
        raise Conflict(f"The business rules are at version {version - 1}, not {request.version}. Read them again.")
    return await desk.rules(call.db, request.project_id)


async def _require_known(names: list[str], request: InProject, call: Call) -> None:
    """A rule with a misspelt name would never hold, and nobody would know."""
    for start in range(0, len(names), MAX_STEPS):
        steps = [Step(id=str(at), question=name) for at, name in enumerate(names[start : start + MAX_STEPS], start)]
        frame = await call.ask(
            FRAME_PLAN, FrameRequest(project_id=request.project_id, plan=Plan(period=None, steps=steps))
        )
        for at in frame.problems:
            raise InvalidInput(
                f"The business rules name `{names[int(at)]}`, which is neither in their first table nor a metric "
                "of this project."
            )


async def _with_typed_queries(template: api.ReportTemplate, project_id: str, call: Call) -> api.ReportTemplate:
    request = api.PlanRequest(project_id=project_id, plan=template.plan, language=template.language)
    return template.model_copy(update={"plan": (await Planner(request, Asker(call.bus, call.caller)).given(None)).plan})


handle_records(handlers, api.REPORT_TEMPLATE, _with_typed_queries)
handle_resources(
    handlers, "report", report=SHELF, subscription=Shelf("subscriptions", "'subscription'", "body->>'name'")
)
