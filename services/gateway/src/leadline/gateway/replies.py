"""Errors as HTTP, mapped once."""

from typing import Any

import nats.errors
from fastapi import Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from leadline.contracts.errors import ErrorBody, LeadlineError, NotFound
from leadline.contracts.wire import encode
from leadline.runtime.http import headers_of
from leadline.runtime.wrapper import as_leadline_error


def json_reply(content: bytes, status: int = 200, more: dict[str, str] | None = None) -> Response:
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", **(more or {})}
    return Response(content, status, headers, "application/json")


async def _on_error(request: Request, raised: Exception) -> Response:
    error = as_leadline_error(raised)
    return json_reply(encode(error.body()), error.status, headers_of(error))


async def _on_http_error(request: Request, raised: HTTPException) -> Response:
    body = ErrorBody(
        code=NotFound.code if raised.status_code == NotFound.status else "bad_request",
        message=f"{raised.detail}: {request.method} {request.url.path}. /openapi.json lists the routes.",
    )
    return json_reply(encode(body), raised.status_code)


async def _on_disconnect(request: Request, raised: ClientDisconnect) -> Response:
    """Nobody is left to read it, and nothing went wrong here."""
    return Response(status_code=400)


EXCEPTION_HANDLERS: dict[Any, Any] = {
    ClientDisconnect: _on_disconnect,
    LeadlineError: _on_error,
    # Left to the last handler, an outage would also be logged as a fault, and close the connection.
    nats.errors.Error: _on_error,
    HTTPException: _on_http_error,
    Exception: _on_error,
}
