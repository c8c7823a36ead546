"""A table of first rows, on every path to the data and under the policy."""

import json
import random
from collections import Counter
from datetime import date, timedelta

import pytest

SALES = """
    CREATE TABLE sales (buyer text, sold_on date, region text, channel text, status text, amount int);
    INSERT INTO sales VALUES
        ('ann', '2024-01-05', 'South', 'telegraph', 'paid', 100), ('ann', '2024-02-05', 'North', 'web', 'paid', 1),
        ('ann', '2024-03-05', 'North', 'shop', 'paid', 2), ('bob', '2024-01-01', 'North', 'web', 'void', 4),
        ('bob', '2024-02-09', 'North', 'shop', 'paid', 8), ('cy', '2024-01-09', 'South', 'telegraph', 'paid', 200),
        ('dee', '2024-01-09', 'North', 'web', 'void', 16), (NULL, '2024-04-01', 'North', 'web', 'paid', 32);
"""
MODEL = """
tables:
  buyers:
    first_of: {table: sales, filters: [{field: status, values: [paid]}]}
    key: [buyer]
    time: began
    dimensions:
      buyer: {}
      began: {column: sold_on}
      first_channel: {column: channel}
    measures:
      first_amount: {column: amount}
  sales:
    time: sold_on
    row_filters: {region: regions}
    joins: {person: {table: buyers, columns: {buyer: buyer}}}
    dimensions: {sold_on: {}, region: {}, channel: {}, status: {hidden_from: [viewer]}}
    measures: {amount: {hidden_from: [analyst]}}
metrics:
  retention: {retention: {rows: sales.person, unit: month, ages: [1]}}
"""


@pytest.fixture(scope="module")
async def project(stack):
    return await stack.project(SALES, model=MODEL)


@pytest.fixture(scope="module")
async def north(stack, project):
    return await stack.user({"regions": "North"}, **{project: "analyst"})


@pytest.mark.parametrize(
    ("asked", "of_all", "of_north"),
    [
        ({"query_text": "how many buyers"}, [[3]], [[2]]),
        ({"query_text": "buyers by month"}, [["2024-01-01", 2], ["2024-02-01", 1]], [["2024-02-01", 2]]),
        ({"query": {"dimensions": ["first_channel"]}}, [["shop"], ["telegraph"]], [["shop"], ["web"]]),
        (
            {"query": {"metrics": ["count(sales)"], "filters": [{"field": "first_channel", "values": ["shop"]}]}},
            [[2]],
            [[2]],
        ),
        ({"query": {"metrics": ["retention(1)"]}}, [[1 / 3]], [[0.5]]),
        (
            {"sql": "SELECT buyer, sold_on FROM buyers ORDER BY 1 LIMIT 1"},
            [["ann", "2024-01-05"]],
            [["ann", "2024-02-05"]],
        ),
        ({"sql": "SELECT count(*) FROM sales JOIN buyers USING (buyer)"}, [[6]], [[4]]),
    ],
)
async def test_it_is_made_from_the_callers_own_rows(admin, north, project, asked, of_all, of_north):
    for user, rows in ((admin, of_all), (north, of_north)):
        assert (await user.call("query_data", project_id=project, **asked))["rows"] == rows


async def test_it_shows_no_value_or_column_that_its_origin_hides(admin, north, project):
    seen = json.dumps(await north.call("describe_data", project_id=project))
    row = await north.call("query_data", project_id=project, sql="SELECT * FROM buyers")

    assert "first_channel" in seen
    assert "telegraph" not in seen
    assert "amount" not in seen
    assert row["columns"] == ["buyer", "sold_on", "channel"]
    assert (await admin.ask(project, "total first amount"))["rows"] == [[308]]


async def test_it_does_not_exist_for_those_who_may_not_see_its_filter(stack, project):
    viewer = await stack.user({"regions": "North"}, **{project: "viewer"})

    assert (await viewer.call("describe_data", project_id=project))["table_names"] == ["sales"]
    assert (await viewer.ask(project, "total amount"))["rows"] == [[63]]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("{table: sales,", "{table: sails,", "did you mean 'sales'"),
        ("{table: sales,", "{table: buyers,", "no stored table"),
        ("key: [buyer]", "key: []", "needs a key"),
        ("{buyer: buyer}", "{channel: channel}", "must be to its key"),
        ("field: status", "field: first_channel", "first_of"),
        ("    time: sold_on\n", "", "first_of"),
    ],
)
async def test_a_mistake_in_it_is_named(admin, project, old, new, words):
    reply = await admin.attempt("check_semantic_model", project_id=project, yaml=MODEL.replace(old, new))

    assert words in reply.json()["message"]


async def test_it_goes_out_of_use_with_the_column_that_it_filters_on(stack, admin):
    project = await stack.project(SALES, model=MODEL.replace("    row_filters: {region: regions}\n", ""))
    await stack.sql(project, "ALTER TABLE sales DROP status")

    revision = await admin.call("redraft_semantic_model", project_id=project)

    assert "first_of" in revision["yaml"]
    assert (await admin.call("describe_data", project_id=project))["table_names"] == ["sales"]


async def test_a_datacenter_serves_it(stack, admin, project):
    key = admin.headers["authorization"].removeprefix("Bearer ")
    dsn = f"datacenter+{stack.url.replace('://', f'://{key}@')}?game_id={project}"
    await admin.call("connect_source", project_id=f"{project}_remote", dsn=dsn)

    assert (await admin.ask(f"{project}_remote", "month 1 retention"))["rows"] == [[1 / 3]]


@pytest.mark.parametrize("seed", range(3))
async def test_first_rows_and_repeaters_equal_a_naive_count(stack, admin, seed):
    draw = random.Random(seed)
    days = draw.sample(range(120), 80)
    sales = [
        (draw.choice([None, *"abcdefghijklm"]), date(2024, 1, 1) + timedelta(day), draw.choice("xy"), draw.randrange(9))
        for day in days
    ]
    project = await stack.project(SALES + "TRUNCATE sales", model=MODEL)
    insert = (
        "INSERT INTO sales SELECT b, d, 'North', c, CASE WHEN a > 1 THEN 'paid' END, a FROM unnest({}) t(b, d, c, a)"
    )
    await stack.sql(project, insert.format("$1::text[], $2::date[], $3::text[], $4::int[]"), *zip(*sales, strict=True))
    firsts, totals = {}, Counter()
    for buyer, day, channel, amount in sorted((sale for sale in sales if sale[0]), key=lambda sale: sale[1]):
        totals[day.replace(day=1).isoformat(), channel, buyer] += amount
        if amount > 1:
            firsts.setdefault(buyer, [buyer, day.isoformat(), channel])

    async def rows(**query):
        return (await admin.call("query_data", project_id=project, query=query))["rows"]

    assert sorted(await rows(rows_of="buyers", dimensions=["buyer", "began", "first_channel"])) == sorted(
        firsts.values()
    )
    for least in (1, 8):
        formula = f"count_with(sales.person, sum(sales.amount), {least})"
        counted = await rows(metrics=[formula], dimensions=["sales.channel"], grain="month")
        expected = Counter(key[:2] for key, total in totals.items() if total >= least)
        assert {(month, channel): count for month, channel, count in counted if count} == expected
