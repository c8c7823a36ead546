"""Row filters and hidden columns, on every path to the data."""

import json

import pytest

from support.model import says, stalls

CHAIN = """
    CREATE TABLE shops (id int PRIMARY KEY, name text, region text, code text UNIQUE);
    INSERT INTO shops VALUES (1, 'Alder', 'North', 'code-one'), (2, 'Zebrawood', 'Southland', 'code-two');
    CREATE TABLE orders (
        id int PRIMARY KEY, shop_id int, channel text, placed_on date, amount numeric, cost numeric,
        email text, size text
    );
    INSERT INTO orders VALUES
        (1, 1, 'web', '2024-03-01', 10, 7701, 'ann@private.test', '1'),
        (2, 1, 'web', '2024-03-02', 20, 7702, 'ann@private.test', '2'),
        (3, 2, 'telegraph', '2021-01-01', 400, 7703, 'bob@private.test', 'oversized'),
        (4, 2, 'telegraph', '2024-03-09', 800, 7704, 'bob@private.test', '3'),
        (5, NULL, 'telegraph', '2024-03-02', 1600, 7705, NULL, '4');
    CREATE TABLE items (id int PRIMARY KEY, order_id int, quantity int);
    INSERT INTO items VALUES (1, 1, 1), (2, 1, 2), (3, 3, 40), (4, 5, 80);
    CREATE TABLE visits (shop_code text, guests int); INSERT INTO visits VALUES ('code-one', 5), ('code-two', 60);
    CREATE TABLE holidays (name text); INSERT INTO holidays VALUES ('New Year');
    ANALYZE;
"""
MODEL = """
examples: [revenue in Southland, revenue by channel]
tables:
  shops:
    key: [id]
    display: name
    row_filters: {region: regions}
    dimensions:
      name: {}
      region: {values: {Southland: [deep south]}}
      code: {hidden_from: [viewer, analyst]}
  orders:
    key: [id]
    time: placed_on
    joins: {shop: {table: shops, columns: {shop_id: id}}}
    dimensions:
      channel: {}
      placed_on: {}
      email: {hidden_from: [viewer, analyst]}
      domain: {sql: "split_part(email, '@', 2)"}
      size: {sql: "size::int"}
    measures:
      amount: {}
      cost: {hidden_from: [viewer]}
  items:
    key: [id]
    joins: {order: {table: orders, columns: {order_id: id}}}
    measures: {quantity: {}}
  visits:
    joins: {shop: {table: shops, columns: {shop_code: code}}}
    measures: {guests: {}}
  holidays:
    dimensions: {name: {}}
metrics:
  revenue: {formula: sum(orders.amount)}
  profit: {formula: revenue - sum(orders.cost)}
  profit_rate: {formula: profit / revenue}
segments:
  costly: {table: orders, filters: [{field: cost, op: gt, values: [7701]}]}
"""
OTHERS = ("Zebrawood", "Southland", "telegraph", "oversized", "2021-01-01")
HIDDEN = ("private.test", "code-one", "code-two", "email", "cost", "profit")


def leaks(reply, allowed=()):
    text = json.dumps(reply)
    return [word for word in (*OTHERS, *HIDDEN) if word in text and word not in allowed]


@pytest.fixture(scope="module")
async def chain(stack):
    return await stack.project(CHAIN, model=MODEL)


@pytest.fixture(scope="module")
async def north(stack, chain):
    return await stack.user({"regions": "North"}, **{chain: "viewer"})


@pytest.mark.parametrize(
    ("asked", "rows"),
    [
        ({"query": {"metrics": ["count(shops)", "revenue", "sum(items.quantity)"]}}, [[1, 30, 3]]),
        ({"query": {"metrics": ["sum(visits.guests)", "count(holidays)"]}}, [[5, 1]]),
        ({"query": {"metrics": ["share(revenue)"], "dimensions": ["shops.region"]}}, [["North", 1]]),
        ({"query": {"metrics": ["cumulative(revenue)"], "grain": "year"}}, [["2024-01-01", 30]]),
        ({"query": {"dimensions": ["orders.channel"]}}, [["web"]]),
        ({"query": {"metrics": ["count(shops)"], "related": [{"rows": "orders.shop"}]}}, [[1]]),
        ({"query_text": "revenue by shop"}, [["Alder", 30]]),
        ({"query_text": "revenue in 2023"}, [[None]]),
        ({"sql": "SELECT sum(quantity) FROM items"}, [[3]]),
        ({"sql": "WITH o AS (SELECT * FROM public.orders) SELECT sum(amount) FROM o WHERE true OR id > 0"}, [[30]]),
        ({"sql": "SELECT (SELECT count(*) FROM orders), count(*) FROM shops UNION ALL SELECT 0, 0"}, [[2, 1], [0, 0]]),
        ({"sql": "SELECT count(*) FROM orders WHERE 1 / (amount - 400) < 0 AND size > 0"}, [[2]]),
        ({"sql": "SELECT * FROM visits"}, [[5]]),
        ({"sql": "SELECT s::text FROM shops s"}, [["(1,Alder,North)"]]),
    ],
)
async def test_a_user_gets_only_their_own_rows(north, chain, asked, rows):
    result = await north.call("query_data", project_id=chain, **asked)

    assert result["rows"] == rows
    assert "This covers only the rows that you may see." in result["notes"]
    assert leaks(result) == []


