"""The LEADLINE_* variables that services read. `make docs` turns their descriptions into docs/settings.md."""

import re
import shlex
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl, SecretStr, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


def _hosts(value: str | list[str]) -> list[str]:
    hosts = value.replace(",", " ").split() if isinstance(value, str) else value
    for host in hosts:
        if not re.fullmatch(r"[\w.-]+", host):
            ip_network(host, strict=False)
    return hosts


def _strong(secret: SecretStr) -> SecretStr:
    text = secret.get_secret_value()
    if len(text) < 32 or len(set(text)) < 10 or text[:8] in text[8:]:
        raise ValueError("too weak. Use 32 or more random characters, as from `openssl rand -hex 32`")
    return secret


def _command_line(line: SecretStr) -> SecretStr:
    if not shlex.split(line.get_secret_value()):
        raise ValueError("a command line is empty")
    return line


StrongSecret = Annotated[SecretStr, AfterValidator(_strong)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="LEADLINE_", env_ignore_empty=True, hide_input_in_errors=True, use_attribute_docstrings=True
    )

    database_url: SecretStr
    """Leadline's own PostgreSQL. Under `up`, a private one unless this is set."""
    files_url: SecretStr | None = None
    """The PostgreSQL server for [loaded files](files.md#where-the-rows-are), if not that of `DATABASE_URL`."""
    nats_url: SecretStr
    """NATS 2.9 or later, with JetStream; a cluster's servers with commas. Under `up`, a private one if unset."""
    redis_url: SecretStr
    """Valkey or Redis. Under `up`, a private one unless this is set."""
    secret_key: SecretStr = Field(min_length=32)
    """Encrypts stored passwords and keys. The same for every service. Under `up`, generated."""
    admin_key: SecretStr | None = Field(None, min_length=32)
    """The API key of the user `admin`. A new one replaces the old at start. Under `up`, generated."""
    jwt_secret: StrongSecret | None = None
    """Lets in [JWTs](accounts.md#jwts) that are signed with it. At least 32 random characters."""
    public_url: str = "http://127.0.0.1:8420"
    """The base of links. With `https:`, the session cookie is `Secure`. Under `up`, the listening address."""

    model: str | None = None
    """The [language model](language-models.md), by its litellm name."""
    model_base_url: str | None = None
    """Its address, if that is not its provider's own."""
    model_api_key: SecretStr | None = None
    """Its key."""
    model_timeout: float = Field(60, gt=0)
    """Seconds that a model may stay silent."""
    model_time_limit: float = Field(300, gt=0)
    """Seconds that a whole call to a model may take."""
    model_retries: int = Field(1, ge=0, le=10)
    """Further tries after a model's passing error."""
    dify_url: str | None = None
    """For scenarios that [run on Dify](scenarios.md#adapters). It ends in `/v1`."""
    dify_key: SecretStr | None = None
    """The Dify app's key."""
    dify_keys: dict[str, SecretStr] = {}
    """A JSON object of Dify keys, by scenario."""
    daily_tokens: int | None = Field(None, ge=0, le=10**15)
    """Each user's [quota](language-models.md#quotas) of model tokens. Unset, there is no limit."""
    private_hosts: Annotated[list[str], NoDecode, BeforeValidator(_hosts)] = []
    """Private hosts and networks that [users' URLs](language-models.md#the-url-guard) may reach."""

    query_timeout: float = Field(30, gt=0, le=110)
    """Seconds that a statement may run."""
    result_ttl: float = Field(60, ge=0)
    """Seconds that a result may be reused. 0 turns that off."""
    turn_lease: float = Field(10, gt=0)
    """Seconds after which a dead replica's turn, report, ingestion or check of alerts is taken over."""
    confirmation_ttl: float = Field(900, gt=0)
    """Seconds for which a [confirmation](chat.md#confirmations) waits."""
    max_input_tokens: int = Field(16_000, ge=4_000)
    """Tokens of messages and tools in each call to the chat's model, by estimate."""
    max_output_tokens: int = Field(4_000, ge=100)
    """Tokens in each reply. An endpoint's own `max_tokens` replaces it."""
    max_total_tokens: int = Field(24_000, ge=4_000)
    """The two together. Input gives way."""
    skills: Path | None = None
    """The folder of your own [skills](chat.md#skills). Under `up`, `skills/` in the home."""
    scenarios: Path | None = None
    """The folder of your own [scenarios](scenarios.md). Under `up`, `scenarios/` in the home."""
    report_rules: Path | None = None
    """A file of [business rules](reports.md#business-rules) for reports, in place of the built-in ones."""
    fonts: Path | None = None
    """A folder of fonts for charts, besides the system's. Without a CJK font in either, such as Debian's
    `fonts-wqy-microhei`, Chinese in a mail's charts shows as boxes. Under `up`, the fetched font."""
    index: Path | None = None
    """Where the documents' vector index is kept. Replicas may name the same folder. Under `up`, `index/` in the
    home; otherwise a temporary folder."""
    chroma_url: HttpUrl | None = None
    """A [Chroma server](documents.md#embeddings) for that index, which all replicas then share, in place of `INDEX`."""
    local_embeddings: Literal["fetch", "off"] | Path = Field("fetch", union_mode="left_to_right")
    """The [local embedding model](documents.md#embeddings): `fetch`, `off`, or a folder with its files."""

    smtp_url: SecretStr | None = None
    """The [mail server](channels.md#mail) for channels and notices."""
    smtp_from: str | None = None
    """The sender's address, if not the user name in `SMTP_URL`."""
    delivery_lease: float = Field(15, gt=0)
    """Seconds after which a dead notifier's send is taken over."""
    delivery_pause: float = Field(5, gt=0)
    """Seconds before a [delivery's](channels.md#deliveries) first retry. The later pauses scale with it."""

    audit_days: int | None = Field(None, ge=1, le=36_500)
    """Days for which the audit log and scenarios' runs are [kept](backup.md#retention). Unset, for ever."""
    report_days: int | None = Field(None, ge=1, le=36_500)
    """The same for reports."""
    conversation_days: int | None = Field(None, ge=1, le=36_500)
    """The same for conversations, from their last message."""

    probe_port: int | None = Field(
        None, ge=0, le=65535, description="The port for `/livez`, `/readyz` and `/metrics`. Unset, they are off."
    )
    drain_seconds: float = Field(25, ge=0, description="Seconds that work in hand may go on after SIGTERM.")
    stream_replicas: int = Field(
        1, ge=1, le=5, description="Copies of each JetStream stream: 3 on a cluster. Lowering it removes none."
    )
    max_requests: int = Field(2000, ge=1, description="HTTP requests and streams that one gateway holds at once.")
    max_calls: int = Field(2000, ge=1, description="Calls that one replica of a service holds at once.")
    max_turns: int = Field(10_000, ge=1, description="Turns that may be queued or running, over all replicas.")
    max_user_turns: int = Field(500, ge=1, description="Turns that one user may have queued or running.")
    requests_per_minute: int = Field(
        30_000, ge=0, description="Requests that one user may make in a minute, over all gateways. 0 turns that off."
    )

    mcp_hosts: Annotated[list[str], NoDecode, BeforeValidator(_hosts)] = []
    """Host names that [MCP](mcp.md#settings) accepts, besides loopback's and that of `PUBLIC_URL`."""
    mcp_token: StrongSecret | None = None
    """A static token, for `/mcp` only. At least 32 random characters."""
    mcp_token_user: str | None = Field(None, validate_default=True)
    """The user that the static token acts as, who cannot be an administrator."""
    mcp_anonymous_user: str | None = None
    """The user for MCP requests with no token, who cannot be more than a viewer."""
    mcp_query_token: bool = False
    """Whether `/mcp` accepts `?token=`, which proxies may log."""
    mcp_elicitation: bool = True
    """With `false`, every confirmation over MCP is a link."""
    mcp_commands: dict[str, Annotated[SecretStr, AfterValidator(_command_line)]] = {}
    """A JSON object of the commands that [stdio connections](mcp.md#commands) may run, by name."""

    @field_validator("mcp_token_user", "mcp_anonymous_user")
    @classmethod
    def _a_limited_user(cls, user_id: str | None, info: ValidationInfo) -> str | None:
        if user_id == "admin" or (
            user_id is None and info.data.get("mcp_token") and info.field_name == "mcp_token_user"
        ):
            raise ValueError("must name a user who is not an administrator")
        return user_id

    @property
    def input_budget(self) -> int:
        return min(self.max_input_tokens, self.max_total_tokens - self.max_output_tokens)
