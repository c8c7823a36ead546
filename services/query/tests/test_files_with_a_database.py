"""Uploaded ad spend against connected revenue: aggregated apart, and combined on what they share."""

import pytest

from leadline.query.sources import federated

ORDERS = """
    CREATE TYPE channel AS ENUM ('search', 'social', 'mail');
    CREATE TABLE orders (id int PRIMARY KEY, ordered_at timestamptz, channel channel, amount numeric);
    INSERT INTO orders VALUES
        (1, '2024-03-01 10:00Z', 'search', 100.10), (2, '2024-03-01 11:00Z', 'search', 200),
        (3, '2024-04-02 10:00Z', 'social', 12345678901234567.89), (4, '2024-04-02 10:00Z', NULL, 7),
        (5, '2024-04-03 10:00Z', 'mail', 1);
"""
SPEND = "day,channel,ad cost\n2024-03-01,search,10\n2024-03-02,search,40\n2024-04-02,social,5\n2024-04-02,radio,3\n"


@pytest.fixture(scope="module")
async def project(stack):
    name = await stack.project(ORDERS)
    await stack.admin.load(name, {"ads.csv": SPEND})
    return name


async def test_both_are_grouped_by_a_shared_dimension_with_nothing_lost_or_repeated(admin, project):
    result = await admin.ask(project, "revenue and ad cost by channel")

    assert result["rows"] == [
        ["social", "12345678901234567.89", 5],
        ["search", 300.1, 50],
        [None, 7, 0],
        ["mail", 1, 0],
        ["radio", 0, 3],
    ]


async def test_a_metric_may_span_both_and_be_filtered_compared_and_shared(admin, project):
    await admin.call("define_metric", project_id=project, name="ROAS", definition="revenue divided by ad cost")
    query = {
        "metrics": ["share(revenue)", "share(sum(ads.ad_cost))"],
        "dimensions": ["channel"],
        "period": "March 2024",
    }

    monthly = await admin.ask(project, "ROAS by month for search")
    shares = await admin.call("query_data", project_id=project, query=query)

    assert monthly["rows"] == [["2024-03-01", 6.002], ["2024-04-01", None]]
    assert shares["rows"] == [["search", 1, 1]]


async def test_written_sql_reads_both(admin, project):
    sql = """WITH r AS (SELECT CAST(channel AS text) c, sum(amount) v FROM orders GROUP BY 1)
             SELECT c, v, sum("ad cost") FROM r JOIN ads ON ads.channel = c WHERE v < 1000 GROUP BY 1, 2"""

    assert await admin.rows(project, sql) == [["search", 300.1, 50]]


async def test_too_many_groups_to_carry_are_refused_and_not_cut(admin, project, monkeypatch):
    monkeypatch.setattr(federated, "MAX_CARRIED_ROWS", 2)

    reply = await admin.attempt("query_data", project_id=project, query_text="ad cost and revenue by channel")

    assert "more than 2 rows" in reply.json()["message"]


async def test_row_filters_hold_on_both_sides(stack):
    admin, project = stack.admin, await stack.project(ORDERS)
    await admin.load(project, {"ads.csv": SPEND})
    text = (await admin.call("get_semantic_model", project_id=project))["yaml"]
    text = text.replace("    dimensions:\n", "    row_filters: {channel: channels}\n    dimensions:\n")
    await admin.call("apply_semantic_model", project_id=project, yaml=text)
    viewer = await stack.user({"channels": ["search"]}, **{project: "viewer"})

    assert (await viewer.ask(project, "revenue and ad cost"))["rows"] == [[300.1, 50]]


async def test_a_join_between_them_is_refused_with_the_way_out(admin, project):
    text = (await admin.call("get_semantic_model", project_id=project))["yaml"]
    text = text.replace("  ads:\n", "  ads:\n    joins: {o: {table: orders, columns: {channel: channel}}}\n")

    reply = await admin.attempt("check_semantic_model", project_id=project, yaml=text)

    assert "dimensions of the same name" in reply.json()["message"]


async def test_a_file_named_like_a_table_stays_apart_in_either_order(stack):
    admin, database = stack.admin, await stack.database(ORDERS)
    await admin.load(database, {"orders.csv": "id,amount\n1,5\n"})
    await admin.call("connect_source", project_id=database, dsn=stack.dsn(database))
    later = await stack.project(ORDERS)
    await admin.load(later, {"orders.csv": "id,amount\n1,5\n"})

    assert len((await admin.call("describe_data", project_id=database))["tables"]) == 2
    assert (await admin.ask(later, "number of orders"))["rows"] == [[5]]
    assert (await admin.ask(later, "number of uploaded orders"))["rows"] == [[1]]


async def test_files_load_and_answer_while_the_database_is_down(stack):
    project = await stack.project(ORDERS)
    await stack.sql("postgres", f'DROP DATABASE "{project}" WITH (FORCE)')

    await stack.admin.load(project, {"ads.csv": SPEND})

    assert (await stack.admin.ask(project, "total ad cost"))["rows"] == [[58]]
    assert (await stack.admin.call("get_semantic_model", project_id=project))["broken"] == []
