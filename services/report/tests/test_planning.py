import asyncio
import json

import pytest
from pydantic import ValidationError

from leadline.contracts.plans import Plan, Step
from leadline.report.execute.graph import run_in_order
from leadline.report.plan.wishes import wishes_in
from support.bakery import NOW, card, generate, own_reports, plan, section, step
from support.model import calls, says

OPEN_ENDED = "a report on how our cakes are faring"
CAKES = plan(
    step("figures", "figures"),
    {"id": "where", "kind": "breakdown", "question": "revenue by region"},
    filters=[{"field": "product", "values": ["Cake"]}],
)


@pytest.mark.parametrize(
    ("description", "unit", "topic", "text"),
    [
        ("Please give me the weekly business report for iOS", "week", None, "iOS"),
        ("monthly report of daily revenue", "month", None, "daily revenue"),
        ("report on daily active users", None, None, "daily active users"),
        ("last month's payment report", None, "payments", "last month"),
        ("weekly payment and growth report in Chinese", "week", "payments growth", ""),
        ("付费和增长周报", "week", "payments growth", ""),
        ("上周运营周报", "week", None, "上周"),
        ("帮我生成一份11月报告", None, None, "11月"),
        ("上月月报", "month", None, "上月"),
        ("付费人数日报", "day", None, "付费人数"),
    ],
)
def test_the_words_that_ask_for_a_report_leave_a_question(description, unit, topic, text):
    wish = wishes_in(description)[0]

    assert (wish.unit, " ".join(wish.topics) or None, wish.text) == (unit, topic, text)


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([step("a", "trend", depends_on=["b"]), step("b", "trend", depends_on=["a"])], "in a circle"),
        ([step("a", "trend", depends_on=["a"])], "in a circle"),
        ([step("a", "trend", depends_on=["z"])], "no such step"),
        ([step("a", "trend"), step("a", "figures")], "same id"),
        ([step("a", "trend"), step("b", "trend", within="a")], "not a breakdown"),
        ([step("a", "breakdown")], "needs a dimension"),
        ([step("a", "figures", by="region")], "has no dimensions"),
        ([{"id": "a", "kind": "trend", "query": {"metrics": ["revenue"], "period": "May"}}], "plan's period"),
    ],
)
def test_a_plan_that_is_no_sound_graph_is_refused(steps, words):
    with pytest.raises(ValidationError, match=words):
        Plan.model_validate(plan(*steps))


async def test_steps_run_three_at_a_time_after_those_that_they_need_and_only_once():
    steps = [Step(**step("last", "trend", depends_on=["0", "6"])), *(Step(**step(str(n), "trend")) for n in range(7))]
    running, most, ended = set(), [], []

    async def run(each):
        running.add(each.id)
        most.append(len(running))
        await asyncio.sleep(0)
        running.remove(each.id)
        ended.append(each.id)

    await run_in_order(steps, {"3"}, run)

    assert (max(most), ended[-1], sorted(ended[:-1])) == (3, "last", list("012456"))


@pytest.mark.parametrize(
    ("description", "period", "baseline", "scope"),
    [
        ("daily report", ("06-17", "06-17"), ("06-10", "06-10"), []),
        ("weekly report for North", ("06-09", "06-15"), ("06-02", "06-08"), ["region is North"]),
        ("weekly report vs last month", ("06-09", "06-15"), ("05-09", "05-15"), []),
        ("上月月报同比", ("05-01", "05-31"), ("05-01", "05-31"), []),
        ("report for April and May", ("05-01", "05-31"), ("04-01", "04-30"), []),
        ("monthly report for 3 May 2025", ("05-01", "05-31"), ("04-01", "04-30"), []),
        ("report on revenue by product for May compared with March", ("05-01", "05-31"), ("03-01", "03-31"), []),
    ],
)
async def test_no_part_of_a_request_is_dropped(admin, plain, description, period, baseline, scope):
    report = await generate(admin, plain, description)

    days = [tuple(day[5:] for day in report[key].values()) for key in ("period", "baseline")]
    assert (days, report["scope"], report["planned_by"]) == ([period, baseline], scope, "code")


async def test_unknown_words_and_names_are_refused_and_leave_nothing(stack, plain):
    user = await stack.user(**{plain: "admin"})

    words = await user.attempt("generate_report", project_id=plain, description="weekly report on unicorns")
    names = await user.attempt(
        "create_report_template", project_id=plain, body={"name": "x", "plan": plan(step("a", "trend", "unicorns"))}
    )

    assert (words.status_code, words.json()["details"]["unknown_words"]) == (422, ["unicorns"])
    assert names.status_code == 422 and "a: " in names.json()["message"] and "unicorns" in names.json()["message"]
    assert await own_reports(user, plain) == []


