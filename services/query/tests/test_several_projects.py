"""One question, put to several projects."""

import pytest

ORDERS = "CREATE TABLE orders (buyer text, channel text, placed_on date, amount numeric); INSERT INTO orders VALUES "
MODEL = """
tables:
  orders:
    time: placed_on
    dimensions: {buyer: {}, channel: {}, placed_on: {}}
    measures: {amount: {format: money, unit: USD}}
metrics:
  revenue: {formula: sum(orders.amount)}
  buyers: {formula: count_distinct(orders.buyer)}
  basket: {formula: revenue / count(orders)}
"""
EAST = ORDERS + "('ann', 'web', '2024-03-01', 0.1), ('bob', 'app', '2024-03-02', 10)"
WEST = ORDERS + "('ann', 'web', '2024-03-01', 0.2), ('ann', 'web', '2024-03-02', 20)"


@pytest.fixture(scope="module")
async def both(stack):
    return [await stack.project(script, model=MODEL) for script in (EAST, WEST)]


async def across(api, projects, **asked):
    return await api.call("query_data", project_id=projects[0], target_project_ids=projects, **asked)


async def test_sums_are_added_exactly(admin, both):
    result = await across(admin, [*both, both[0]], query_text="revenue")

    assert result["rows"] == [[both[0], 10.1], [both[1], 20.2]]
    assert result["totals"] == [[30.3]]
    assert result["summary"] == "Across 2 projects: Revenue: 30.30 USD."


async def test_distinct_counts_and_ratios_are_not_added(admin, both):
    query = {"metrics": ["revenue", "buyers", "basket", "avg(orders.amount)"], "dimensions": ["channel"]}
    result = await across(admin, both, query=query)
    alone = await across(admin, both, query_text="buyers")

    assert sorted(result["totals"]) == [["app", 10, None, None, None], ["web", 20.3, None, None, None]]
    assert (alone["rows"], alone["totals"]) == ([[both[0], 2], [both[1], 1]], [])
    assert result["notes"] == alone["notes"] == ["Distinct counts, averages and ratios are not added across projects."]


async def test_a_series_is_merged_by_time(admin, both):
    result = await across(admin, both, query_text="revenue by day")

    assert result["rows"][:2] == [["2024-03-01", both[0], 0.1], ["2024-03-01", both[1], 0.2]]
    assert result["totals"] == [["2024-03-01", 0.3], ["2024-03-02", 30]]


async def test_rankings_and_other_currencies_have_no_total(stack, both):
    euros = await stack.project(WEST, model=MODEL.replace("USD", "EUR"))

    assert (await across(stack.admin, both, query_text="top 1 channels by revenue"))["totals"] == []
    result = await across(stack.admin, [both[0], euros], query_text="revenue")
    assert (result["totals"], "highest" in result["summary"]) == ([], False)
    assert "USD" in result["notes"][0] and "EUR" in result["notes"][0]


async def test_a_failing_project_is_named_and_the_rest_answer(stack, both):
    broken = await stack.project(EAST, model=MODEL)
    await stack.sql(broken, "DROP TABLE orders")

    result = await across(stack.admin, [broken, *both], query_text="revenue")

    assert (result["rows"], result["totals"]) == ([[both[0], 10.1], [both[1], 20.2]], [])
    assert list(result["failed_projects"]) == [broken]
    assert result["notes"][0].startswith(f"{broken} could not answer")


async def test_someone_elses_project_does_not_answer(stack, both):
    result = await across(await stack.user(**{both[0]: "viewer"}), both, query_text="revenue")

    assert (result["rows"], list(result["failed_projects"])) == ([[both[0], 10.1]], [both[1]])


async def test_when_no_project_answers_the_error_is_the_reply(admin, both):
    reply = await admin.attempt("query_data", project_id=both[0], target_project_ids=both, query_text="blorp")

    assert reply.json()["code"] == "not_understood"


async def test_lists_are_joined_only_where_their_columns_are_the_same(stack, both):
    other = await stack.project(WEST.replace("buyer", "seller"), model=MODEL.replace("buyer", "seller"))

    listed = await across(stack.admin, [*both, other], query={"rows_of": "orders"})
    written = await across(stack.admin, both[::-1], sql="SELECT buyer, amount FROM orders WHERE channel = 'app'")

    assert (listed["row_count"], list(listed["failed_projects"])) == (4, [other])
    assert (written["rows"], written["failed_projects"]) == ([[both[0], "bob", 10]], {})
