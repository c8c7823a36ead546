import json
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from leadline.contracts.errors import InvalidModel
from leadline.contracts.interchange import ModelFile
from leadline.query.interchange.importing import convert
from leadline.query.semantic.document import read_document, write_document
from leadline.query.semantic.schema import ModelSpec
from support.stack import same_rows, unique

CASES = Path(__file__).parent / "cases" / "interchange"
DBT, OSSIE, BAKERY = ((CASES / name).read_text("utf-8") for name in ("dbt.yml", "ossie.yaml", "bakery.sql"))
ROWS = """mart.sales s LEFT JOIN mart.buyers b ON b.id = buyer_id LEFT JOIN mart.towns t ON t.id = town_id
    LEFT JOIN mart.returns r ON sale_id = s.id"""


def only(condition, value="amount"):
    return f"coalesce(sum({value}) FILTER (WHERE {condition}), 0)"


DBT_METRICS = {
    "takings": only("state <> 'void'"),
    "returned": only("sale_id IS NOT NULL"),
    "northern": only("coast = 'north' AND buyer_id > 4 AND (is_gift OR state = 'paid')"),
    "unranked": only("b.id IS NOT NULL AND tier IS NULL"),
    "late": only("sold_at >= '2024-02-01' AND sold_at < '2024-03-11'"),
    "gold_share": only("tier = 'gold' AND state = 'paid'") + " / " + only("state = 'paid'"),
    "sale_count": "count(*)",
    "states_known": "count(state)",
    "buyer_count": "count(DISTINCT buyer_id)",
    "moments": "count(DISTINCT sold_at)",
    "gifts": "count(*) FILTER (WHERE is_gift)",
    "smallest": "min(amount)",
    "largest": "max(amount * loaves)",
    "mean_loaves": "avg(loaves)",
    "middle": "percentile_cont(0.5) WITHIN GROUP (ORDER BY amount)",
    "high": "percentile_cont(0.9) WITHIN GROUP (ORDER BY amount)",
}
OSSIE_METRICS = {
    "gross": "sum(amount)",
    "per_sale": "sum(amount) / count(*)",
    "worth_by_tier": "sum(amount * loaves)",
    "mean_wait": "avg(sent_on - sold_at::date)",
    "gold_paid": only("tier = 'gold' AND state = 'paid'"),
    "void_rate": "avg((state IS NOT DISTINCT FROM 'void')::int)",
    "paid_mean": "avg(CASE WHEN state = 'paid' THEN amount ELSE 0 END)",
    "tiers_paying": "count(DISTINCT tier) FILTER (WHERE state = 'paid')",
    "after_noon": "count(*) FILTER (WHERE sold_at > '2024-02-01 12:00')",
    "low": "percentile_cont(0.1) WITHIN GROUP (ORDER BY amount)",
}
GUARDED = """
time_zone: Asia/Tokyo
tables:
  people:
    schema: mart
    table: buyers
    key: [id]
    row_filters: {tier: tiers}
    dimensions: {tier: {}, name: {hidden_from: [viewer]}}
  sales:
    schema: mart
    key: [id]
    time: sold_at
    filters: [{field: state, op: not_in, values: [void]}]
    joins: {buyer: {table: people, columns: {buyer_id: id}}}
    dimensions:
      state: {}
      sold_at: {stored_in: UTC}
      size: {column: amount, buckets: [10, 30]}
    measures: {amount: {}}
  towns: {schema: mart, key: [id], dimensions: {coast: {}}}
metrics:
  big_gold: {formula: sum(sales.amount), filters: [{field: tier, values: [gold]}, {field: size, values: [30+]}]}
  one_day: {formula: count(sales), filters: [{field: sold_at, op: lte, values: [2024-01-20]}]}
  not_plain: {formula: count(sales.buyer), filters: [{field: tier, op: not_in, values: [plain]}]}
  tiers: {formula: count_distinct(sales.buyer.tier), filters: [{field: amount, op: gt, values: [48]}]}
  mixed: {formula: (big_gold - median(sales.amount)) / (one_day + 1)}
  so_far: {formula: cumulative(sum(sales.amount))}
"""


