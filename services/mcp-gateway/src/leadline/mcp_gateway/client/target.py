"""Where a connection points. It is stored sealed, since a URL or a header may hold a key."""

import json
import shlex
from dataclasses import asdict, dataclass, field
from urllib.parse import urlsplit

from leadline.contracts.connections import Transport
from leadline.contracts.errors import InvalidInput
from leadline.runtime.secrets import Vault
from leadline.runtime.settings import Settings
from leadline.runtime.urls import Guard

_TRANSPORTS_OWN = ("host", "content-length", "content-type", "transfer-encoding", "connection", "accept")


@dataclass(frozen=True, repr=False)
class Target:
    transport: Transport
    url: str | None = None
    headers: dict[str, str] = field(default_factory=dict)
    command: str | None = None

    @classmethod
    def open(cls, sealed: bytes, vault: Vault) -> "Target":
        return cls(**json.loads(vault.open(sealed)))

    def seal(self, vault: Vault) -> bytes:
        return vault.seal(json.dumps(asdict(self)).encode())

    @property
    def host(self) -> str | None:
        return urlsplit(self.url).netloc.rpartition("@")[2] if self.url else None

    def command_line(self, settings: Settings) -> list[str]:
        """All of it is the operator's. Arguments or variables from an API could make any program run anything."""
        if line := settings.mcp_commands.get(self.command or ""):
            return shlex.split(line.get_secret_value())
        raise InvalidInput(
            "`command` must be a name in LEADLINE_MCP_COMMANDS, which only the operator can change. "
            f"It has: {', '.join(settings.mcp_commands) or 'none'}."
        )

    async def check(self, settings: Settings) -> None:
        if self.transport == "stdio":
            if self.url or self.headers:
                raise InvalidInput("A stdio connection has a `command`, and no `url` or `headers`.")
            self.command_line(settings)
            return
        if self.command or not self.url:
            raise InvalidInput(f"An {self.transport} connection has a `url`, and no `command`.")
        for name, value in self.headers.items():
            if name.lower() in _TRANSPORTS_OWN or not (value.isascii() and value.isprintable()):
                raise InvalidInput(f"The header {name} is the transport's own, or its value is not one line of ASCII.")
        await Guard(settings.private_hosts).check(self.url)

    def without_secrets(self, text: str) -> str:
        """For what a server or a library says of a failure."""
        url = urlsplit(self.url or "")
        parts = [
            self.url,
            url.query,
            url.path,
            url.password,
            *(word for v in self.headers.values() for word in v.split()),
        ]
        for secret in parts:
            text = text.replace(secret, "…") if secret and len(secret) >= 8 else text
        return text
