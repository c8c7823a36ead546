"""NATS's accounts: Leadline's own, and one for each outside login.

Subject permissions alone would not do. NATS does not check a message's reply subject against them, so a login in
Leadline's account could have a reply sent to an internal subject. From an account of its own it can name none.
"""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from leadline.cli.failure import CommandFailed
from leadline.contracts.subjects import API_PREFIX, CLIENT_NAME, CLIENT_NAME_IN_WORDS, READER, Lanes

ACCOUNT, USER = "LEADLINE", "leadline"


def check_name(name: str) -> None:
    if not re.fullmatch(CLIENT_NAME, name) or name == USER:
        raise CommandFailed(f"A login's name must {CLIENT_NAME_IN_WORDS}, and cannot be `{USER}`.")


def _reach(name: str) -> dict[str, str]:
    """All that a login can send to, each with its subject in Leadline's account.

    It cannot make a consumer, since a push consumer would deliver to a subject of its choice.
    """
    lanes = Lanes(name)
    reader = f"{lanes.stream('out')}.{READER}"
    api = {
        f"{API_PREFIX}.CONSUMER.{verb}.{reader}": f"$JS.API.CONSUMER.{verb}.{reader}" for verb in ("MSG.NEXT", "INFO")
    }
    return api | {subject: subject for subject in (lanes.subject("in"), f"$JS.ACK.{reader}.>")}


def accounts(password: str, logins: Mapping[str, str]) -> dict[str, Any]:
    exports: list[dict[str, Any]] = []
    found: dict[str, Any] = {
        ACCOUNT: {"jetstream": "enabled", "users": [{"user": USER, "password": password}], "exports": exports}
    }
    for name, own_password in logins.items():
        check_name(name)
        account, reach = f"client_{name}", _reach(name)
        exports += [
            {"service": inner, "accounts": [account], "response_type": "stream" if ".NEXT." in inner else "singleton"}
            for inner in reach.values()
        ]
        permissions = {"publish": list(reach), "subscribe": ["_INBOX.>"]}
        found[account] = {
            "users": [{"user": name, "password": own_password, "permissions": permissions}],
            "limits": {"max_connections": 100, "max_subscriptions": 1000},
            "imports": [
                {"service": {"account": ACCOUNT, "subject": inner}} | ({} if outer == inner else {"to": outer})
                for outer, inner in reach.items()
            ],
        }
    return found


def for_own_server(names: Sequence[str]) -> str:
    """With no secrets: NATS takes each password from its environment, where the name is not quoted."""
    block = accounts("$NATS_PASSWORD", {name: f"$NATS_PASSWORD_{name.upper()}" for name in names})
    return "accounts: " + re.sub(r'"(\$NATS_PASSWORD\w*)"', r"\1 ", json.dumps(block, indent=2))