@pytest.mark.parametrize(
    "asked", [{"query": {"rows_of": "orders"}}, {"query_text": "list orders"}, {"sql": "SELECT * FROM orders"}]
)
async def test_a_list_has_only_visible_rows_and_columns(north, chain, asked):
    result = await north.call("query_data", project_id=chain, **asked)

    assert (result["total_rows"], leaks(result)) == (2, [])


@pytest.mark.parametrize(
    ("attributes", "revenue"),
    [({}, None), ({"regions": []}, None), ({"regions": "it's"}, None), ({"regions": ["North", "Southland"]}, 1230)],
)
async def test_the_attribute_decides_the_rows(stack, chain, attributes, revenue):
    user = await stack.user(attributes, **{chain: "analyst"})

    assert (await user.ask(chain, "revenue"))["rows"] == [[revenue]]
    sql = "SELECT sum(amount) FROM orders"
    assert (await user.call("query_data", project_id=chain, sql=sql))["rows"] == [[revenue]]


@pytest.mark.parametrize(
    "asked",
    [
        {"query": {"metrics": ["sum(orders.cost)"]}},
        {"query": {"metrics": ["profit_rate"]}},
        {"query": {"metrics": ["revenue"], "dimensions": ["orders.domain"]}},
        {"query": {"metrics": ["revenue"], "filters": [{"field": "orders.email", "op": "not_null"}]}},
        {"query": {"metrics": ["revenue"], "filters": [{"field": "costly", "op": "in_segment"}]}},
        {"query": {"rows_of": "orders", "order": [{"by": "orders.cost"}]}},
        {"query_text": "profit by shop"},
        {"query_text": "by shop", "previous": {"metrics": ["profit"]}},
        {"sql": "SELECT id FROM orders WHERE cost > 0"},
        {"sql": "SELECT id FROM orders ORDER BY cost"},
        {"sql": "SELECT shop_code FROM visits"},
    ],
)
async def test_what_is_hidden_does_not_exist(north, chain, asked):
    reply = await north.attempt("query_data", project_id=chain, **asked)

    assert reply.status_code == 422, reply.text
    assert leaks(reply.json(), allowed=json.dumps(asked)) == []


@pytest.mark.parametrize(
    "asked",
    [
        {"query_text": "revenue for Zebrawod"},
        {"query_text": "revenue from telegrap"},
        {"query_text": "revenue in deep south"},
        {"query_text": "revenue for zebrawood"},
        {"query_text": "profi by emai"},
        {"query": {"metrics": ["profi"]}},
        {"query": {"metrics": ["revenue"], "dimensions": ["orders.emai"]}},
        {"query": {"metrics": ["revenue"], "filters": [{"field": "shops.name", "values": ["zebrawood"]}]}},
        {"query": {"metrics": ["revenue"], "filters": [{"field": "orders.size", "op": "gt", "values": [0]}]}},
        {"sql": "SELECT emai FROM orders ORDER BY cos"},
    ],
)
async def test_suggestions_corrections_and_errors_give_nothing_away(north, chain, asked):
    reply = await north.attempt("query_data", project_id=chain, **asked)

    assert reply.status_code != 500
    assert leaks(reply.json()) == []


async def test_the_description_has_only_the_users_values(admin, north, chain):
    description = await north.call("describe_data", project_id=chain)

    assert leaks(description) == []
    assert '"web"' in json.dumps(description)
    assert {"telegraph", "profit"} <= set(leaks(await admin.call("describe_data", project_id=chain)))


async def test_the_datacenter_catalogues_have_only_the_users_values(north, chain):
    for operation in ("datacenter_metrics", "datacenter_tables"):
        assert leaks(await north.call(operation, game_id=chain)) == []


async def test_a_restricted_analyst_cannot_read_the_whole_model(stack, chain):
    analyst = await stack.user({"regions": "North"}, **{chain: "analyst"})

    assert (await analyst.attempt("get_semantic_model", project_id=chain)).status_code == 403
    assert (await analyst.ask(chain, "profit"))["rows"] == [[30 - 7701 - 7702]]


async def test_a_cached_result_is_not_shared_between_policies(stack, chain):
    user = await stack.user({"regions": "North"}, **{chain: "viewer"})

    assert (await stack.admin.ask(chain, "revenue"))["rows"] == [[2830]]
    assert (await user.ask(chain, "revenue"))["rows"] == [[30]]
    await stack.admin.call("update_user", user_id=user.user_id, attributes={"regions": "Southland"})
    assert (await user.ask(chain, "revenue"))["rows"] == [[1200]]


async def test_the_prompt_and_its_examples_have_only_what_the_user_may_see(admin, north, chain, model):
    query = {"metrics": ["profit"], "filters": [{"field": "shops.name", "values": ["Zebrawood"]}]}
    await admin.call("confirm_answer", project_id=chain, question="how are orders doing at Zebrawood", query=query)
    model.will(stalls(), *[says('{"sql": "SELECT sum(amount) FROM orders"}')] * 2)

    result = await north.ask(chain, "how are orders doing, frankly")

    assert result["rows"] == [[30]]
    assert "orders.channel" in json.dumps(model.requests)
    assert leaks(model.requests) == []


async def test_a_duplicate_behind_a_row_filter_stops_sql_too(stack):
    project = await stack.project(CHAIN + "ALTER TABLE shops DROP CONSTRAINT shops_pkey;", model=MODEL)
    user = await stack.user({"regions": "North"}, **{project: "viewer"})
    await stack.sql(project, "INSERT INTO shops VALUES (1, 'Again', 'North')")

    reply = await user.attempt("query_data", project_id=project, sql="SELECT sum(amount) FROM orders")

    assert "would inflate" in reply.json()["message"]
