"""What a report says, against hand-written SQL and planted incidents."""

from decimal import Decimal

import pytest

from support.bakery import NOW, bakery, card, generate, own_reports, plan, section, step
from support.stack import unique

WEEK, BEFORE = ("2025-06-09", "2025-06-16"), ("2025-06-02", "2025-06-09")


async def revenue(stack, project, days, where="true"):
    sql = f"SELECT sum(amount) FROM orders WHERE ordered_at >= '{days[0]}' AND ordered_at < '{days[1]}' AND {where}"
    return (await stack.sql(project, sql))[0][0]


async def test_the_weekly_report_has_the_figures_of_hand_written_sql(stack, admin, plain):
    report = await generate(admin, plain, "weekly report")

    now, before = [await revenue(stack, plain, days) for days in (WEEK, BEFORE)]
    figure = card(report, "revenue")
    assert (report["title"], report["period"]) == ("Weekly report", {"start": "2025-06-09", "end": "2025-06-15"})
    assert (figure["shown"], figure["baseline_shown"], figure["unit"]) == (f"{now:,}", f"{before:,}", "EUR")
    assert figure["change_rate"] == pytest.approx(float(now / before - 1))
    rows = {row["cells"][0]: row["cells"][1:] for row in section(report, "Revenue by region")["table"]["rows"]}
    north, earlier = [await revenue(stack, plain, days, "region = 'North'") for days in (WEEK, BEFORE)]
    assert rows["North"] == [f"{north:,}", f"{north / now:.1%}", f"{earlier:,}"]


async def test_each_figure_comes_with_a_query_that_gives_it(admin, plain):
    report = await generate(admin, plain, "weekly report")

    for figure in report["cards"]:
        source = report["results"][figure["source"] - 1]
        again = await admin.call("query_data", project_id=plain, query=source["query"], now=NOW)
        assert again["rows"][0][:2] == [figure["value"], figure["baseline"]]
        assert f'id="query-{figure["source"]}"' in report["html_content"]
    assert len(report["cards"]) >= 3


async def test_a_quiet_week_is_not_made_out_to_be_more_and_a_closed_day_is_not_late(admin, plain):
    report = await generate(admin, plain, "weekly report", now="2025-06-16T09:00:00")

    assert [point["tone"] for point in report["points"]] == ["neutral"] * len(report["points"])
    assert (report["actions"], [each["kind"] for each in report["sections"]].count("cause")) == ([], 0)
    assert "Sundays usually have none" in " ".join(section(report, "Revenue")["findings"])


async def test_an_incident_leads_the_summary_with_its_cause_and_questions_that_work(stack, admin):
    outage = (
        "DELETE FROM orders WHERE region = 'South' AND ordered_at::date IN ('2025-06-11', '2025-06-12') AND id % 10 > 1"
    )
    project = await bakery(stack, outage)

    report = await generate(admin, project, "weekly report")

    first = report["points"][0]
    assert "ran unusually low (Jun 11" in first["text"] and "region = South" in first["detail"]
    assert first["tone"] == "bad"
    assert "region = South" in report["actions"][0]["text"]
    assert report["sections"][0]["kind"] == "cause" and report["sections"][0]["chart"]
    deeper = await admin.ask(project, report["drill_downs"][0])
    assert deeper["query"]["filters"][0]["values"] == ["South"] and deeper["query"]["dimensions"]


async def test_an_incident_in_the_week_before_is_said_to_colour_the_comparison(stack, admin):
    project = await bakery(
        stack, "DELETE FROM orders WHERE region = 'South' AND ordered_at::date = '2025-06-04' AND id % 10 > 1"
    )

    report = await generate(admin, project, "weekly report")

    [warning] = [point for point in report["points"] if point["tone"] == "warning"]
    assert warning["text"].startswith("The period before was not ordinary") and "Jun 4" in warning["text"]


