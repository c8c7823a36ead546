"""The web session's cookie."""

from typing import Any

from fastapi import FastAPI, Request, Response
from pydantic import SecretStr

from leadline.contracts import credentials as api
from leadline.contracts.access import ANONYMOUS
from leadline.contracts.operation import Operation
from leadline.gateway.replies import json_reply
from leadline.gateway.requests import COOKIE, authenticate, read_input, require_own_page
from leadline.runtime.bus import Bus
from leadline.runtime.patience import pass_on

_MAX_ANONYMOUS_BODY = 2**20


def add_routes(app: FastAPI, bus: Bus, secure: bool) -> None:
    async def ask(operation: Operation[Any, Any], request: Request, **own: str) -> bytes:
        """Another site must not sign a visitor in either, as a user of its choice."""
        require_own_page(request)
        return await pass_on(bus, operation, await read_input(request, own, _MAX_ANONYMOUS_BODY), ANONYMOUS)

    def signed_in(issued: bytes) -> Response:
        session, reply = api.Token.model_validate_json(issued), json_reply(b"{}")
        reply.set_cookie(
            COOKIE, session.token, expires=session.expires_at, httponly=True, samesite="lax", secure=secure
        )
        return reply

    @app.post("/signin")
    async def sign_in(request: Request) -> Response:
        return signed_in(await ask(api.SIGN_IN, request))

    @app.post("/signin/password")
    async def sign_in_with_password(request: Request) -> Response:
        address = request.client.host if request.client else "unknown"
        return signed_in(await ask(api.SIGN_IN_WITH_PASSWORD, request, address=address))

    @app.post("/signin/invitation")
    async def read_invitation(request: Request) -> Response:
        return json_reply(await ask(api.READ_INVITATION, request))

    @app.post(api.JOIN_PAGE)
    async def accept_invitation(request: Request) -> Response:
        return signed_in(await ask(api.ACCEPT_INVITATION, request))

    @app.post("/signout")
    async def sign_out(request: Request) -> Response:
        caller = await authenticate(bus, request)
        await bus.call(api.SIGN_OUT, api.Credential(token=SecretStr(request.cookies.get(COOKIE, ""))), caller)
        reply = json_reply(b"{}")
        reply.delete_cookie(COOKIE)
        return reply
