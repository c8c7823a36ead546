"""An exported result, sent as the file itself."""

from urllib.parse import quote

from fastapi import FastAPI, Request, Response

from leadline.contracts.exports import EXPORT_RESULT, RESULT_PATH, Exported
from leadline.gateway.requests import authenticate, read_input
from leadline.runtime.bus import Bus

PATH = f"{RESULT_PATH}/download"
MEDIA_TYPES = {"csv": "text/csv", "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}


def add_routes(app: FastAPI, bus: Bus) -> None:
    @app.get(PATH)
    async def download_result(request: Request) -> Response:
        caller = await authenticate(bus, request)
        file = Exported.model_validate_json(await bus.call_json(EXPORT_RESULT, await read_input(request), caller))
        # For clients such as curl, which take only a name in ASCII.
        cut = f"-first-{file.row_count}-of-{file.total_rows}-rows" if file.total_rows > file.row_count else ""
        plain = file.name if quote(file.name) == file.name else f"result{cut}.{file.format}"
        headers = {
            "Content-Disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(file.name)}",
            "Cache-Control": "no-store",
            "X-Content-Type-Options": "nosniff",
            "X-Row-Count": str(file.row_count),
            "X-Total-Rows": str(file.total_rows),
        }
        return Response(file.content_base64, headers=headers, media_type=MEDIA_TYPES[file.format])
