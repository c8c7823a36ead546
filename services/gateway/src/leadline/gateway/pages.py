"""The web app: templates, static files, and the chart library."""

import asyncio
import secrets
import sys
from importlib.metadata import version
from pathlib import Path

import yaml
from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from fastapi.templating import Jinja2Templates

from leadline.contracts.errors import LeadlineError, Unauthenticated
from leadline.gateway.requests import authenticate
from leadline.runtime.bus import Bus

_WEB = Path(__file__).parent / "web"
_POLICY = (
    "default-src 'none'; script-src 'self' 'nonce-{nonce}'; style-src 'self' 'nonce-{nonce}'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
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


def add_routes(app: FastAPI, bus: Bus) -> None:
    templates = Jinja2Templates(_WEB / "templates")
    static = StaticFiles(directory=_WEB / "static")
    texts = {path.stem: yaml.safe_load(path.read_bytes()) for path in (_WEB / "text").glob("*.yaml")}
    bundle, bundling = b"", asyncio.Lock()

    def page(request: Request, template: str, status: int = 200) -> Response:
        language, nonce = _language(request), secrets.token_urlsafe(16)
        context = {"language": language, "text": texts[language], "nonce": nonce}
        context["chart_version"] = version("vl-convert-python")
        headers = {
            "Content-Security-Policy": _POLICY.format(nonce=nonce),
            "Cache-Control": "no-store",
            "Referrer-Policy": "no-referrer",
        }
        return templates.TemplateResponse(request, template, context, status, headers)

    @app.get("/")
    async def home(request: Request) -> Response:
        try:
            await authenticate(bus, request)
        except Unauthenticated:
            return page(request, "signin.html", 401)
        return page(request, "chat.html")

    @app.get("/signin")
    async def sign_in(request: Request) -> Response:
        return page(request, "signin.html")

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