def files(text):
    return [{"name": "m", "text": text}]


def converted(text, before=None):
    return convert([ModelFile(name="m", text=text)], before or ModelSpec(), False, [])


def left_out(omitted):
    return {dict(item)["place"].rpartition(".")[2] for item in omitted}


async def rows(api, project, metrics, **query):
    return (await api.call("query_data", project_id=project, query={"metrics": list(metrics), **query}))["rows"]


@pytest.fixture(scope="module")
async def bakery(stack):
    return await stack.database(BAKERY)


@pytest.fixture(scope="module")
def imported(stack, bakery):
    async def imported(text):
        project = unique("imported")
        reply = await stack.admin.call("import_semantic_model", project_id=project, files=files(text))
        await stack.admin.call("connect_source", project_id=project, dsn=stack.dsn(bakery))
        assert (await stack.admin.call("get_semantic_model", project_id=project))["broken"] == []
        return project, reply

    return imported


@pytest.fixture
async def guarded(stack, bakery):
    project = unique("guarded")
    await stack.admin.call("connect_source", project_id=project, dsn=stack.dsn(bakery), model=GUARDED)
    return project


@pytest.mark.parametrize(("text", "metrics"), [(DBT, DBT_METRICS), (OSSIE, OSSIE_METRICS)], ids=["dbt", "ossie"])
async def test_imported_metrics_equal_plain_sql(stack, admin, bakery, imported, text, metrics):
    project, _ = await imported(text)
    values = ", ".join(metrics.values())

    for query, key in (
        ({"dimensions": ["buyers.rank"]}, "CASE WHEN b.id > 0 THEN coalesce(tier, 'none') END"),
        ({"grain": "month"}, "date_trunc('month', sold_at)::date"),
    ):
        expected = await stack.sql(bakery, f"SELECT {key}, {values} FROM {ROWS} GROUP BY 1")
        assert same_rows(await rows(admin, project, metrics, **query), expected)


async def test_dbt_metrics_keep_their_own_times_and_windows(stack, admin, bakery, imported):
    project, _ = await imported(DBT)
    expected = await stack.sql(
        bakery,
        """SELECT (SELECT sum(loaves) FROM mart.sales WHERE sent_on BETWEEN '2024-02-01' AND '2024-02-29'),
                  (SELECT sum(amount) FROM mart.sales WHERE sold_at < '2024-03-01'),
                  (SELECT count(DISTINCT buyer_id) FROM mart.sales
                   WHERE sold_at::date BETWEEN '2024-02-23' AND '2024-02-29'),
                  (SELECT sum(kilos) FROM mart.flour WHERE counted_at::date = '2024-02-25')""",
    )

    metrics = ["loaves_sent", "so_far", "weekly_buyers_at_period_end", "stock"]
    found = await rows(admin, project, metrics, period="February 2024", grain="month")

    assert same_rows([row[1:] for row in found], expected)


def test_what_has_no_exact_equal_is_listed_with_all_that_is_built_on_it():
    dbt, ossie = converted(DBT), converted(OSSIE)
    lost = {"to_date", "growth", "twice_growth", "filled", "of_regulars", "came_back", "stepped", "opening"}
    lost.add("weekly_buyers")
    metrics = {"mixed", "repeated", "once_each", "windowed", "rounded", "whose_rows", "of_cubed", "on_mixed", "loop"}

    assert left_out(dbt.omitted) == lost | {"monthly"}
    assert left_out(ossie.omitted) == metrics | {"narrowed", "cubed", "noise", "recent", "lost", "OTHER"}
    assert lost.isdisjoint(dbt.spec.metrics)
    assert ossie.spec.metrics.keys() - {"void_rate_part_1"} == {*OSSIE_METRICS, "per_buyer"}


