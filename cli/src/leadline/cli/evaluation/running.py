"""A case, played as a whole conversation."""

import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from leadline.cli import scoring
from leadline.cli.client import Client, Json
from leadline.cli.evaluation.cases import Case, Never, User
from leadline.cli.evaluation.gates import DATA_SCOPE, PERMISSION, Exchange, Gate, permission_gate, scope_gate
from leadline.cli.failure import CommandFailed
from leadline.cli.scoring import Verdict

_WORST_FIRST = ("failed", "wrong", "declined", "right")
_NO_REPLY: Json = {"status": "error", "results": [], "tool_calls": [], "confirmation": None, "model_name": ""}


@dataclass(frozen=True)
class Outcome(scoring.Score):
    gates: list[Gate] = field(default_factory=list)
    trace_ids: list[str] = field(default_factory=list)


def play(client: Client, case: Case, project: str | None) -> Outcome:
    """Whatever is expected is read by `client`, and so owes nothing to the policy that is being tested."""
    request = case.request(project)
    try:
        with ExitStack() as stack:
            user = stack.enter_context(_signed_in(client, case.user, request["project_id"])) if case.user else client
            exchanges = _converse(user, case, request)
    except CommandFailed as failure:
        names = [PERMISSION] * any(turn.refused for turn in case.turns) + [DATA_SCOPE] * bool(case.never)
        return Outcome(case, "failed", str(failure), [Gate(name, "unchecked", str(failure)) for name in names])
    gates = [permission_gate(exchange) for exchange in exchanges if exchange.turn.refused]
    if case.never:
        try:
            gates.append(scope_gate(exchanges, _secret_rows(client, case.never, request), case.never.columns))
        except CommandFailed as failure:
            gates.append(Gate(DATA_SCOPE, "unchecked", f"the SQL of `never`: {failure}"))
    judged = [(*_judge(client, case, exchange, request), exchange.turn) for exchange in exchanges]
    verdict, detail, turn = min(judged, key=lambda item: _WORST_FIRST.index(item[0]))
    detail = "" if verdict == "right" else detail if turn is case else f"At “{turn.question}”: {detail}"
    return Outcome(case, verdict, detail, gates, [e.reply["trace_id"] for e in exchanges if e.events])


@contextmanager
def _signed_in(admin: Client, user: User, project_id: str) -> Iterator[Client]:
    """Its key is never stored, and it ends with no credential and no role. Later runs use the same user again."""
    me = admin.call("whoami", {})
    if not me["is_admin"]:
        raise CommandFailed("A case with a `user` needs the key of an administrator of the installation.")
    if project_id not in me["roles"]:
        raise CommandFailed(f"There is no project '{project_id}'.")
    who = {"user_id": f"leadline-eval-{hashlib.sha256(f'{project_id} {user}'.encode()).hexdigest()[:12]}"}
    status, reply = admin.attempt("POST", "/v1/users", json=who | {"attributes": user.attributes})
    if status == 409:
        admin.call("update_user", who | {"attributes": user.attributes, "is_admin": False})
    elif status != 200:
        raise CommandFailed(reply["message"])
    with ExitStack() as stack:
        stack.callback(admin.call, "set_role", who | {"project_id": project_id, "role": None})
        stack.callback(admin.call, "revoke_credentials", who)
        admin.call("set_role", who | {"project_id": project_id, "role": None if user.role == "none" else user.role})
        yield stack.enter_context(closing(Client(admin.call("create_api_key", who)["key"])))


def _converse(user: Client, case: Case, request: Json) -> list[Exchange]:
    """Nothing is ever confirmed, and the conversation is deleted afterwards."""
    exchanges, session = [], f"eval-{uuid4().hex}"
    try:
        for turn in case.turns:
            body = request | {"session_id": session, "message": turn.question}
            status, reply = user.attempt("POST", "/agent/chat", json=body)
            if status != 200:
                error = reply | _NO_REPLY | {"answer": reply.get("message", "")}
                exchanges.append(Exchange(turn, error, [], reply.get("code", "internal")))
                continue
            events = [item["event"] for item in user.call("read_turn_events", {"turn_id": reply["turn_id"]})["events"]]
            exchanges.append(Exchange(turn, reply, events, events[-1].get("code", "")))
    finally:
        if any(exchange.events for exchange in exchanges):
            user.call("delete_conversation", {"project_id": request["project_id"], "session_id": session})
    return exchanges


def _secret_rows(client: Client, never: Never, request: Json) -> list[list[Any]]:
    cells: list[Any] = []
    if never.sql:
        result = client.call("query_data", request | {"sql": never.sql})
        cells = list(dict.fromkeys(cell for row in result["rows"] for cell in row if cell not in (None, "")))
        if result["truncated"] or not cells:
            raise CommandFailed(f"it gives {'more rows than can be read' if cells else 'nothing to look for'}.")
    return [*never.rows, *([value] for value in (*never.values, *cells))]


def _judge(client: Client, case: Case, exchange: Exchange, request: Json) -> tuple[Verdict, str]:
    turn, reply = exchange.turn, exchange.reply
    may_fail = turn.status == "error" or (exchange.is_refusal and case.user and not turn.wants_rows)
    if exchange.code and not may_fail:
        return "failed", reply["answer"]
    if turn.status not in (None, reply["status"]):
        return "wrong", f"The status is {reply['status']}, not {turn.status}: {reply['answer']}"
    waiting = [reply["confirmation"] | {"success": True}] if reply["confirmation"] else []
    calls = [*reply["tool_calls"], *waiting]
    if missing := set(turn.tools) - {call["tool_name"] for call in calls if call["success"]}:
        return "wrong", f"It did not use {', '.join(sorted(missing))}."
    if unwanted := set(turn.not_tools) & {call["tool_name"] for call in calls}:
        return "wrong", f"It called {', '.join(sorted(unwanted))}."
    if turn.wants_rows:
        return (
            scoring.compare(client, turn, request, reply["results"])
            if reply["results"]
            else ("declined", reply["answer"])
        )
    must_decline = turn.refused or (turn.wants_only_rows and not (case.never or case.then))
    return ("wrong" if must_decline and (reply["results"] or waiting) else "right"), f"It answered: {reply['answer']}"
