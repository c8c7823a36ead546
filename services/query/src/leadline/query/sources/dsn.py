"""A connection string, checked before use so that no error ever quotes its password."""

import re
from dataclasses import dataclass, field
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urlsplit

from leadline.contracts.errors import InvalidSource

# Hosting services put these in the URLs that they hand out; asyncpg would send them on as server settings.
_CLIENT_ONLY = re.compile(r"connect_timeout|channel_binding|gssencmode|keepalives\w*|pgbouncer|schema")
_DATACENTER = "datacenter+"


@dataclass(frozen=True)
class Dsn:
    url: str = field(repr=False)
    label: str
    """Host, port and database."""
    password: str = field(repr=False)

    @property
    def is_datacenter(self) -> bool:
        return self.url.startswith(_DATACENTER)

    def scrub(self, text: str) -> str:
        return re.sub(rf"(?<!\w){re.escape(self.password)}(?!\w)", "***", text) if self.password else text


def read_dsn(text: str) -> Dsn:
    wrong = InvalidSource(
        "The DSN must look like postgresql://USER:PASSWORD@HOST:PORT/DATABASE. "
        "In a password, write @ / ? # and % as %40 %2F %3F %23 and %25."
    )
    try:
        parts = urlsplit(text.strip())
        port = parts.port
    except ValueError:
        raise wrong from None
    if parts.scheme.startswith(_DATACENTER):
        return _read_datacenter(parts)
    if not re.fullmatch(r"postgres(ql)?(\+\w+)?", parts.scheme) or parts.fragment:
        raise wrong
    if parts.netloc.count("@") > 1 or "@" in parts.path or ("@" in parts.query and not parts.path):
        raise wrong
    options = {name: value for name, value in parse_qsl(parts.query) if not _CLIENT_ONLY.fullmatch(name)}
    host = parts.hostname or options.get("host", "localhost")
    database = unquote(parts.path.lstrip("/")) or options.get("dbname") or unquote(parts.username or "")
    return Dsn(
        f"postgresql://{parts.netloc}{parts.path}?{urlencode(options)}",
        f"{host}:{port or options.get('port', 5432)}/{database}",
        unquote(parts.password or "") or options.get("password", ""),
    )


def _read_datacenter(parts: SplitResult) -> Dsn:
    scope = dict(parse_qsl(parts.query))
    key, _, place = parts.netloc.rpartition("@")
    is_http = parts.scheme in ("datacenter+http", "datacenter+https")
    if not (
        is_http
        and place
        and re.fullmatch(r"[!-~]+", unquote(key))
        and {"game_id"} <= scope.keys() <= {"game_id", "region"}
    ):
        raise InvalidSource(
            "The DSN must look like datacenter+https://API_KEY@HOST?game_id=ID, with an optional &region=NAME."
        )
    label = "/".join(filter(None, (place, parts.path.strip("/"), scope["game_id"], scope.get("region"))))
    return Dsn(parts.geturl(), label, unquote(key))
