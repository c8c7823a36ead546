"""Reports on data that is not a steady stream: closed days, weekly and monthly rows, strays and stopped tables."""

from decimal import Decimal

import pytest

from support.bakery import NOW, bakery, card, generate, plan, section, step

SALES = """
CREATE TABLE sales AS SELECT day::date AS sold_on, store, ({amount})::numeric(10, 2) AS amount
FROM generate_series(date '{first}', date '{last}', '{every}') AS day, unnest(ARRAY['A', 'B', 'C']) AS store
WHERE {where};
"""
MODEL = """
tables:
  sales:
    time: sold_on
    dimensions: {sold_on: {}, store: {}}
    measures: {amount: {format: money}}
metrics:
  revenue: {formula: sum(sales.amount)}
"""
NOISY = "100 + (hashtext(day::text || store) & 7)"


async def sales(stack, first, last, every="1 day", where="true", amount=NOISY):
    return await stack.project(SALES.format(**locals()), model=MODEL)


async def total(stack, project, month):
    return (await stack.sql(project, f"SELECT sum(amount) FROM sales WHERE to_char(sold_on, 'YYYY-MM') = '{month}'"))[
        0
    ][0]


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ({"last": "2025-05-30", "where": "extract(isodow FROM day) < 6"}, "22 days that usually have data"),
        ({"first": "2024-01-05", "last": "2025-05-30", "every": "7 days"}, "5 weeks of data against 4"),
        ({"first": "2023-01-01", "last": "2025-05-01", "every": "1 month"}, None),
    ],
)
async def test_a_month_that_is_whole_before_its_last_day_is_set_against_a_whole_month(stack, admin, rows, said):
    project = await sales(stack, **{"first": "2025-01-01"} | rows)

    report = await generate(admin, project, "report for May vs March" if "where" in rows else "monthly report")

    figure, before = card(report, "revenue"), report["baseline"]["start"][:7]
    assert [Decimal(str(figure[key])) for key in ("value", "baseline")] == [
        await total(stack, project, month) for month in ("2025-05", before)
    ]
    told = " ".join([*report["summary"], *figure["notes"]])
    assert said in told if said else "by the" not in told
    assert "unusually" not in report["html_content"] and "incomplete" not in told
    assert [each["metric"] for each in report["cards"]] == ["revenue"]


async def test_a_question_cuts_both_periods_only_where_rows_are_lacking(stack, admin):
    project = await sales(stack, "2025-01-01", "2025-05-30", where="extract(isodow FROM day) < 6")
    query = {"metrics": ["revenue"], "period": "May 2025", "compare": ["March 2025"]}

    whole = await admin.call("query_data", project_id=project, query=query, now=NOW)
    await stack.sql(project, "DELETE FROM sales WHERE sold_on = '2025-05-30'")
    cut = await admin.call("query_data", project_id=project, query=query, now=NOW, fresh=True)

    assert [result["understood"]["compared_with"][0]["end"] for result in (whole, cut)] == ["2025-03-31", "2025-03-29"]


async def test_a_weekly_report_on_monthly_rows_says_why_it_is_monthly(stack, admin):
    project = await sales(stack, "2023-01-01", "2025-05-01", "1 month")

    report = await generate(admin, project, "weekly report")

    assert report["title"] == "Monthly report" and "no finer step than a month" in report["notes"][0]
    assert "By month" in section(report, "Revenue")["subtitle"]


async def test_a_row_with_a_mistyped_date_does_not_hide_that_data_is_late(stack, admin):
    stray = (
        "INSERT INTO orders (ordered_at, region, amount) VALUES ('2052-06-11', 'North', 1), ('2025-06-17', 'North', 1)"
    )
    project = await bakery(stack, stray, last="date '2025-06-11'")

    report = await generate(admin, project, "weekly report")

    assert "orders are missing from Thu, Jun 12" in report["summary"][0] and card(report, "revenue")["change"] is None


async def test_a_row_in_the_future_does_not_move_the_period_of_old_data(stack, admin):
    project = await bakery(
        stack, "INSERT INTO orders (ordered_at, amount) VALUES ('2052-06-11', 1)", "date '2024-12-31'"
    )

    assert (await generate(admin, project, "monthly report"))["period"] == {"start": "2024-12-01", "end": "2024-12-31"}


