"""`leadline ask`: one turn, or a prompt for many."""

import base64
import json
import shlex
import sys
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

from leadline.cli import terminal
from leadline.cli.client import Client, Json
from leadline.cli.failure import CommandFailed
from leadline.contracts.limits import MAX_ATTACHED_BYTES

_EXIT_STATUS = {"success": 0, "error": 1, "needs_clarification": 3, "needs_confirmation": 3, "cancelled": 130}


def read_attachments(paths: list[Path], options: Json) -> list[Json]:
    attachments, room = [], MAX_ATTACHED_BYTES
    for path in paths:
        try:
            with path.open("rb") as file:
                content = file.read(room + 1)
        except OSError as error:
            raise CommandFailed(f"Cannot read {path}: {error.strerror}.") from None
        if (room := room - len(content)) < 0:
            raise CommandFailed("A message can have 7 MiB of attachments. Use `leadline load` for larger tables.")
        attachments.append(
            {"name": path.name, "content_base64": base64.b64encode(content).decode(), "options": options}
        )
    return attachments


@dataclass
class Asker:
    request: Json
    """What every message is sent with."""
    attachments: list[Json]
    """For the first message."""
    yes: bool
    as_json: bool
    with_sql: bool
    numbered: bool
    """Whether results show the numbers by which a later message can name them."""
    client: Client = field(default_factory=Client)

    def prompt(self) -> None:
        import readline  # noqa: F401  (gives the prompt line editing and history)

        try:
            while True:
                if message := input(f"{self.request['project_id']}> ").strip():
                    self._ask_and_stay(message)
        except (EOFError, KeyboardInterrupt):
            print()
        if session := self.request["session_id"]:
            terminal.progress(f"To go on with this conversation, add --session {session}")

    def _ask_and_stay(self, message: str) -> None:
        try:
            self.ask(message)
        except CommandFailed as failure:
            if not sys.stdin.isatty():
                raise
            terminal.progress(f"Error: {failure}")

    def ask(self, message: str) -> int:
        """Gives the exit status."""
        body, self.attachments = self.request | {"message": message, "attachments": self.attachments}, []
        sent: Json = {"json": body, "headers": {"Idempotency-Key": uuid4().hex}}
        try:
            turn = self.client.send("POST", "/agent/chat", **sent)
            self.request["session_id"] = turn["session_id"]
            turn = self._see_through(turn)
        except KeyboardInterrupt:
            # With the same key, this only names the turn.
            turn = self.client.send("POST", "/v1/turns", **sent)
            self.request["session_id"] = turn["session_id"]
            self.client.send("POST", f"/v1/turns/{turn['turn_id']}/cancel")
            terminal.progress("\nStopped. A change that was already approved is still made.")
            return _EXIT_STATUS["cancelled"]
        if self.as_json:
            print(json.dumps(turn, indent=2, ensure_ascii=False))
        elif turn["status"] == "error":
            terminal.progress(f"Error: {turn['error']}")
        elif not turn["confirmation"]:
            terminal.show_answer(turn, self.with_sql, self.numbered)
        return _EXIT_STATUS[turn["status"]]

    def _see_through(self, turn: Json) -> Json:
        """Past each confirmation that can be settled here."""
        while confirmation := turn["confirmation"]:
            if not self.as_json:
                terminal.show_confirmation(confirmation)
            decision = {"action": "approve", "confirmation_id": confirmation["confirmation_id"]}
            if not self.yes and (self.as_json or not (sys.stdin.isatty() and sys.stdout.isatty())):
                fields = shlex.quote(json.dumps({"session_id": turn["session_id"]} | decision))
                terminal.progress("This waits for your approval. Ask again with --yes, or run:")
                terminal.progress(f"  leadline call decide_confirmation {fields}")
                break
            if not (self.yes or _agrees()):
                decision["action"] = "reject"
            turn = self.client.send("POST", f"/agent/chat/{turn['session_id']}/confirm", json=decision)
        return turn


def _agrees() -> bool:
    try:
        return input("Go ahead? [y/N] ").strip().lower() in ("y", "yes", "是")
    except EOFError:
        return False