async def test_each_aggregate_of_a_ratio_is_over_its_own_dataset(stack, admin, bakery, imported):
    project, reply = await imported(OSSIE)
    expected = await stack.sql(bakery, "SELECT sum(amount) / 20 FROM mart.sales")

    by_month = await admin.attempt("query_data", project_id=project, query={"metrics": ["per_buyer"], "grain": "month"})

    assert same_rows(await rows(admin, project, ["per_buyer"]), expected)
    assert by_month.status_code == 422
    assert "per_buyer aggregates all the rows" in reply["notes"][0]


async def test_a_ratio_of_joined_datasets_has_one_time(stack, admin):
    project = await stack.project(
        """CREATE TABLE users AS SELECT n AS id, make_date(2024, n, 1) AS created_at FROM generate_series(1, 2) n;
           CREATE TABLE orders AS SELECT 1 AS user_id, date '2024-02-05' AS order_date, 8 AS amount"""
    )
    text = """
        name: m
        datasets: [{name: orders, source: orders}, {name: users, source: users}]
        relationships: [{name: j, from: orders, to: users, from_columns: [user_id], to_columns: [id]}]
        metrics: [{name: worth, expression: SUM(orders.amount) / COUNT(users.id)}]"""

    await admin.call("import_semantic_model", project_id=project, files=files(text))

    assert await rows(admin, project, ["worth"], grain="month") == [["2024-01-01", 8], ["2024-02-01", 0]]


async def test_a_distinct_count_is_of_moments_even_where_only_the_data_says_that_they_are_times(stack, admin):
    project = await stack.project(
        "CREATE TABLE t AS SELECT timestamp '2024-01-01' + n * interval '1 h' AS x FROM generate_series(1, 3) n"
    )
    expression = {"dialects": [{"dialect": "ANSI_SQL", "expression": "COUNT(DISTINCT t.x)"}]}
    model = {
        "name": "m",
        "datasets": [{"name": "t", "source": "t"}],
        "metrics": [{"name": "n", "expression": expression}],
    }

    await admin.call("import_semantic_model", project_id=project, files=files(json.dumps({"semantic_model": [model]})))

    assert await rows(admin, project, ["n"]) == [[3]]


async def test_the_data_settles_what_ossie_leaves_unsaid(admin, imported):
    project, _ = await imported(OSSIE)

    bread = (await admin.ask(project, "bread by state in February 2024"))["query"]
    worth = (await admin.ask(project, "worth by tier"))["query"]

    assert (bread["metrics"], bread["dimensions"]) == (["sum(sales.loaves)"], ["sales.state"])
    assert (worth["metrics"], worth["dimensions"]) == (["worth_by_tier"], ["buyers.tier"])


