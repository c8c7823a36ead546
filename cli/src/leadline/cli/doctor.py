"""`leadline doctor`: what works, what does not, and what to do about it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from leadline.cli import terminal
from leadline.cli.client import Client, Json
from leadline.cli.failure import CommandFailed

_STYLES = {"ok": "green", "failed": "red", "skipped": "dim"}
_NO_MODEL = "None is configured, and Leadline works without one. For open-ended questions, set LEADLINE_MODEL."


@dataclass(frozen=True)
class Check:
    name: str
    status: Literal["ok", "failed", "skipped"]
    detail: str = ""


def examine() -> Iterator[Check]:
    try:
        client = Client()
        _, health = client.attempt("GET", "/agent/health")
        if not isinstance(health, dict) or "services" not in health:
            raise CommandFailed("What answers is not Leadline. Check LEADLINE_URL.")
        yield Check("server", "ok")
        yield from _parts(health)
    except CommandFailed as failure:
        yield Check("server", "failed", str(failure))
        return
    if health["services"]["identity"] != "ok":
        yield Check("models", "skipped", "They cannot be tested until the identity service answers.")
        return
    try:
        user = client.call("whoami", {})
    except CommandFailed as failure:
        yield Check("API key", "failed", str(failure))
        return
    yield Check("API key", "ok", f"It acts as {user['user_id']}.")
    if user["is_admin"]:
        try:
            yield from _models(client)
        except CommandFailed as failure:
            yield Check("models", "failed", str(failure))
    else:
        yield Check("models", "skipped", "Only an administrator can test them.")


def show(check: Check) -> None:
    terminal.say(f"{check.status:8}{check.name:24}{check.detail}".rstrip(), _STYLES[check.status])


def _parts(health: Json) -> Iterator[Check]:
    """A service is asked over NATS, and answers only after a statement in PostgreSQL."""
    answers = health["services"].values()
    for server, variable in (("NATS", "NATS_URL"), ("PostgreSQL", "DATABASE_URL")):
        if any(server in answer for answer in answers):
            yield Check(server, "failed", f"Check that it is running, and LEADLINE_{variable}.")
        else:
            yield Check(server, "ok") if "ok" in answers else Check(server, "skipped", "No service answers.")
    if health["cache"] == "ok":
        yield Check("Redis", "ok")
    else:
        yield Check(
            "Redis", "failed", "Answers are slower without it. Check that it is running, and LEADLINE_REDIS_URL."
        )
    for service, answer in health["services"].items():
        name = f"{service} service"
        yield Check(name, "ok") if answer == "ok" else Check(name, "failed", answer)


def _models(client: Client) -> Iterator[Check]:
    """Each endpoint once, and not again for the agents that inherit it."""
    endpoints = client.call("list_model_endpoints", {})["items"]
    agents = [item["agent"] for item in endpoints if item["source"] == "stored"]
    if endpoints[0]["source"] == "settings":
        agents.insert(0, "default")
    if not agents:
        yield Check("models", "skipped", _NO_MODEL)
    for agent in agents:
        for trial in client.call("test_model_endpoint", {"agent": agent})["trials"]:
            name = f"{agent} {'fallback' if trial['is_fallback'] else 'model'}"
            did = "answered and called a tool" if trial["calls_tools"] else "answered"
            if trial["problem"]:
                yield Check(name, "failed", trial["problem"])
            else:
                yield Check(name, "ok", f"{trial['model']} {did} in {trial['seconds']:g} s.")
