import pytest

from evals.alert_crashes import trial

pytestmark = pytest.mark.crashes


async def test_three_replicas_that_are_killed_give_each_incident_and_message_once(stack):
    async with stack.without("watcher"), trial(stack.settings, owners=3) as running:
        wrong = await running.round(restarts=False)

    assert wrong == [] and (running.tally["kills"], running.tally["incidents"]) == (2, 24)
