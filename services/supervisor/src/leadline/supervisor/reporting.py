"""A report that is asked for in a conversation: its live progress, and its summary as the answer."""

import asyncio
from collections.abc import Awaitable

from leadline.contracts.chat import TextDelta
from leadline.contracts.reports import GENERATE_REPORT, ReportInfo, progress_subject
from leadline.contracts.scenarios import ToolCallRecord
from leadline.supervisor.desk import Desk
from leadline.supervisor.tools import ToolOutcome


async def with_progress(writing: Awaitable[ToolOutcome], position: int, desk: Desk) -> ToolOutcome:
    """The report's id follows from the call's key, so listening can begin before it does."""
    heard: asyncio.Queue[bytes] = asyncio.Queue()

    async def relay() -> None:
        while True:
            steps = ReportInfo.model_validate_json(await heard.get()).steps
            text = desk.say("report_progress", done=sum(step.status != "pending" for step in steps), count=len(steps))
            await desk.send_delta(TextDelta(reset=True))
            await desk.send_delta(TextDelta(content=text if steps else ""))

    report_id = GENERATE_REPORT.call_id(desk.turn.user_id, desk.tools.key_at(position))
    async with desk.service.bus.listening(progress_subject(report_id), heard.put_nowait):
        relaying = asyncio.create_task(relay())
        try:
            return await writing
        finally:
            relaying.cancel()
            await desk.send_delta(TextDelta(reset=True))


def reports_in_words(records: list[ToolCallRecord]) -> list[str]:
    told = []
    for report in (each.result for each in records if each.success and each.tool_name == GENERATE_REPORT.name):
        keys = ("scope", "notes", "summary")
        scope, notes, summary = (lines if isinstance(lines := report[key], list) else [] for key in keys)
        days = (
            " – ".join(map(str, dict.fromkeys(period.values()))) if isinstance(period := report["period"], dict) else ""
        )
        title = " · ".join(map(str, filter(None, (report["title"], days, *scope))))
        told.append("\n".join(map(str, (title, *notes, *(f"• {line}" for line in summary), report["url"]))))
    return told
