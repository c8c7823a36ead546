"""What holds whichever adapter runs a scenario."""

import asyncio
import json
import sys

import pytest
from pydantic import SecretStr

from leadline.supervisor.planning import MAX_IDLE_ROUNDS
from support.documents import HANDBOOK, add
from support.model import KEY, Reply, answers, calls, says, stalls
from support.stack import eventually

COUNT = {"table": "orders", "metrics": ["count(orders)"]}


@pytest.fixture(params=["native", "openai_agents", "langgraph", "dify"])
def agent(request, stack, scenario, model, monkeypatch):
    monkeypatch.setattr(stack.settings, "dify_url", model.url)
    monkeypatch.setattr(stack.settings, "dify_key", SecretStr(KEY))
    return lambda **fields: scenario(agent={"adapter": request.param, "role": "A clerk"}, **fields)


def sent(model, at=-1):
    return json.dumps(model.requests[at], ensure_ascii=False).replace("\\", "")


async def test_it_answers_from_passages_and_tools_and_the_run_is_logged(admin, shop, model, agent):
    name = agent(rag={}, tools=["query_demo_records"])
    await add(admin, name, "handbook.md", HANDBOOK)
    answer = "You may spend 140 euros a night on a hotel [1]. There are {r1.1.count_orders} orders."
    model.will(calls("query_demo_records", **COUNT), answers(answer=answer))

    turn = await admin.chat(shop, "How much is refunded for hotels?", scenario_id=name)

    run = await admin.call("get_scenario_run", turn_id=turn["turn_id"])
    assert "".join(run["refusals"]) == ""
    [[count]] = turn["results"][0]["rows"]
    assert (turn["status"], turn["answer"]) == ("success", answer.replace("{r1.1.count_orders}", f"{count:,}"))
    assert all(words in sent(model, 0) for words in ("A clerk", "up to 140 euros", "query_demo_records"))
    assert '"result":"r1"' in sent(model)
    assert [(call["tool_name"], call["success"]) for call in run["tool_calls"]] == [("query_demo_records", True)]
    assert [each["source"] for each in run["retrieval"] if each["cited"]] == ["handbook.md"]


async def test_a_tool_needs_both_the_scenario_and_the_callers_role(stack, shop, model, agent):
    name, viewer = agent(tools=["calculate_rate", "data_changed"]), await stack.user(**{shop: "viewer"})
    model.will(calls("data_changed"), calls("query_data", sql="SELECT * FROM orders"), answers(answer="I cannot."))

    turn = await viewer.chat(shop, "Do it", scenario_id=name)

    role, scenario = turn["tool_calls"]
    assert ("analyst role" in role["error"], "has no tool 'query_data'" in scenario["error"]) == (True, True)
    assert ("data_changed" in sent(model, 0), turn["results"], turn["status"]) == (False, [], "success")
    assert "could not use data_changed" in turn["notes"][0]


async def test_a_dangerous_tool_waits_for_its_user_and_the_agent_then_goes_on(admin, shop, model, agent):
    name = agent(tools=["forget_choices"])
    model.will(calls("forget_choices"))
    waiting = await admin.chat(shop, "Forget my choices", scenario_id=name)
    assert (waiting["status"], waiting["tool_calls"]) == ("needs_confirmation", [])

    model.will(answers(answer="They are forgotten."))
    turn = (await admin.post(f"/agent/chat/{waiting['session_id']}/confirm", json={"action": "approve"})).json()

    assert (turn["status"], [call["success"] for call in turn["tool_calls"]]) == ("success", [True])
    assert [run["status"] for run in (await admin.call("list_scenario_runs", scenario_id=name))["items"]] == ["success"]


async def test_output_that_cannot_be_read_is_repaired_once_and_then_handed_on_raw(admin, shop, model, agent):
    name = agent()
    model.will(says("Hello"), says('Here it is:\n```json\n{"answer": "Hello."}\n```'), says(""), says("Hello again"))

    mended, failed = [await admin.chat(shop, "Greet me", scenario_id=name) for _ in range(2)]

    assert (mended["answer"], "not one whole JSON object" in sent(model, 1)) == ("Hello.", True)
    assert (failed["status"], failed["raw_output"], failed["structured_output"]) == ("error", "Hello again", {})
    run = await admin.call("get_scenario_run", turn_id=failed["turn_id"])
    assert (run["raw_output"], "not one whole JSON object" in run["error"]) == ("Hello again", True)


async def test_a_model_that_fails_or_goes_round_ends_the_run_with_an_error(admin, shop, model, agent):
    name = agent(tools=["calculate_rate"])
    rates = [calls("calculate_rate", numerator=771 + n, denominator=913) for n in range(MAX_IDLE_ROUNDS + 1)]
    model.will(Reply(status=401), *rates)

    refused, circling = [await admin.chat(shop, "What is the rate?", scenario_id=name) for _ in range(2)]

    assert (refused["status"], KEY in refused["error"]) == ("error", False)
    assert ("kept calling tools" in circling["error"], "771 is in no result" in sent(model, 2)) == (True, True)


async def test_another_worker_carries_on_with_no_call_repeated(stack, admin, shop, model, agent):
    model.will(calls("query_demo_records", **COUNT), stalls(), answers(answer="Counted."))
    running = asyncio.create_task(admin.chat(shop, "Count", scenario_id=agent(tools=["query_demo_records"])))

    async def is_thinking():
        return len(model.requests) == 2

    await eventually(is_thinking)
    # Its worker is now as good as dead: it has lost its lease.
    await stack.sql(
        "leadline", "UPDATE supervisor.turns SET epoch = epoch + 1, lease_until = now() WHERE finished_at IS NULL"
    )
    turn = await running

    assert (turn["answer"], len(turn["tool_calls"]), '"result":"r1"' in sent(model)) == ("Counted.", 1, True)


async def test_an_adapter_that_is_not_set_up_says_what_it_needs(admin, shop, model, scenario, monkeypatch):
    monkeypatch.setitem(sys.modules, "leadline.supervisor.scenarios.adapters.langgraph", None)

    errors = [
        (await admin.chat(shop, "Hi", scenario_id=scenario(), adapter=each))["error"] for each in ("langgraph", "dify")
    ]

    assert ("leadline[langgraph]" in errors[0], "LEADLINE_DIFY_URL" in errors[1]) == (True, True)
