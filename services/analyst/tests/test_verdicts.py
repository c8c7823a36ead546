"""Moves of each kind, on small tables whose answers are known."""

import random

import pytest

from support.stack import unique

NOW = "2025-03-20T12:00:00"
# Each day has the same 600 sales. On the days below, one thing is changed.
SALES = """
CREATE TABLE customers (id int PRIMARY KEY, name text, region text);
INSERT INTO customers SELECT n, 'Buyer ' || n, (ARRAY['East', 'West', 'North'])[1 + n % 3]
FROM generate_series(1, 300) n;
CREATE TABLE sales (id serial PRIMARY KEY, customer_id int REFERENCES customers, sold_at timestamp, channel text,
                    shop text, amount numeric(12, 2));
INSERT INTO sales (customer_id, sold_at, channel, shop, amount)
SELECT 1 + n % 300, day + n * interval '2 minutes', (ARRAY['web', 'app'])[1 + n % 2], 'Shop ' || n / 7 % 70,
       10 + n % 2 * 40 + n % 5
FROM generate_series(timestamp '2025-01-01', '2025-03-19', '1 day') AS day, generate_series(1, 600) AS n;
UPDATE sales SET amount = amount * 0.7 WHERE sold_at::date = '2025-03-03';
INSERT INTO sales (customer_id, sold_at, channel, shop, amount) VALUES (7, '2025-03-05 10:00', 'web', 'Shop 1', 90000);
DELETE FROM sales WHERE sold_at >= '2025-03-07 09:00' AND sold_at < '2025-03-08';
UPDATE sales SET channel = 'web', amount = amount - 40
WHERE sold_at::date = '2025-03-11' AND channel = 'app' AND id % 8 < 5;
UPDATE sales SET amount = amount + 1 WHERE sold_at::date = '2025-03-11';
UPDATE sales SET channel = 'phone' WHERE sold_at::date = '2025-03-13' AND channel = 'app';
UPDATE sales SET amount = -amount WHERE sold_at::date = '2025-03-15' AND channel = 'app';
UPDATE sales SET amount = 0 WHERE sold_at::date = '2025-03-17';
"""
MODEL = """
time_zone: UTC
tables:
  customers:
    key: [id]
    display: name
    dimensions: {name: {}, region: {}}
  sales:
    key: [id]
    time: sold_at
    joins: {customer: {table: customers, columns: {customer_id: id}}}
    dimensions: {id: {}, sold_at: {}, channel: {}, shop: {hidden_from: [viewer]}}
    row_filters: {channel: channel}
    measures: {amount: {format: money}}
metrics:
  takings: {formula: sum(sales.amount)}
"""


@pytest.fixture(scope="module")
async def sales(stack):
    return await stack.project(SALES, model=MODEL)


@pytest.fixture
def why(admin, sales):
    def why(day, metric="takings", user=admin, **fields):
        return user.call("analyze_anomaly", project_id=sales, metric=metric, target_date=day, now=NOW, **fields)

    return why


async def test_an_ordinary_day_is_nothing_unusual(why):
    analysis = await why("2025-02-26")

    assert (analysis["verdict"], analysis["change"], analysis["causes"]) == ("nothing_unusual", 0, [])


async def test_a_uniform_fall_is_spread_evenly(why):
    analysis = await why("2025-03-03")

    assert (analysis["verdict"], analysis["causes"]) == ("spread_evenly", [])
    assert analysis["change_rate"] == pytest.approx(-0.3)


@pytest.mark.parametrize("metric", ["takings", "avg(sales.amount)"])
async def test_one_customer_can_be_the_whole_story(why, metric):
    analysis = await why("2025-03-05", metric)

    assert analysis["verdict"] == "few_things"
    assert "Buyer 7, with +90,000.00" in analysis["root_cause"]


@pytest.mark.parametrize(("day", "words"), [("2025-03-07", "The data looks"), ("2025-03-08", "The baseline looks")])
async def test_hours_with_no_rows_are_incomplete_data(why, day, words):
    analysis = await why(day)

    assert (analysis["verdict"], analysis["causes"]) == ("incomplete_data", [])
    assert analysis["root_cause"].startswith(words)


async def test_simpsons_paradox(why):
    analysis = await why("2025-03-11", "avg(sales.amount)")

    assert (analysis["verdict"], analysis["dimensions"][0]["label"]) == ("mix", "channel")
    assert "rose within every channel" in analysis["root_cause"]
    assert analysis["change"] < 0
    assert all(part["rate_effect"] > 0 > part["mix_effect"] for part in analysis["contributions"])


async def test_new_and_vanished_values_are_marked(why):
    analysis = await why("2025-03-13", dimension_name="channel")

    kinds = {part["label"]: part["kind"] for part in analysis["contributions"]}
    assert kinds == {"phone": "new", "app": "vanished", "web": "value"}
    assert (analysis["change"], analysis["causes"]) == (0, [])


async def test_negative_values(why, admin, sales):
    analysis = await why("2025-03-15")

    assert analysis["total_current"] < 0 < analysis["total_baseline"]
    assert analysis["causes"][0]["where"] == {"sales.channel": "app"}
    assert analysis["causes"][0]["contribution"] == analysis["change"]
    rest = analysis["result"]["findings"][2]
    [[current, *_]] = (await admin.call("query_data", project_id=sales, query=rest["query"]))["rows"]
    assert rest["text"] == f"For everything else it stayed at {current:,.2f}."


async def test_a_zero_baseline_has_a_change_but_no_rate(why):
    analysis = await why("2025-03-18")

    assert (analysis["total_baseline"], analysis["change_rate"]) == (0, None)
    assert analysis["change"] == analysis["total_current"] > 0