async def test_daily_data_that_resumes_after_a_season_is_still_daily(stack, admin):
    project = await sales(stack, "2024-05-01", "2025-05-03", where="extract(month FROM day) = 5")

    result = await admin.ask(project, "revenue in May 2025 vs May 2024", now=NOW)

    assert result["understood"]["compared_with"] == [{"start": "2024-05-01", "end": "2024-05-03"}]


@pytest.mark.parametrize(
    ("rows", "description", "said"),
    [
        ({"every": "7 days", "where": "day < '2025-06-09' OR store = 'A'"}, "weekly report", "from Wed, Jun 11"),
        ({"every": "1 month", "where": "day < '2025-05-01' OR (store = 'A' AND day < '2025-06-01')"}, "月报", "5月1日"),
        ({"where": "day NOT BETWEEN '2025-06-13' AND '2025-06-15'"}, "weekly report", "for Jun 13"),
    ],
)
async def test_a_load_that_came_in_part_is_not_a_fall(stack, admin, rows, description, said):
    report = await generate(admin, await sales(stack, "2025-01-01", "2025-06-17", **rows), description)

    assert said in report["summary"][0] and report["points"][0]["tone"] == "warning"
    assert card(report, "revenue")["change"] is None


async def test_a_weekly_report_leaves_out_a_monthly_table(stack, admin):
    costs = """CREATE TABLE costs AS SELECT day::date AS booked_on, 900.5 AS cost
               FROM generate_series(date '2024-01-01', date '2025-06-01', '1 month') AS day"""
    daily = SALES.format(first="2025-01-01", last="2025-06-17", every="1 day", where="true", amount=NOISY)
    project = await stack.project(daily + costs)

    weekly, monthly = [await generate(admin, project, f"{unit} report") for unit in ("weekly", "monthly")]

    assert ["cost" in " ".join(each["metric"] for each in report["cards"]) for report in (weekly, monthly)] == [
        False,
        True,
    ]


async def test_a_holiday_at_the_end_of_the_period_is_not_late_data(stack, admin):
    project = await bakery(stack, last="date '2025-06-13'")
    await admin.call("add_calendar_entry", project_id=project, title="Fair", kind="holiday", start="2025-06-14")

    report = await generate(admin, project, "weekly report", now="2025-06-16T09:00:00")

    assert "incomplete" not in report["html_content"] and report["summary"][-1] == "Holidays in this period: Fair."
    assert "The comparison is of Jun 9" in report["summary"][-2]


async def test_a_report_across_projects_says_which_is_late_and_which_has_failed(stack, plain):
    late, broken = await bakery(stack, last="date '2025-06-11'"), await bakery(stack)
    await stack.sql(broken, "DROP TABLE orders")
    user = await stack.user(**dict.fromkeys((plain, late, broken), "admin"))

    report = await generate(user, plain, "weekly report across all projects")

    assert f"orders ({late}) are missing" in report["summary"][0]
    assert report["summary"][-1].startswith("Part of this report is missing") and broken in report["summary"][-1]


async def test_a_table_that_stopped_long_ago_stays_out_of_the_standard_report(stack, admin):
    old = """CREATE TABLE visits AS SELECT day::date AS visited_on, 3.5 AS fee
             FROM generate_series(date '2024-01-01', date '2024-03-01', '1 day') AS day"""
    project = await stack.project(
        SALES.format(first="2025-01-01", last="2025-06-17", every="1 day", where="true", amount=NOISY) + old
    )

    report = await generate(admin, project, "weekly report")

    assert report["cards"] and "visit" not in report["html_content"] and "incomplete" not in report["html_content"]


async def test_a_fall_that_lasts_is_not_said_to_have_ended(stack, admin):
    project = await bakery(stack, "DELETE FROM orders WHERE ordered_at >= '2025-05-13' AND id % 2 = 0")

    report = await generate(admin, project, plan=plan(step("t", "trend"), period="May 2025"))

    assert "May 13\u2009–\u200931" in section(report, "Revenue")["findings"][0]


async def test_a_change_into_a_loss_has_no_percentage(stack, admin):
    project = await sales(stack, "2025-01-01", "2025-06-17", amount="CASE WHEN day < '2025-06-09' THEN 10 ELSE -20 END")

    report = await generate(admin, project, plan=plan())

    assert report["summary"][0].startswith("Revenue fell to") and card(report, "revenue")["change_rate"] is None


async def test_a_date_cannot_be_a_key_figure(admin, plain):
    reply = await admin.attempt("generate_report", project_id=plain, plan=plan(step("a", "figures", "max(ordered_at)")))

    assert reply.status_code == 422 and "not a number" in reply.json()["message"]
