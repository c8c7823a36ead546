"""Stored reports. A reader's policy must cover the one under which the figures were read."""

from contextlib import suppress
from dataclasses import dataclass, field
from uuid import UUID, uuid5

import asyncpg
from pydantic_core import from_json

from leadline.contracts.access import Permission
from leadline.contracts.errors import Conflict, ErrorBody, Forbidden, NotFound
from leadline.contracts.outlines import GET_VIEW, Frame, View
from leadline.contracts.records import OfRecord
from leadline.contracts.reports import Report, ReportInfo, ReportRequest, ReportsOf
from leadline.contracts.wire import InProject, Page
from leadline.report import jobs
from leadline.runtime.handlers import Call
from leadline.runtime.resources import Shelf, granted, is_granted, viewer

# These take `viewer`. Another's report is seen once it is done.
_LISTED = f"""owner_id = $2
    OR (status = 'done' AND ({granted("reports", 2, 4)} OR ($3 AND (is_shared OR {is_granted("reports")}))))"""
_BY_ITS_LINK = f"FROM reports WHERE project_id = $1 AND ({_LISTED} OR (status = 'done' AND is_shared))"
KEPT = f"project_id = $1 AND ({_LISTED})"
SHELF = Shelf("reports", "'report'", "title", f"{KEPT} AND source <> 'alert'")
"""An alert's report is shared with its rule. Its title and its plan come from its owner's data."""


def report_in(row: asyncpg.Record, public_url: str) -> Report:
    if row["error"] and row["status"] == "failed":
        raise ErrorBody.model_validate(row["error"]).to_error()
    if row["status"] != "done":
        raise Conflict(f"The report is not finished: it is {row['status']}. Ask for its status.")
    info = dict(jobs.info_in(row, public_url))
    return Report.model_validate(from_json(row["content"]) | info | {"html_content": row["html"].decode()})


@dataclass(frozen=True)
class Reader:
    call: Call
    public_url: str
    _views: dict[str, View | None] = field(default_factory=dict)

    async def info(self, request: OfRecord) -> ReportInfo:
        return jobs.info_in(await self._row(request, jobs.INFO), self.public_url)

    async def report(self, request: OfRecord) -> Report:
        return report_in(await self._row(request, f"{jobs.INFO}, content, html"), self.public_url)

    async def page(self, request: ReportsOf) -> Page[ReportInfo]:
        """It may be short, since the policy is applied to it afterwards."""
        rows = await self.call.db.fetch(
            f"""SELECT {jobs.INFO} {_BY_ITS_LINK} AND (source_id = $5 OR ($5::uuid IS NULL AND ({_LISTED})))
                AND ($6::bigint IS NULL OR position < $6) ORDER BY position DESC LIMIT $7 + 1""",
            *(*viewer(self.call.caller, request.project_id), request.source_id, request.cursor, request.limit),
        )
        items = [jobs.info_in(row, self.public_url) for row in rows[: request.limit] if await self._covers(row)]
        return Page(items=items, next_cursor=rows[request.limit - 1]["position"] if rows[request.limit :] else None)

    async def definition(self, request: OfRecord) -> tuple[UUID, ReportRequest]:
        """What writes the report again under the caller's policy, and an id that is the same while that policy is."""
        row, caller = await self._find(request, "frame, planned, source"), self.call.caller
        if row["source"] == "alert":
            raise Forbidden("An alert's report cannot be run again. Ask why the metric moved instead.")
        if not (row["frame"] and row["planned"]):
            raise Conflict("This report was never planned, so there is nothing to run again.")
        frame, view = Frame.model_validate(row["frame"]), await self._view(request.project_id)
        again = ReportRequest(
            project_id=request.project_id,
            plan=frame.plan,
            now=frame.now,
            language=row["planned"]["language"],
            use_model=False,
        )
        return uuid5(request.id, f"{caller.user_id}\n{view}"), again

    async def _find(self, request: OfRecord, columns: str) -> asyncpg.Record:
        who = viewer(self.call.caller, request.project_id)
        row = await self.call.db.fetchrow(f"SELECT {columns} {_BY_ITS_LINK} AND id = $5", *who, request.id)
        if row is None:
            raise NotFound(f"There is no report {request.id} that you can see.")
        return row

    async def _row(self, request: OfRecord, columns: str) -> asyncpg.Record:
        if not await self._covers(row := await self._find(request, columns)):
            if row["source"] == "alert":
                raise Forbidden("This alert's report holds data that you may not see.")
            raise Forbidden(
                "This report holds data that you may not see. `rerun_report` writes it on your own.", rerun=True
            )
        return row

    async def _covers(self, row: asyncpg.Record) -> bool:
        for project_id, theirs in row["views"].items():
            own = await self._view(project_id)
            if own is None or not own.covers(View.model_validate(theirs)):
                return False
        return True

    async def _view(self, project_id: str) -> View | None:
        if self.call.caller.may(Permission.MANAGE, project_id):
            return View()
        if project_id not in self._views:
            self._views[project_id] = None
            with suppress(NotFound):
                self._views[project_id] = await self.call.ask(GET_VIEW, InProject(project_id=project_id))
        return self._views[project_id]
