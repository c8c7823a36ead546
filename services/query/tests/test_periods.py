"""Ways in which time can make a number wrong."""

import pytest

MODEL = """
time_zone: Europe/Berlin
tables:
  users: {key: [id], time: joined, dimensions: {joined: {}}}
  visits:
    time: at
    joins: {user: {table: users, columns: {user_id: id}}}
    dimensions: {at: {stored_as: epoch_seconds}}
    measures: {balance: {aggregate: last}}
metrics:
  retention: {retention: {rows: visits.user}}
"""
# One visit a day, at 00:30 in Berlin, which in UTC is the day before. There is none on 9 January.
DAILY = """
    CREATE TABLE users (id int PRIMARY KEY, joined date); INSERT INTO users VALUES (1, '2024-04-01'), (2, '2024-04-08');
    CREATE TABLE visits AS
    SELECT 1 AS user_id, extract(epoch FROM day AT TIME ZONE 'Europe/Berlin')::bigint AS at, 50 AS balance
    FROM generate_series(timestamp '2023-01-01 00:30', '2024-04-10 00:30', '1 day') AS day
    WHERE day::date <> '2024-01-09';
"""


@pytest.fixture(scope="module")
async def run(stack):
    project = await stack.project(DAILY, model=MODEL)

    async def run(metric="visits", now="2024-04-10T12:00", **query):
        return await stack.admin.call("query_data", project_id=project, query={"metrics": [metric], **query}, now=now)

    return run


def days(start, end):
    return {"start": start, "end": end}


async def test_a_day_is_a_day_in_the_project_s_zone(run):
    result = await run(period=days("2024-01-08", "2024-01-10"), grain="day")

    assert [row[1] for row in result["rows"]] == [1, 0, 1]


async def test_a_month_with_a_clock_change_is_one_bucket(run):
    assert (await run(period="March 2024", grain="month"))["rows"] == [["2024-03-01", 31]]


async def test_april_against_the_month_before_includes_31_march(run):
    assert (await run(period="April 2023", compare=["previous_month"]))["rows"][0][:2] == [30, 31]


async def test_thirty_days_of_march_are_compared_with_all_of_february(run):
    result = await run(period=days("2024-03-01", "2024-03-30"), compare=["previous_month"])

    assert result["rows"][0][:2] == [30, 29]


async def test_a_period_in_progress_is_compared_like_for_like_and_says_so(run):
    result = await run(period="this month", compare=["previous_month"])

    assert result["rows"] == [[10, 10, 0, 0]]
    assert any("cut at the same point" in note for note in result["notes"])


async def test_the_last_two_complete_months_are_in_the_query(run):
    result = await run(period="last 2 complete months", grain="month")

    assert result["rows"] == [["2024-02-01", 29], ["2024-03-01", 31]]


async def test_the_previous_period_is_not_the_previous_row(run):
    rows = {row[0]: row[1:3] for row in (await run(grain="day", compare=["previous_period"]))["rows"]}

    assert rows["2024-01-10"] == [1, 0]


async def test_year_on_year_pairs_the_same_dates_across_a_leap_day(run):
    result = await run("max(visits.at)", period="Q1 2024", grain="day", compare=["previous_year"])

    rows = {row[0]: row[2] for row in result["rows"]}
    assert (rows["2024-02-29"], rows["2024-03-01"]) == (None, "2023-03-01")


async def test_a_cohort_too_young_for_day_7_has_no_value(run):
    assert (await run("retention(7)", grain="week"))["rows"] == [["2024-04-01", 1], ["2024-04-08", None]]


async def test_a_monthly_distinct_count_is_not_the_sum_of_the_daily_ones(run):
    assert (await run("count(visits.user)", period="March 2024"))["rows"] == [[1]]


async def test_a_balance_is_not_summed_over_time(run):
    assert (await run("sum(visits.balance)", period="March 2024"))["rows"] == [[50]]


async def test_part_of_a_week_does_not_pull_a_weekly_average_down(run):
    assert (await run("average(visits, week)", period="February 2024"))["rows"] == [[7]]


async def test_a_rolling_daily_average_counts_a_day_without_rows(run):
    result = await run("rolling(average(visits, day), 4)", period=days("2024-01-08", "2024-01-09"))

    assert result["rows"] == [["2024-01-08", 1], ["2024-01-09", 0.75]]


async def test_a_monthly_average_is_of_the_months_that_are_over(run):
    assert (await run("average(visits, month)", period="this year"))["rows"] == [[30]]


async def test_hours_are_compared_with_the_same_hours_of_the_day_before(run):
    result = await run(period="yesterday", grain="hour", compare=["previous_day"])

    assert [row[1:3] for row in result["rows"][:2]] == [[1, 1], [0, 0]]


async def test_a_date_that_only_the_compared_year_has_is_said_to_be_left_out(run):
    result = await run(period="Q1 2023", grain="day", compare=["Q1 2024"])

    assert result["row_count"] == 90
    assert any("29 February" in note for note in result["notes"])