async def test_a_holiday_in_the_calendar_is_no_anomaly(stack, admin):
    project = await bakery(stack, "DELETE FROM orders WHERE ordered_at::date = '2025-06-09'")
    before = await generate(admin, project, "weekly report")
    await admin.call("add_calendar_entry", project_id=project, title="Whit Monday", kind="holiday", start="2025-06-09")

    after = await generate(admin, project, "weekly report")

    assert "unusually low" in " ".join(before["summary"]) and "unusually low" not in " ".join(after["summary"])


@pytest.mark.parametrize(("description", "words"), [("weekly report", "Android"), ("上周运营周报", "平台=Android")])
async def test_the_demo_report_names_a_planted_incident_and_its_cause(admin, demo, demo_now, description, words):
    report = await generate(admin, demo, description, now=demo_now.isoformat())

    assert any(words in point["detail"] for point in report["points"])
    assert {each["status"] for each in report["steps"]} == {"done"}


async def test_data_that_has_not_arrived_is_not_a_fall(stack, admin):
    project = await bakery(stack, last="date '2025-06-11'")

    report = await generate(admin, project, "weekly report")

    assert report["summary"][0].startswith("The data is incomplete: orders are missing from Thu, Jun 12, 2025 on.")
    assert [figure["change"] for figure in report["cards"]] == [None] * len(report["cards"])
    assert "fell" not in " ".join(report["summary"]) and "unusually" not in report["html_content"]


async def test_old_data_gets_its_last_whole_month_and_none_is_compared_with_before_it_began(stack, admin, plain):
    latest = await generate(admin, plain, "monthly report", now="2026-01-10T00:00:00")
    first = await generate(admin, plain, "report for April 2025")
    empty = await generate(admin, plain, "report for last week", now="2026-01-10T00:00:00")

    assert latest["period"] == {"start": "2025-05-01", "end": "2025-05-31"}
    assert Decimal(str(card(latest, "revenue")["value"])) == await revenue(stack, plain, ("2025-05-01", "2025-06-01"))
    assert "27 days that usually have data against 26" in " ".join(latest["summary"])
    assert card(first, "revenue")["value"] and card(first, "revenue")["change"] is None
    assert card(empty, "revenue")["shown"] == "–"


async def test_a_table_with_no_time_gets_a_report_on_all_of_it(admin):
    project, rows = unique("stock"), "".join(f"{n},{'AB'[n % 2]},{n * 10}\n" for n in range(1, 21))
    await admin.load(project, {"stock.csv": f"item_id,warehouse,quantity\n{rows}"})

    report = await generate(admin, project, "report")

    assert report["period"] is None and 2100 in [figure["value"] for figure in report["cards"]]
    assert "breakdown" in [each["kind"] for each in report["sections"]]


async def test_amounts_in_two_currencies_stay_apart(admin):
    days = [f"2025-06-{day:02}" for day in range(1, 18)]
    rows = "".join(
        f"{at}{n},{day},{amount},{code}\n"
        for at, day in enumerate(days, 1)
        for n, (amount, code) in enumerate([(10, "EUR"), (2000, "JPY")])
    )
    await admin.load(project := unique("sales"), {"orders.csv": f"order_id,order_date,amount,currency\n{rows}"})

    report = await generate(admin, project, "weekly report")

    assert sorted(figure["value"] for figure in report["cards"] if figure["metric"] == "revenue") == [70, 14000]
    assert "14,070" not in report["html_content"]


async def test_a_step_is_fed_by_the_one_before_and_a_cut_list_sums_its_rest(stack, admin, plain):
    regions = step("regions", "breakdown", by="region")
    products = step("products", "breakdown", by="product", within="regions")
    products["query"]["limit"] = 1

    report = await generate(admin, plain, plan=plan(products, regions))

    leader = section(report, "Revenue by region")["table"]["rows"][0]["cells"][0]
    inner = section(report, "Revenue by product")
    top, rest = (row["cells"] for row in inner["table"]["rows"])
    assert leader in inner["subtitle"] and rest[0] == "All others"
    assert Decimal(rest[1]) == await revenue(stack, plain, WEEK, f"region = '{leader}' AND product <> '{top[0]}'")
    assert "largest change" not in " ".join(inner["findings"])