async def test_a_period_with_no_data(why):
    analysis = await why("2024-06-01")

    assert (analysis["verdict"], analysis["change"]) == ("incomplete_data", None)
    assert "2025-01-01 to 2025-03-19" in analysis["explanation"]


async def test_many_values_are_bounded_and_still_add_up(why):
    analysis = await why("2025-03-03", dimensions=["shop", "channel"])

    for parts in (analysis["contributions"], analysis["combinations"]):
        assert [part["kind"] for part in parts] == ["value"] * 5 + ["other"]
        assert sum(part["contribution"] for part in parts) == pytest.approx(analysis["change"])


async def test_a_customer_in_several_shops_counts_once(why):
    analysis = await why("2025-03-07", "count(sales.customer)")

    dimensions = {dimension["name"].split(".")[-1]: dimension for dimension in analysis["dimensions"]}
    assert analysis["total_baseline"] == 300
    assert (dimensions["shop"]["shares_things"], dimensions["region"]["shares_things"]) == (True, False)
    assert sum(part["baseline"] for part in dimensions["shop"]["contributions"]) == pytest.approx(300)


async def test_a_median_gets_no_contributions_that_pretend_to_add_up(why):
    analysis = await why("2025-03-03", "median(sales.amount)")

    assert (analysis["verdict"], analysis["causes"]) == ("unexplained", [])
    assert [dimension["adds_up"] for dimension in analysis["dimensions"]] == [False, False]


async def test_the_callers_policy_holds(why, stack, sales):
    analysis = await why("2025-03-15", user=await stack.user({"channel": "web"}, **{sales: "viewer"}))

    assert (analysis["change"], analysis["causes"]) == (0, [])
    assert "app" not in {part["label"] for dimension in analysis["dimensions"] for part in dimension["contributions"]}
    assert "shop" not in str(analysis).lower()


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"metric": "happiness"}, "happiness"),
        ({"metric": "takings", "dimension_name": "colour"}, "colour"),
        ({"metric": "takings", "target_date": "2025-03-03", "period": "last week"}, "not both"),
        ({"query_text": "why are takings lower in East than in West"}, "two periods"),
        ({"query_text": "why?"}, "Name the metric"),
        ({"query_text": "why did takings and number of sales fall yesterday"}, "one metric"),
    ],
)
async def test_what_cannot_be_analysed_gets_a_clear_error(admin, sales, fields, words):
    reply = await admin.attempt("analyze_anomaly", project_id=sales, **fields)

    assert reply.status_code in (400, 422)
    assert words in reply.json()["message"]


async def test_the_calendar_is_cited_and_marked(why, admin, sales):
    title = unique("Price cut")
    entry = await admin.call("add_calendar_entry", project_id=sales, title=title, kind="campaign", start="2025-03-03")

    assert title in (await why("2025-03-03"))["explanation"]
    assert title not in (await why("2025-03-11"))["explanation"]
    [result] = (await admin.chat(sales, "takings by day in March 2025"))["results"]
    assert result["chart"]["layer"][1]["data"]["values"] == [{"label": "2025-03-03", "titles": title}]

    await admin.call("delete_calendar_entry", project_id=sales, id=entry["id"])
    assert (await admin.call("list_calendar", project_id=sales))["entries"] == []


async def test_a_table_of_ones_own(admin):
    rows = [
        {
            "region": region,
            "tier": tier,
            "expected": 1000 + tier,
            "actual": (1000 + tier) * (0.5 if region is None else 1),
        }
        for region in ("a", "b", "c", "d", None)
        for tier in range(8)
    ]

    found = await admin.call("analyze_table", rows=rows + rows)

    assert [cause["where"] for cause in found["causes"]] == [{"region": None}]
    assert found["causes"][0]["actual"] == 8028


@pytest.mark.parametrize(
    "row", [{"a": 1, "actual": 1}, {"a": 1, "actual": "1", "expected": 1}, {"actual": 1, "expected": 2}]
)
async def test_a_table_that_lacks_something_is_refused(admin, row):
    assert (await admin.attempt("analyze_table", rows=[row])).json()["code"] == "invalid_input"


async def test_a_true_premise_stands_when_the_earlier_period_is_named_first(admin, sales):
    question = "why were takings higher on 2025-03-02 than on 2025-03-03"

    analysis = await admin.call("analyze_anomaly", project_id=sales, query_text=question)

    assert analysis["explanation"].startswith("Takings fell 30%")


async def test_a_short_month_is_not_a_fall(why):
    analysis = await why(None, period="February 2025")

    assert (analysis["verdict"], analysis["change_rate"]) == ("nothing_unusual", pytest.approx(28 / 31 - 1))


async def test_a_baseline_that_begins_before_the_data_is_incomplete(why):
    analysis = await why(None, period={"start": "2025-01-04", "end": "2025-01-10"})

    assert analysis["verdict"] == "incomplete_data"


async def test_a_sheet_of_monthly_totals(admin):
    chance, project = random.Random(3), unique("sheet")
    rows = [
        f"2024-{month:02}-01,{region},{channel},{chance.gauss(500 if (month, region) == (12, 'West') else 999, 20):.2f}"
        for month in range(1, 13)
        for region in ("East", "West", "North", "South")
        for channel in ("web", "app", "store")
    ]
    await admin.load(project, {"totals.csv": "\n".join(["month,region,channel,revenue", *rows])})

    analysis = await admin.call("analyze_anomaly", project_id=project, query_text="why did revenue drop?", now=NOW)

    assert [list(cause["where"].values()) for cause in analysis["causes"]] == [["West"]]
