"""The web session's cookie."""

from fastapi import FastAPI, Request, Response
from pydantic import SecretStr

from leadline.contracts.access import ANONYMOUS
from leadline.contracts.identity import SIGN_IN, SIGN_OUT, Credential, WebSession
from leadline.gateway.replies import json_reply
from leadline.gateway.requests import COOKIE, authenticate, read_input, require_own_page
from leadline.runtime.bus import Bus


def add_routes(app: FastAPI, bus: Bus, secure: bool) -> None:
    @app.post("/signin")
    async def sign_in(request: Request) -> Response:
        require_own_page(request)
        session = WebSession.model_validate_json(await bus.call_json(SIGN_IN, await read_input(request), ANONYMOUS))
        reply = json_reply(b"{}")
        reply.set_cookie(
            COOKIE, session.token, expires=session.expires_at, httponly=True, samesite="lax", secure=secure
        )
        return reply

    @app.post("/signout")
    async def sign_out(request: Request) -> Response:
        caller = await authenticate(bus, request)
        await bus.call(SIGN_OUT, Credential(token=SecretStr(request.cookies.get(COOKIE, ""))), caller)
        reply = json_reply(b"{}")
        reply.delete_cookie(COOKIE)
        return reply
