"""Whatever runs a scenario's agent: Leadline's own loop, or a framework.

Each adapter is a module with one function, `run_agent`. It reaches models and tools only through its `options`, so
permissions, confirmations, limits, checkpoints and the log hold whichever it is.
"""

import asyncio
import importlib
from dataclasses import dataclass
from typing import Any, Protocol

from leadline.contracts.errors import ModelFailed
from leadline.contracts.scenarios import AgentResult, Scenario
from leadline.runtime.models import Message
from leadline.supervisor.desk import Desk
from leadline.supervisor.outcomes import Outcome
from leadline.supervisor.scenarios.adapters.options import Options


class Adapter(Protocol):
    async def run_agent(self, scenario_config: Scenario, user_input: str, options: Options) -> AgentResult:
        """Gives the agent's last words as `raw_output`. Leadline checks them, and fills in the rest."""


@dataclass(frozen=True)
class Reply:
    text: str
    cut_off: bool


async def is_ready(desk: Desk) -> bool:
    """Whether there is a model. A Dify app has its own."""
    return desk.turn.scenario.agent.adapter == "dify" or await desk.language_model() is not None


async def run(desk: Desk, messages: list[Message], tools: list[dict[str, Any]]) -> Reply | Outcome:
    """An outcome cuts the agent short. If the turn goes on, it is started again with all that has happened."""
    turn, options = desk.turn, Options(desk, messages, tools)
    adapter = await _loaded(turn.scenario.agent.adapter)
    turn.state.model_name = "dify" if turn.scenario.agent.adapter == "dify" else turn.state.model_name
    agent = asyncio.create_task(adapter.run_agent(turn.scenario, turn.request.message, options))
    try:
        await asyncio.wait((agent, options.stopped), return_when=asyncio.FIRST_COMPLETED)
        if options.stopped.done():
            return options.stopped.result()
        return Reply(agent.result().raw_output.replace("\0", "").encode(errors="replace").decode(), options.cut_off)
    finally:
        options.close()
        agent.cancel()


async def _loaded(name: str) -> Adapter:
    try:
        # A framework takes seconds to import.
        return await asyncio.to_thread(importlib.import_module, f"{__name__}.{name}")
    except ModuleNotFoundError:
        extra = name.replace("_", "-")
        raise ModelFailed(f"The adapter {name} is not installed. Install `leadline[{extra}]` on the server.") from None
