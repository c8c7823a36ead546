"""From an HTTP request to a caller and an operation's input."""

from typing import Any

import pydantic_core
from fastapi import Request
from pydantic import ValidationError

from leadline.contracts.access import SERVICE, Caller
from leadline.contracts.credentials import AUTHENTICATE, Credential
from leadline.contracts.errors import Forbidden, InvalidInput, TooLarge, Unauthenticated
from leadline.contracts.wire import encode
from leadline.runtime.bus import Bus
from leadline.runtime.patience import pass_on

_MAX_BODY = 10 * 2**20
COOKIE = "leadline_session"


async def authenticate(bus: Bus, request: Request) -> Caller:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" and not (token := request.headers.get("x-api-key", "")):
        token = request.cookies.get(COOKIE, "")
        if token and request.method != "GET":
            require_own_page(request)
    try:
        credential = Credential.model_validate({"token": token.strip() or None})
    except ValidationError:
        raise Unauthenticated("Send an API key as `Authorization: Bearer KEY`; `leadline token` prints one.") from None
    caller = Caller.model_validate_json(await pass_on(bus, AUTHENTICATE, encode(credential), SERVICE))
    request.app.state.rates.admit(caller.user_id)
    return caller


def require_own_page(request: Request) -> None:
    """Another site can make a browser send the cookie, but not this header."""
    if "x-leadline" not in request.headers:
        raise Forbidden("A request that relies on the session cookie needs an `X-Leadline` header.")


async def read_input(request: Request, own: dict[str, str] | None = None, most: int = _MAX_BODY) -> bytes:
    """The JSON body or the query string, with the path's parameters and the gateway's `own` fields on top."""
    fields: Any = dict(request.query_params)
    if body := await _body(request, most):
        try:
            sent = pydantic_core.from_json(body, allow_inf_nan=False)
        except ValueError as error:
            raise InvalidInput(f"The body is not valid JSON: {error}.") from None
        if not isinstance(sent, dict):
            raise InvalidInput("The body must be a JSON object.")
        fields |= sent
    return pydantic_core.to_json(fields | request.path_params | (own or {}))


async def _body(request: Request, most: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise TooLarge(f"A request cannot be larger than {most // 2**20} MiB.")
    return bytes(body)


def idempotency_key(request: Request) -> str | None:
    key = request.headers.get("idempotency-key")
    if key and len(key) > 200:
        raise InvalidInput("The Idempotency-Key header cannot be longer than 200 characters.")
    return key or None
