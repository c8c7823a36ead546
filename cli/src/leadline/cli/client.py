"""The commands' way to a running Leadline: its REST API, like any other client's."""

import os
from typing import Any
from urllib.parse import quote

import httpx

from leadline.cli.failure import CommandFailed
from leadline.cli.home import Home

Json = dict[str, Any]


def admin_key(home: Home) -> str:
    return os.environ.get("LEADLINE_ADMIN_KEY") or home.secrets().admin_key


def server_and_key(key: str | None = None, url: str | None = None) -> tuple[str, str, bool]:
    """And whether the server is a remote one."""
    home = Home()
    url, token = url or os.environ.get("LEADLINE_URL"), key or os.environ.get("LEADLINE_TOKEN")
    if url and not token:
        raise CommandFailed("LEADLINE_URL is set, so set LEADLINE_TOKEN to an API key of that server.")
    if not url and not (home.is_running() and home.state().url):
        raise CommandFailed(
            f"Leadline is not running with the home {home.path}. Start it with `leadline up`, "
            "or set LEADLINE_URL and LEADLINE_TOKEN for a remote server."
        )
    return url or home.state().url, token or admin_key(home), bool(url)


class Client:
    def __init__(self, key: str | None = None, url: str | None = None) -> None:
        url, token, is_remote = server_and_key(key, url)
        self._http = httpx.Client(
            base_url=url,
            headers={"Authorization": f"Bearer {token}"},
            timeout=httpx.Timeout(None, connect=5),
            # The local server is plain HTTP on this machine: it needs no proxy and no certificates.
            trust_env=is_remote,
            verify=is_remote,
        )

    def close(self) -> None:
        self._http.close()

    def call(self, name: str, fields: Json) -> Json:
        from leadline.contracts.registry import OPERATIONS

        operation = OPERATIONS.get(name)
        if operation is None or operation.route is None:
            raise CommandFailed(f"There is no operation '{name}'. `leadline call` lists them.")
        route, fields = operation.route, dict(fields)
        if missing := [parameter for parameter in route.parameters if parameter not in fields]:
            raise CommandFailed(f"{name} needs {' and '.join(missing)} in its JSON.")
        path = route.path.format_map({key: quote(str(fields.pop(key)), safe="") for key in route.parameters})
        if route.has_body:
            return self.send(route.method, path, json=fields)
        return self.send(route.method, path, params={k: v for k, v in fields.items() if v is not None})

    def send(self, method: str, path: str, **content: Any) -> Json:
        status, body = self.attempt(method, path, **content)
        if status >= 400:
            raise CommandFailed(body.get("message", f"status {status}"))
        return body

    def attempt(self, method: str, path: str, **content: Any) -> tuple[int, Json]:
        try:
            reply = self._http.request(method, path, **content)
            return reply.status_code, reply.json()
        except httpx.HTTPError as error:
            raise CommandFailed(f"Cannot reach Leadline at {self._http.base_url}: {error}") from None
        except ValueError:
            raise CommandFailed(f"What answers at {self._http.base_url} is not Leadline.") from None
