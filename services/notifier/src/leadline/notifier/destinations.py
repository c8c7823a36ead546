"""Where a channel points, with its secrets in the clear, and what each kind needs."""

import base64
import re
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

import asyncpg

from leadline.contracts.channels import ChannelKind
from leadline.contracts.errors import InvalidInput
from leadline.runtime.secrets import Vault

SECRETS = ("url", "token", "secret")

_ADDRESS = re.compile(r"[\w'+-]+(\.[\w'+-]+)*@[a-z0-9-]+(\.[a-z0-9-]+)*", re.ASCII | re.IGNORECASE)
_SMTP_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
_RELAY = ({"token"}, {"url", "recipients"})
_NEEDS_AND_TAKES: dict[ChannelKind, tuple[set[str], set[str]]] = {
    "mail": ({"recipients"}, {"url", "sender"}),
    "wecom": ({"url"}, set()),
    "dingtalk": ({"url"}, {"secret"}),
    "feishu": ({"url"}, {"secret"}),
    "slack": ({"url"}, set()),
    "serverchan": ({"token"}, {"url"}),
    "pushplus": _RELAY,
    "wxpusher": _RELAY,
    "wpush": _RELAY,
    "webhook": ({"url", "secret"}, set()),
}


def is_address(text: str) -> bool:
    return bool(_ADDRESS.fullmatch(text))


@dataclass(frozen=True, repr=False)
class MailServer:
    scheme: str
    host: str
    port: int
    user: str
    password: str
    sender: str

    @classmethod
    def of(cls, url: str, sender: str | None) -> "MailServer":
        try:
            parts = urlsplit(url)
            usual_port, host = _SMTP_PORTS[parts.scheme], (parts.hostname or "").encode("idna").decode()
            if not host or parts.path.strip("/") or parts.query or parts.fragment:
                raise ValueError
            port = parts.port or usual_port
        except (KeyError, ValueError):
            raise InvalidInput(
                "A mail server is written smtp://USER:PASSWORD@HOST:PORT, or with smtps:// or smtp+plain://. "
                "In the password, write / ? # as %2F %3F %23."
            ) from None
        user = unquote(parts.username or "")
        if not is_address(sender := sender or user):
            raise InvalidInput("Give the sender's mail address, such as leadline@example.com.")
        return cls(parts.scheme, host, port, user, unquote(parts.password or ""), sender)


@dataclass(frozen=True, repr=False)
class Destination:
    kind: ChannelKind
    url: str = ""
    token: str = ""
    secret: str = ""
    recipients: list[str] = field(default_factory=list)
    sender: str = ""

    @classmethod
    def of(cls, channel: asyncpg.Record, vault: Vault, **given: str) -> "Destination":
        """A secret that is given is not opened, so one under a lost key can be replaced."""
        sealed = {name: channel[f"sealed_{name}"] for name in SECRETS if name not in given}
        opened = {name: vault.open(value).decode() for name, value in sealed.items() if value}
        return cls(channel["kind"], recipients=channel["recipients"], sender=channel["sender"] or "", **opened, **given)

    @property
    def host(self) -> str | None:
        return urlsplit(self.url).hostname

    @property
    def webhook_key(self) -> bytes:
        return base64.b64decode(self.secret.removeprefix("whsec_").rstrip("=") + "==")

    def secrets(self) -> set[str]:
        """Every piece that the other side might quote in an error."""
        parts = urlsplit(self.url)
        values = [pair.partition("=")[2] for pair in parts.query.split("&")]
        pieces = [piece for piece in (*parts.path.split("/"), *values) if len(piece) >= 8]
        path = parts.path if len(parts.path) > 1 else ""
        whole = [self.url, path, parts.query, parts.password or "", self.token, self.secret.removeprefix("whsec_")]
        return {form for piece in (*whole, *pieces) if piece for form in (piece, unquote(piece))}

    def check(self) -> None:
        needs, takes = _NEEDS_AND_TAKES[self.kind]
        given = {name for name in (*SECRETS, "recipients", "sender") if getattr(self, name)}
        if missing := needs - given:
            raise InvalidInput(f"A {self.kind} channel needs: {', '.join(sorted(missing))}.")
        if extra := given - needs - takes:
            raise InvalidInput(f"A {self.kind} channel does not take: {', '.join(sorted(extra))}.")
        try:
            urlsplit(self.url)
        except ValueError:
            raise InvalidInput("The URL is not valid. Paste it as the service gives it.") from None
        if self.kind == "mail":
            self._check_mail()
        elif self.kind == "webhook":
            if not re.fullmatch(r"whsec_([A-Za-z0-9+/]{4}){8,21}([A-Za-z0-9+/]{2,3}={0,2})?", self.secret):
                raise InvalidInput(
                    "A webhook's secret is whsec_ and 24 to 64 random bytes in base64. "
                    "This makes one: echo whsec_$(openssl rand -base64 32)"
                )
        elif self.token:
            self._check_relay()

    def _check_mail(self) -> None:
        if wrong := [recipient for recipient in self.recipients if not is_address(recipient)]:
            raise InvalidInput(f"{wrong[0]!r} is not a mail address. Give each as name@example.com, in ASCII.")
        if self.url:
            MailServer.of(self.url, self.sender)
        elif self.sender:
            raise InvalidInput("Only a channel with a mail server of its own can choose the sender.")

    def _check_relay(self) -> None:
        if not re.fullmatch(r"[\w-]+", self.token, re.ASCII):
            raise InvalidInput("A token has only letters, digits, _ and -. Paste it without the URL around it.")
        if self.kind != "wxpusher":
            if len(self.recipients) > 1:
                raise InvalidInput(f"A {self.kind} channel takes one topic at most. Add a channel for each.")
        elif self.token.startswith("SPT_") == bool(self.recipients) or not all(
            re.fullmatch(r"UID_\w+|[0-9]{1,18}", recipient) for recipient in self.recipients
        ):
            raise InvalidInput(
                "WxPusher takes an SPT_ token alone, or an app's token with recipients: UID_ ids and topic numbers."
            )
