"""The web app: templates, static files, and the chart library."""

import asyncio
import secrets
import sys
import time
from collections.abc import Awaitable, Callable
from importlib.metadata import version
from pathlib import Path
from typing import get_args

import yaml
from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from fastapi.templating import Jinja2Templates

from leadline.contracts.access import Caller, Permission, Role
from leadline.contracts.confirmations import CONFIRM_PAGE
from leadline.contracts.credentials import JOIN_PAGE, SHORTEST_PASSWORD
from leadline.contracts.errors import Forbidden, LeadlineError, NotFound, Unauthenticated
from leadline.contracts.interchange import MAX_IMPORT_FILES, MAX_IMPORT_LENGTH
from leadline.contracts.knowledge import DOCUMENT_KINDS, MAX_DOCUMENT_BYTES
from leadline.contracts.limits import MAX_ATTACHED_BYTES, MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES, TABLE_SUFFIXES
from leadline.contracts.registry import OPERATIONS
from leadline.gateway.requests import authenticate
from leadline.runtime.bus import Bus

_WEB = Path(__file__).parent / "web"
_NAVIGATION = (
    ("chat", "dashboards", "reports", "alerts", "analyses", "segments", "scenarios", "library"),
    ("data", "documents", "channels", "connections", "settings"),
)
"""For daily work, then for setting up. Each page has its own template, script, style sheet and `page_` text."""
_PAGES = {name: "/" if name == "chat" else f"/{name}" for names in _NAVIGATION for name in names}
_LIMITS = {
    "upload": {"files": MAX_UPLOAD_FILES, "size": MAX_UPLOAD_BYTES, "suffixes": TABLE_SUFFIXES},
    "document": {"size": MAX_DOCUMENT_BYTES, "suffixes": list(DOCUMENT_KINDS)},
    "password": SHORTEST_PASSWORD,
    "import": {"files": MAX_IMPORT_FILES, "size": MAX_IMPORT_LENGTH},
    # In base64, they must fit into a request of 10 MiB.
    "attach": {"files": 10, "size": MAX_ATTACHED_BYTES},
}
_POLICY = (
    "default-src 'none'; script-src 'self' 'nonce-{nonce}'; style-src 'self' 'nonce-{nonce}'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_OF_REPORTS = "; style-src-attr 'unsafe-inline'"
"""A report is shown in a frame that inherits the page's policy, and its bars have widths of their own."""
_WRITE_BUNDLE = "import sys, vl_convert; sys.stdout.buffer.write(vl_convert.javascript_bundle().encode())"


async def _chart_bundle() -> bytes:
    """Made in a child process, because vl-convert's JavaScript engine never gives its 150 MB back."""
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-c", _WRITE_BUNDLE, stdout=asyncio.subprocess.PIPE
    )
    bundle, _ = await child.communicate()
    if child.returncode:
        raise LeadlineError("vl-convert could not make the chart library. Reinstall vl-convert-python.")
    return bundle


def _language(request: Request) -> str:
    wanted = request.cookies.get("leadline_language") or request.headers.get("accept-language", "")
    return "zh" if wanted.lower().startswith("zh") else "en"


def _allows(caller: Caller, permission: Permission, role: Role | None) -> bool:
    try:
        caller.model_copy(update={"roles": {"any": role} if role else {}}).require(permission, "any")
    except (Forbidden, NotFound):
        return False
    return True


def _operations(caller: Caller) -> dict[str, object]:
    """How a page calls each operation, and with which roles in a project this caller may, so it offers no others."""
    roles = {each: [role for role in (None, *get_args(Role)) if _allows(caller, each, role)] for each in Permission}
    return {
        name: {
            "method": operation.route.method,
            "path": operation.route.path,
            "roles": roles[operation.permission],
            "takes": [field for field in ("project_id", "language") if field in operation.input.model_fields],
        }
        for name, operation in OPERATIONS.items()
        if operation.route
    }


def add_routes(app: FastAPI, bus: Bus) -> None:
    templates = Jinja2Templates(_WEB / "templates")
    static = StaticFiles(directory=_WEB / "static")
    texts = {path.stem: yaml.safe_load(path.read_bytes()) for path in (_WEB / "text").glob("*.yaml")}
    bundle, bundling = b"", asyncio.Lock()

    def page(request: Request, template: str, status: int = 200, **context: object) -> Response:
        language, nonce = _language(request), secrets.token_urlsafe(16)
        context |= {"language": language, "text": texts[language], "nonce": nonce}
        context["chart_version"] = version("vl-convert-python")
        headers = {
            "Content-Security-Policy": _POLICY.format(nonce=nonce)
            + (_OF_REPORTS if template == "reports.html" else ""),
            "Cache-Control": "no-store",
            "Referrer-Policy": "no-referrer",
        }
        return templates.TemplateResponse(request, template, context, status, headers)

    def signed_in(name: str) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            try:
                caller = await authenticate(bus, request)
            except Unauthenticated:
                return page(request, "signin.html", 401)
            from_elsewhere = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
            setup = {"operations": _operations(caller), "limits": _LIMITS, "fromElsewhere": from_elsewhere}
            frame = {"page_name": name, "navigation": _NAVIGATION, "pages": _PAGES}
            return page(request, f"{name}.html", 200, setup=setup | {"now": time.time()}, **frame)

        return endpoint

    for name, path in (_PAGES | {"confirm": CONFIRM_PAGE}).items():
        app.add_route(path, signed_in(name), ["GET"], name)

    @app.get("/signin")
    async def sign_in(request: Request) -> Response:
        return page(request, "signin.html")

    @app.get(JOIN_PAGE)
    async def join(request: Request) -> Response:
        return page(request, "join.html", shortest=SHORTEST_PASSWORD)

    @app.get("/static/vega.js")
    async def vega(request: Request) -> Response:
        nonlocal bundle
        await authenticate(bus, request)
        async with bundling:
            bundle = bundle or await _chart_bundle()
        return Response(bundle, headers={"Cache-Control": "private, max-age=31536000"}, media_type="text/javascript")

    @app.get("/static/{path:path}")
    async def asset(request: Request, path: str) -> Response:
        await authenticate(bus, request)
        reply = await static.get_response(path, request.scope)
        reply.headers["Cache-Control"] = "private, no-cache"
        return reply