def test_dbts_three_forms_give_one_model():
    where = "{{ Dimension('sale__state') }} = 'paid'"
    time = {"name": "sold_at", "type": "time"}
    model = {
        "name": "sales",
        "defaults": {"agg_time_dimension": "sold_at"},
        "entities": [{"name": "sale", "type": "primary", "expr": "id"}],
        "dimensions": [time | {"type_params": {"time_granularity": "day"}}, {"name": "state", "type": "categorical"}],
        "measures": [{"name": "paid", "agg": "sum", "expr": "amount"}],
    }
    paid = {"name": "paid", "type": "simple", "type_params": {"measure": {"name": "paid", "filter": None}}}
    week = {"name": "week", "type": "cumulative"}
    window = {"metric": {"name": "paid"}, "window": {"count": 7, "granularity": "day"}, "period_agg": "last"}
    rolling = week | {"type_params": {"window": None, "cumulative_type_params": window}}
    top_level = {
        "models": [{"name": "stg", "config": {"alias": "Sold"}}],
        "semantic_models": [model | {"model": "ref('pkg', 'stg')"}],
        "metrics": [paid | {"filter": where}, rolling],
    }
    manifest = {
        "semantic_models": [model | {"node_relation": {"alias": "Sold", "schema_name": "mart"}, "metadata": {"a": 1}}],
        "metrics": [paid | {"filter": {"where_filters": [{"where_sql_template": where}]}}, rolling],
        "project_configuration": {},
    }
    within = {
        "name": "sales",
        "config": {"alias": "Sold"},
        "semantic_model": {"enabled": True},
        "agg_time_dimension": "sold_at",
        "columns": [
            {"name": "id", "entity": {"type": "primary", "name": "sale"}},
            {"name": "sold_at", "granularity": "day", "dimension": {"type": "time"}},
            {"name": "state", "dimension": "categorical"},
        ],
        "metrics": [{"name": "paid", "type": "simple", "agg": "sum", "expr": "amount", "filter": where}],
    }
    newer = {"models": [within], "metrics": [week | {"input_metric": "paid", "window": "7 days", "period_agg": "last"}]}

    first, second, third = map(converted, (yaml.dump(top_level), json.dumps(manifest), yaml.dump(newer)))

    assert second.spec.tables["sales"].location("sales") == ("mart", "Sold")
    second.spec.tables["sales"].schema_name = "*"
    assert first.spec == second.spec == third.spec
    assert first.spec.metrics["week"].formula == "rolling(paid, 7)"
    assert first.omitted == second.omitted == third.omitted == []


async def test_binding_finds_other_spellings_and_names_what_does_not_fit(stack, admin):
    project = unique("spelled")
    await admin.call("import_semantic_model", project_id=project, files=files(DBT))
    database = await stack.database(
        """CREATE TABLE "Sales" AS SELECT 1 AS "ID", 20240131 AS "Sold_At", 5 AS "AMOUNT", 1 AS "Buyer_ID";
           CREATE TABLE buyers (id int); CREATE SCHEMA old; CREATE TABLE old.buyers (id int)"""
    )

    notes = (await admin.call("connect_source", project_id=project, dsn=stack.dsn(database)))["notes"]

    saved = await admin.call("get_semantic_model", project_id=project)
    assert await rows(admin, project, ["gross"], grain="month") == [["2024-01-01", 5]]
    assert [table.get("table") for table in yaml.safe_load(saved["yaml"])["tables"].values()].count("Sales") == 1
    assert any("buyers could be old.buyers or public.buyers" in note for note in notes)
    assert {"tables.sales.dimensions.state", "metrics.takings"} <= {item.partition(":")[0] for item in saved["broken"]}


async def test_an_import_keeps_access_rules_and_other_tables(stack, admin, bakery, guarded):
    twin = "      - {name: clients, source: buyers, fields: [{name: who, expression: upper(name)}]}\n    relationships:"
    text = OSSIE.replace("    relationships:", twin).replace("tier, expression: tier", "tier, expression: \"'gold'\"")
    viewer = await stack.user({"tiers": "plain"}, **{guarded: "viewer"})

    first = await admin.call("import_semantic_model", project_id=guarded, files=files(text))

    expected = await stack.sql(
        bakery, f"SELECT sum(amount), 7 FROM {ROWS} WHERE tier = 'plain' AND state IS DISTINCT FROM 'void'"
    )
    assert same_rows(await rows(viewer, guarded, ["gross", "count(clients)"]), expected)
    for hidden in ("people.name", "clients.who"):
        assert (await viewer.attempt("query_data", project_id=guarded, query={"dimensions": [hidden]})).is_error
    assert first["broken"] == []
    assert not [change for change in first["changes"] if change["action"] == "removed"]
    assert (await viewer.attempt("import_semantic_model", project_id=guarded, files=files(text))).status_code == 403
    assert (await viewer.attempt("export_semantic_model", project_id=guarded)).status_code == 403


