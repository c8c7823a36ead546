"""The OpenAPI document, derived from the operations."""

import functools
import json
from dataclasses import replace
from importlib.metadata import version
from typing import Any, get_args

from fastapi import FastAPI, Request, Response
from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from leadline.contracts.access import Permission
from leadline.contracts.chat import DECIDE, START_TURN, ChatResult, NumberedEvent
from leadline.contracts.errors import ErrorBody
from leadline.contracts.exports import EXPORT_RESULT, FileFormat
from leadline.contracts.files import LOAD_FILES
from leadline.contracts.knowledge import AWAIT_DOCUMENT, DocumentForm
from leadline.contracts.operation import Operation, Route
from leadline.contracts.registry import OPERATIONS
from leadline.contracts.reports import EXPORT_REPORT, ReportFormat
from leadline.contracts.wire import Nothing
from leadline.gateway import downloads, uploads
from leadline.gateway.health import Health
from leadline.gateway.replies import json_reply
from leadline.gateway.requests import authenticate
from leadline.runtime.bus import Bus

Json = dict[str, Any]

_TURN: Operation[Any, Any] = START_TURN
_DECISION: Operation[Any, Any] = DECIDE
_STREAM = replace(
    _TURN,
    name="chat_stream",
    description="Ask, and get the turn as server-sent events, each holding one `event`. "
    "With a Last-Event-ID header, resume that turn instead.",
    route=Route("POST", "/agent/chat/stream"),
    output=NumberedEvent,
)
_LOAD: Operation[Any, Any] = LOAD_FILES
_UPLOAD = replace(
    _LOAD,
    name="upload_files",
    description="Upload files and load them into tables, creating the project if need be.",
    route=Route("POST", uploads.PATH),
)
_AWAIT: Operation[Any, Any] = AWAIT_DOCUMENT
_UPLOAD_DOCUMENT = replace(
    _AWAIT,
    name="upload_document",
    description="Upload a PDF, docx, Markdown, HTML or text file. Replies once it is searchable.",
    input=DocumentForm,
    route=Route("POST", uploads.DOCUMENTS_PATH),
)
_EXPORT: Operation[Any, Any] = EXPORT_RESULT
_DOWNLOAD = replace(
    _EXPORT,
    name="download_result",
    description="Download a result of your conversation as CSV or xlsx, with up to 10,000 rows.",
    route=Route("GET", downloads.PATH),
)
_EXPORT_REPORT: Operation[Any, Any] = EXPORT_REPORT
_DOWNLOAD_REPORT = replace(
    _EXPORT_REPORT,
    name="download_report",
    description="Download a report as HTML, Markdown or xlsx.",
    route=Route("GET", downloads.OF_REPORT),
)
_COUNTS = {
    name: {"description": description, "schema": {"type": "integer"}}
    for name, description in (("X-Row-Count", "Rows in the file."), ("X-Total-Rows", "Rows in the whole result."))
}
_FILES: dict[Operation[Any, Any], Json] = {
    operation: {
        "description": "The file.",
        "headers": headers,
        "content": {downloads.MEDIA_TYPES[format]: {} for format in get_args(formats)},
    }
    for operation, formats, headers in ((_DOWNLOAD, FileFormat, _COUNTS), (_DOWNLOAD_REPORT, ReportFormat, {}))
}
_OWN_ROUTES = (
    replace(
        _TURN,
        name="chat",
        description="Ask, and wait for the answer.",
        route=Route("POST", "/agent/chat"),
        output=ChatResult,
    ),
    _STREAM,
    replace(
        _DECISION,
        name="chat_confirm",
        description="Approve or reject what the conversation waits for, and get the rest of its turn: "
        "as events with `Accept: text/event-stream`, or else as one reply.",
        route=Route("POST", "/agent/chat/{session_id}/confirm"),
        output=ChatResult,
    ),
    _UPLOAD,
    _UPLOAD_DOCUMENT,
    *_FILES,
    Operation(
        "health",
        "200 when every service answers.",
        Nothing,
        Health,
        "gateway",
        "health",
        Permission.PUBLIC,
        Route("GET", "/agent/health"),
    ),
)


@functools.cache
def document() -> Json:
    routed = [(op, op.route) for op in (*_OWN_ROUTES, *OPERATIONS.values()) if op.route]
    models: list[tuple[type[BaseModel], JsonSchemaMode]] = [
        (model, "validation") for op, _ in routed for model in (op.input, op.output, ErrorBody)
    ]
    references, definitions = models_json_schema(models, ref_template="#/components/schemas/{model}")
    schemas = definitions["$defs"]
    paths: Json = {}
    for operation, route in routed:
        request = schemas[references[operation.input, "validation"]["$ref"].rpartition("/")[2]]
        media_type = "text/event-stream" if operation is _STREAM else "application/json"
        reply = _reply("The result.", media_type, references[operation.output, "validation"])
        paths.setdefault(route.path, {})[route.method.lower()] = {
            "operationId": operation.name,
            "summary": operation.description,
            "tags": [operation.category],
            "security": [] if operation.permission is Permission.PUBLIC else [{"bearer": []}],
            "x-permission": operation.permission.value,
            **_FORMS.get(operation, _request)(route, request),
            "responses": {
                "200": _FILES.get(operation, reply),
                "default": _reply("An error.", "application/json", references[ErrorBody, "validation"]),
            },
        }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Leadline", "version": version("leadline")},
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}},
        },
    }


def _reply(description: str, media_type: str, schema: Json) -> Json:
    return {"description": description, "content": {media_type: {"schema": schema}}}


def _request(route: Route, schema: Json) -> Json:
    required = schema.get("required", [])
    parameters = [
        {"name": name, "in": "path" if name in route.parameters else "query", "required": name in required}
        | {"schema": field}
        for name, field in schema["properties"].items()
        if name in route.parameters or not route.has_body
    ]
    if not route.has_body:
        return {"parameters": parameters}
    body = schema | {
        "properties": {name: field for name, field in schema["properties"].items() if name not in route.parameters},
        "required": [name for name in required if name not in route.parameters],
    }
    return {"parameters": parameters, "requestBody": {"content": {"application/json": {"schema": body}}}}


def _upload_request(route: Route, schema: Json) -> Json:
    fields = {name: field for name, field in schema["properties"].items() if name not in ("uploads", "types")}
    fields["file"] = {"type": "array", "items": _BINARY}
    fields["options"] = {"type": "string", "description": "Any options of load_files, as a JSON object."}
    return _as_form(_request(route, schema | {"properties": fields, "required": [*route.parameters, "file"]}))


def _document_request(route: Route, schema: Json) -> Json:
    fields = schema["properties"] | {"file": _BINARY}
    return _as_form(_request(route, schema | {"properties": fields, "required": [*schema["required"], "file"]}))


def _as_form(request: Json) -> Json:
    content = request["requestBody"]["content"]
    content["multipart/form-data"] = content.pop("application/json")
    return request


_BINARY = {"type": "string", "contentMediaType": "application/octet-stream"}
_FORMS = {_UPLOAD: _upload_request, _UPLOAD_DOCUMENT: _document_request}


def add_routes(app: FastAPI, bus: Bus) -> None:
    @app.get("/openapi.json")
    async def openapi(request: Request) -> Response:
        await authenticate(bus, request)
        return json_reply(json.dumps(document()).encode())
