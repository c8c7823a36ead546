"""Leadline's own loop, which runs a round's reads side by side and then starts the agent again."""

from leadline.contracts.scenarios import AgentResult, Scenario
from leadline.supervisor.scenarios.adapters.options import Options


async def run_agent(scenario_config: Scenario, user_input: str, options: Options) -> AgentResult:
    message = await options.complete(options.messages)
    if message.get("tool_calls"):
        await options.hand_over(message)
    return AgentResult(raw_output=message.get("content") or "")