async def test_a_join_that_would_get_round_a_row_filter_is_refused(admin, guarded):
    returns = "  returns: {schema: mart, joins: {sale: {table: sales, columns: {sale_id: id}}}}\nmetrics:"
    await admin.call("apply_semantic_model", project_id=guarded, yaml=GUARDED.replace("metrics:", returns))
    shortcut = """
        name: m
        datasets: [{name: r, source: returns}, {name: b, source: buyers}]
        relationships: [{name: j, from: r, to: b, from_columns: [sale_id], to_columns: [id]}]"""

    reply = await admin.attempt("import_semantic_model", project_id=guarded, files=files(shortcut))

    assert "would change which rows of returns" in reply.json()["message"]


@pytest.mark.parametrize("text", [DBT, OSSIE], ids=["dbt", "ossie"])
async def test_importing_again_changes_nothing(admin, imported, text):
    project, _ = await imported(text)

    again = await admin.call("import_semantic_model", project_id=project, files=files(text))

    assert again["diff"] == ""


async def test_a_preview_makes_no_project(admin):
    project = unique("preview")

    reply = await admin.call("import_semantic_model", project_id=project, files=files(DBT), preview=True)

    assert (reply["saved"], reply["format"], reply["tables"]) == (False, "dbt", 5)
    assert (await admin.attempt("get_semantic_model", project_id=project)).status_code == 404


async def test_an_export_comes_back_whole(admin, guarded, imported):
    exported = await admin.call("export_semantic_model", project_id=guarded)

    project, _ = await imported(exported["yaml"])

    saved = await admin.call("get_semantic_model", project_id=project)
    assert read_document(saved["yaml"]).spec == read_document(GUARDED).spec
    places = {item["place"] for item in exported["omitted"]}
    assert {"tables.people.row_filters.tier", "tables.people.dimensions.name.hidden_from", "metrics.so_far"} <= places


async def test_an_exports_sql_alone_gives_the_same_numbers(admin, guarded, imported):
    exported = await admin.call("export_semantic_model", project_id=guarded)
    metrics = ["big_gold", "one_day", "not_plain", "tiers", "mixed"]

    project, reply = await imported(exported["yaml"].replace("- name: towns", "- name: villages"))

    assert {"tier", "hidden_from", "so_far"} <= left_out(reply["omitted"])
    for query in ({}, {"dimensions": ["sales.size"]}, {"grain": "month"}):
        assert same_rows(await rows(admin, project, metrics, **query), await rows(admin, guarded, metrics, **query))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2", "hold no semantic model"),
        ("semantic_models: [a", "m, line 2"),
        ('{"semantic_models": [', "not valid JSON"),
        ("semantic_models: " + "[" * 5000, "nest"),
        ("semantic_models: &a [*a]", "refers to itself"),
        ("semantic_models: [{name: a}]", "m: semantic_models.a: its model is not a ref"),
    ],
    ids=range(6),
)
def test_what_is_no_model_is_refused(text, message):
    with pytest.raises(InvalidModel, match=message):
        converted(text)


@settings(max_examples=120)
@given(st.data())
def test_a_damaged_document_gives_a_valid_model_or_a_clear_error(data):
    document = node = json.loads(data.draw(st.sampled_from(DOCUMENTS)))
    while isinstance(node, dict | list) and node and (node is document or data.draw(st.integers(0, 6))):
        parent, key = node, data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        node = node[key]
    parent[key] = data.draw(st.sampled_from([None, "", "x y", "SUM(", "{{ 1 }}", "class", 7, [], [[]], {}, {"a": []}]))

    try:
        spec = converted(json.dumps(document)).spec
    except InvalidModel as error:
        assert "semantic model" in error.message or error.details["problems"]
    else:
        assert read_document(write_document(spec)).spec == spec


DOCUMENTS = [json.dumps(yaml.safe_load(text)) for text in (DBT, OSSIE)]
