"""Exports, sent as the files themselves."""

from urllib.parse import quote

from fastapi import FastAPI, Request, Response

from leadline.contracts.exports import EXPORT_RESULT, RESULT_PATH, Exported
from leadline.contracts.reports import EXPORT_REPORT, REPORT_PATH, ReportFile
from leadline.gateway.requests import authenticate, read_input
from leadline.runtime.bus import Bus
from leadline.runtime.patience import pass_on

PATH = f"{RESULT_PATH}/download"
OF_REPORT = f"{REPORT_PATH}/download"
MEDIA_TYPES = {
    "csv": "text/csv",
    "html": "text/html",
    "md": "text/markdown",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def _sent(file: Exported | ReportFile, plain_name: str, more: dict[str, str]) -> Response:
    # For clients such as curl, which take only a name in ASCII.
    plain = file.name if quote(file.name) == file.name else f"{plain_name}.{file.format}"
    headers = {
        "Content-Disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(file.name)}",
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(file.content_base64, headers=headers | more, media_type=MEDIA_TYPES[file.format])


def add_routes(app: FastAPI, bus: Bus) -> None:
    @app.get(PATH)
    async def download_result(request: Request) -> Response:
        caller = await authenticate(bus, request)
        file = Exported.model_validate_json(await pass_on(bus, EXPORT_RESULT, await read_input(request), caller))
        cut = f"-first-{file.row_count}-of-{file.total_rows}-rows" if file.total_rows > file.row_count else ""
        return _sent(file, f"result{cut}", {"X-Row-Count": str(file.row_count), "X-Total-Rows": str(file.total_rows)})

    @app.get(OF_REPORT)
    async def download_report(request: Request) -> Response:
        caller = await authenticate(bus, request)
        reply = await pass_on(bus, EXPORT_REPORT, await read_input(request), caller)
        return _sent(ReportFile.model_validate_json(reply), "report", {})
