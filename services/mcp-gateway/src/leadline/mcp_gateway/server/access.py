"""Who is behind a request to /mcp. It is found anew for each request, and travels with that request alone."""

import hmac
from dataclasses import dataclass
from urllib.parse import urlsplit

from pydantic import SecretStr, ValidationError
from starlette.requests import Request

from leadline.contracts.access import SERVICE, Caller
from leadline.contracts.credentials import AUTHENTICATE, Credential
from leadline.contracts.errors import Forbidden, NotFound, Unauthenticated
from leadline.contracts.identity import RESOLVE_USER, OfUser
from leadline.contracts.wire import encode
from leadline.runtime.bus import Bus
from leadline.runtime.patience import pass_on
from leadline.runtime.settings import Settings

VISIT = "leadline.visit"
"""Its key in a request's ASGI scope."""
_LOOPBACK = {"localhost", "127.0.0.1", "::1"}
_HOW = "Send an API key as `Authorization: Bearer KEY`; `leadline token` prints one."


@dataclass(frozen=True)
class Visit:
    caller: Caller
    categories: frozenset[str]
    """Of the tools that the client wants besides the usual ones."""
    project_id: str | None
    """For calls that name none."""


def _host_in(url: str) -> str | None:
    try:
        return urlsplit(url).hostname
    except ValueError:
        return None


def require_own_site(request: Request, settings: Settings) -> None:
    """A page of another site must not reach a Leadline on its reader's network, even by rebinding its own name."""
    own = {*_LOOPBACK, _host_in(settings.public_url), *map(str.lower, settings.mcp_hosts)} - {None}
    sites = [("Host", f"//{host}") for host in request.headers.getlist("host") or [""]]
    for header, url in (*sites, *(("Origin", origin) for origin in request.headers.getlist("origin"))):
        if _host_in(url) not in own:
            raise Forbidden(
                f"The {header} header names a site that is not this Leadline's. "
                "The operator can set LEADLINE_PUBLIC_URL to it, or add it to LEADLINE_MCP_HOSTS."
            )


def token_of(request: Request, query: dict[str, str], settings: Settings) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if token := (token if scheme.lower() == "bearer" else request.headers.get("x-api-key", "")).strip():
        return token
    if "token" in query and not settings.mcp_query_token:
        raise Unauthenticated(f"A token in the URL is refused unless LEADLINE_MCP_QUERY_TOKEN is set. {_HOW}")
    return query.get("token", "")


async def identify(token: str, bus: Bus, settings: Settings) -> Caller:
    if not token:
        if not settings.mcp_anonymous_user:
            raise Unauthenticated(_HOW)
        caller = await _limited(settings.mcp_anonymous_user, "LEADLINE_MCP_ANONYMOUS_USER", bus)
        if set(caller.roles.values()) - {"viewer"}:
            raise Forbidden("LEADLINE_MCP_ANONYMOUS_USER must name a user who is no more than a viewer.")
        return caller
    static = settings.mcp_token
    if static and hmac.compare_digest(token.encode(errors="replace"), static.get_secret_value().encode()):
        return await _limited(settings.mcp_token_user, "LEADLINE_MCP_TOKEN_USER", bus)
    try:
        credential = Credential(token=SecretStr(token))
    except ValidationError:
        raise Unauthenticated(_HOW) from None
    return Caller.model_validate_json(await pass_on(bus, AUTHENTICATE, encode(credential), SERVICE))


async def _limited(user_id: str | None, setting: str, bus: Bus) -> Caller:
    try:
        caller = await bus.call(RESOLVE_USER, OfUser(user_id=user_id or ""), SERVICE)
    except (NotFound, ValidationError):
        raise Forbidden(f"{setting} names no user. An administrator can add one with create_user.") from None
    if caller.is_admin:
        raise Forbidden(f"{setting} must name a user who is not an administrator.")
    return caller
