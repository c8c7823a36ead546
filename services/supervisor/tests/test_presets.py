import pytest

from leadline.supervisor.scenarios.library import built_in
from support.presets import RUNS


@pytest.mark.parametrize("name", RUNS)
async def test_a_sound_answer_to_each_first_example_passes_every_check(admin, records, model, demo_now, name):
    model.will(*RUNS[name])
    model.otherwise = RUNS[name][-1]

    turn = await admin.chat(records, built_in()[name].examples[0], scenario_id=name, now=demo_now.isoformat())

    assert "\n".join((await admin.call("get_scenario_run", turn_id=turn["turn_id"]))["refusals"]) == ""
    assert (turn["status"], [call["error"] for call in turn["tool_calls"] if not call["success"]]) == ("success", [])
    assert any(each["cited"] for each in turn["references"])


async def test_the_demos_documents_answer_only_in_the_demos_project(admin, records, shop):
    scenario = built_in()["knowledge_qa"]
    for example in (*scenario.examples, *scenario.translations["zh"].examples):
        assert (await admin.chat(records, example, scenario_id=scenario.id))["status"] == "success", example
    assert (await admin.chat(shop, scenario.examples[0], scenario_id=scenario.id))["references"] == []


async def test_records_are_the_tables_own(admin, records):
    totals = {"table": "inspections", "metrics": ["defect_rate"], "columns": ["line"]}
    sql = "SELECT line, sum(units_defective)::numeric / sum(units_inspected) FROM inspections GROUP BY 1"

    result = await admin.call("query_demo_records", project_id=records, **totals)

    assert dict(result["rows"]) == pytest.approx(dict(await admin.rows(records, sql)))
    assert (await admin.attempt("query_demo_records", project_id=records, table="nothing")).status_code == 422


async def test_rates_fields_and_actions(admin, records):
    assert await admin.call("calculate_rate", numerator="3 + 14", denominator=400) == {
        "value": "0.0425",
        "shown": "4.25%",
    }
    assert (await admin.attempt("calculate_rate", numerator=1, denominator=0)).status_code == 422

    record = {"Invoice No": "A-1", "amount": 0, "paid": False, "approver": " ", "备注": "无"}
    required = ["invoice_no", "amount", "paid", "approver", "备注", "date"]
    assert (await admin.call("check_required_fields", record=record, required=required))["missing"] == required[3:]

    tasks = [{"task": "Call", "priority": "low"}, {"task": "Write"}, {"task": "call", "priority": "high"}]
    friday = await admin.call("generate_action_items", project_id=records, tasks=tasks, now="2025-06-20T12:00:00")
    assert [(each["task"], each["due"]) for each in friday["actions"]] == [
        ("call", "2025-06-23"),
        ("Write", "2025-06-25"),
    ]