async def test_a_template_keeps_typed_queries_and_runs_for_another_period(admin, plain):
    template = await admin.call("create_report_template", project_id=plain, body={"name": "Cakes", "plan": CAKES})

    report = await admin.call(
        "generate_template_report", project_id=plain, template_id=template["id"], period="May 2025"
    )

    assert template["body"]["plan"]["steps"][1]["query"]["dimensions"] == ["orders.region"]
    assert (report["title"], report["period"]["end"], report["scope"]) == ("Cakes", "2025-05-31", ["product is Cake"])


async def test_what_code_can_plan_costs_no_model_call(admin, plain, model):
    assert (await generate(admin, plain, "weekly report"))["planned_by"] == "code"


@pytest.mark.parametrize(
    "wrapped",
    ["{}", "Here it is:\n```json\n{}\n```", "Sure [1]. {} Enjoy!"],
)
async def test_a_models_plan_is_found_in_what_it_writes(admin, plain, model, wrapped):
    sloppy = json.dumps(CAKES | {"title": "Cakes up 40%"}).replace('"steps"', "steps").removesuffix("}") + ",}"
    model.will(says(wrapped.replace("{}", sloppy)))

    report = await generate(admin, plain, OPEN_ENDED)

    assert (report["planned_by"], report["scope"], report["title"]) == ("model", ["product is Cake"], "Weekly report")
    assert section(report, "Revenue by region")["table"]


async def test_a_models_mistake_is_fed_back_once_and_then_shown_as_missing(admin, plain, model):
    wrong = json.dumps(plan(step("a", "figures"), step("b", "trend", "happiness")))
    model.will(says(wrong), says(wrong))

    report = await generate(admin, plain, OPEN_ENDED)

    assert "happiness" in model.requests[1]["messages"][-1]["content"]
    assert card(report, "revenue") and "happiness" in report["sections"][0]["missing"]


@pytest.mark.parametrize(
    "replies",
    [[says("I cannot."), says(json.dumps(CAKES)[:-40], finish_reason="length")], [says("", status=401)]],
)
async def test_with_no_usable_plan_the_standard_report_stands_in_and_says_so(admin, plain, model, replies):
    model.will(*replies)

    report = await generate(admin, plain, OPEN_ENDED)

    assert report["notes"][0].startswith("This is the standard report") and OPEN_ENDED in report["html_content"]
    assert report["planned_by"] == "code" and card(report, "revenue")


async def test_rewording_is_kept_only_if_its_numbers_are_the_datas(admin, plain, model):
    asked = plan(step("a", "breakdown", by="region"))
    [original] = (await generate(admin, plain, plan=asked))["sections"]
    name, amount = original["table"]["rows"][0]["cells"][:2]
    model.will(says(f"{name} brought in {amount} EUR."), says(f"{name} brought in 123,456 EUR."))

    [true], [false] = [(await generate(admin, plain, plan=asked, reword=True))["sections"] for _ in range(2)]

    assert (true["findings"], true["is_reworded"]) == ([f"{name} brought in {amount} EUR."], True)
    assert false == original


async def test_chat_writes_a_report_with_no_model_and_shows_its_progress(admin, plain):
    events = [data async for _, _, data in admin.events(project_id=plain, message="上周运营周报", now=NOW)]

    done = events[-1]
    assert done["status"] == "success" and done["answer"].startswith("周报 · 2025-06-09 – 2025-06-15\n• 收入")
    assert done["answer"].endswith(done["tool_calls"][0]["result"]["url"])
    assert any("个步骤" in event["content"] for event in events if event["type"] == "block_delta")


async def test_a_standing_filter_holds_in_a_report_that_chat_writes(stack, plain):
    user = await stack.user(**{plain: "admin"})
    session = (await user.chat(plain, "from now on only North"))["session_id"]

    turn = await user.chat(plain, "weekly report", session_id=session, now=NOW)

    report = await user.call("get_report", project_id=plain, id=turn["tool_calls"][0]["result"]["id"])
    assert report["scope"] == ["region is North"] and "South" not in report["html_content"]
    assert turn["answer"].split("\n")[0].endswith("region is North")


async def test_the_chats_model_can_ask_for_a_report_that_the_planner_plans(admin, plain, model):
    model.will(calls("generate_report", description=OPEN_ENDED, final=True), says(json.dumps(CAKES)))

    turn = await admin.chat(plain, OPEN_ENDED, now=NOW)

    assert turn["status"] == "success" and "• Revenue" in turn["answer"]