async def test_a_failed_step_is_a_section_that_says_why_and_so_are_those_that_need_it(stack, admin):
    project = await bakery(stack)
    steps = [step("a", "figures"), step("b", "breakdown", by="product"), step("c", "trend", within="b")]
    template = await admin.call(
        "create_report_template", project_id=project, body={"name": "Mine", "plan": plan(*steps)}
    )
    await stack.sql(project, "ALTER TABLE orders DROP COLUMN product")

    report = await generate(admin, project, template_id=template["id"])

    assert [each["status"] for each in report["steps"]] == ["done", "failed", "failed"]
    first, second = report["sections"]
    assert "product" in first["missing"] and second["missing"].startswith("It needs a step that failed.")
    assert report["summary"][-1].startswith("Part of this report is missing") and card(report, "revenue")["value"]


async def test_a_report_with_nothing_to_show_is_an_error(stack, admin):
    project = await bakery(stack)
    await stack.sql(project, "DROP TABLE orders")

    reply = await admin.attempt("generate_report", project_id=project, plan=plan(), now=NOW)

    assert (reply.status_code, reply.json()["code"]) == (502, "source_failed")
    [listed] = (await admin.call("list_reports", project_id=project))["items"]
    assert listed["status"] == "failed" and "orders" in listed["error"]["message"]


async def test_a_report_across_projects_lists_them_first_and_totals_only_what_adds_up(stack, plain):
    other = await bakery(stack, "UPDATE orders SET amount = amount * 2")
    user = await stack.user(**{plain: "admin", other: "admin"})

    report = await generate(user, plain, "weekly report across all projects")

    assert report["plan"]["steps"][0]["kind"] == "projects" and report["project_ids"] == sorted([plain, other])
    assert all("projects" in each["depends_on"] for each in report["plan"]["steps"][1:])
    assert Decimal(str(card(report, "revenue")["value"])) == 3 * await revenue(stack, plain, WEEK)
    assert "order_value" not in [figure["metric"] for figure in report["cards"]]
    assert len(section(report, "Average order value by project")["table"]["rows"]) == 2


async def test_the_projects_own_rules_give_the_advice(stack, admin):
    project = await bakery(stack)
    rules = "| When | Advice | 建议 |\n|--|--|--|\n| revenue below 1,000,000 | Bake more. | 多烤一些。 |\n"
    rules += "| revenue falls 90% | Close. |"
    await admin.call("set_report_rules", project_id=project, markdown=rules)

    english, chinese = [await generate(admin, project, text) for text in ("weekly report", "周报")]
    stale = await admin.attempt("set_report_rules", project_id=project, markdown=None, version=0)
    assert stale.status_code == 409
    await admin.call("set_report_rules", project_id=project, markdown=None, version=1)

    assert [[each["text"] for each in report["actions"]] for report in (english, chinese)] == [
        ["Bake more."],
        ["多烤一些。"],
    ]
    assert (await admin.call("get_report_rules", project_id=project))["is_default"]
    misspelt = await admin.attempt("set_report_rules", project_id=project, markdown=rules.replace("revenue", "revnue"))
    assert misspelt.status_code == 422 and "`revnue`" in misspelt.json()["message"]


async def test_the_same_key_gives_the_same_report_and_a_preview_leaves_none(stack, plain):
    user, key = await stack.user(**{plain: "admin"}), {"Idempotency-Key": unique("key")}

    first, second = [await generate(user, plain, plan=plan(), headers=key) for _ in range(2)]
    other = await user.attempt("generate_report", key, project_id=plain, plan=plan(period="May"))
    preview = await user.call("preview_report", project_id=plain, plan=plan(), now=NOW)

    assert first == second and other.status_code == 409 and preview["cards"] == first["cards"]
    assert await own_reports(user, plain) == [first["id"]]


async def test_an_amount_in_several_currencies_does_not_cost_a_report_its_key_figures(admin, shop):
    report = await admin.call("generate_report", project_id=shop, description="weekly report")

    assert not any("missing" in line for line in report["summary"]), report["summary"]
    assert "EUR" in report["html_content"] and "USD" in report["html_content"]
