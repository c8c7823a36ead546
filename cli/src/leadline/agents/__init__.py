"""Running a scenario from Python, on a Leadline that is running."""

import os
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from leadline.cli.client import Client, Json
from leadline.cli.failure import CommandFailed
from leadline.contracts.chat import ChatResult, Confirmation
from leadline.contracts.scenarios import AgentResult, Scenario

__all__ = ["AgentResult", "CommandFailed", "Scenario", "run_agent"]


def run_agent(
    scenario_config: str | os.PathLike[str] | Mapping[str, Any] | Scenario,
    user_input: str,
    options: Mapping[str, Any] | None = None,
) -> ChatResult:
    """`scenario_config` is the id of one of the server's scenarios or, for an administrator, a file or its content.

    `options` are the fields of POST /agent/chat, and `url`, `token` and `confirm`. A run that fails is a result whose
    status is `error`. CommandFailed means that none began.
    """
    fields = dict(options or {})
    confirm: Callable[[Confirmation], bool] | None = fields.pop("confirm", None)
    with closing(Client(fields.pop("token", None), fields.pop("url", None))) as client:
        fields |= {"message": user_input, "project_id": fields.get("project_id") or _only_project(client)}
        result = ChatResult.model_validate(client.send("POST", "/agent/chat", json=fields | _naming(scenario_config)))
        while confirm and (asked := result.confirmation):
            decision = {
                "action": "approve" if confirm(asked) else "reject",
                "confirmation_id": str(asked.confirmation_id),
            }
            result = ChatResult.model_validate(
                client.send("POST", f"/agent/chat/{result.session_id}/confirm", json=decision)
            )
        return result


def _naming(config: str | os.PathLike[str] | Mapping[str, Any] | Scenario) -> Json:
    if isinstance(config, str):
        return {"scenario_id": config}
    if isinstance(config, Scenario):
        return {"scenario": config.model_dump(mode="json")}
    return {
        "scenario": YAML(typ="safe", pure=True).load(Path(config)) if isinstance(config, os.PathLike) else dict(config)
    }


def _only_project(client: Client) -> str:
    projects: list[str] = list(client.send("GET", "/v1/me")["roles"])
    if len(projects) != 1:
        raise CommandFailed(
            f"Give `project_id` in the options. Your projects: {', '.join(projects[:20]) or 'none yet'}."
        )
    return projects[0]
