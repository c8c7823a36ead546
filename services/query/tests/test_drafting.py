import pytest
import yaml

from leadline.query.draft.naming import Speller


@pytest.fixture(scope="module")
async def tables(admin, shop):
    return yaml.safe_load((await admin.call("get_semantic_model", project_id=shop))["yaml"])["tables"]


def test_a_partitioned_table_is_one_table(tables):
    assert [name for name in tables if name.startswith("orders")] == ["orders"]


def test_joins_are_inferred_only_where_the_data_agrees(tables):
    assert tables["orders"]["joins"]["customer"]["columns"] == {"customer_id": "id"}
    assert tables["order_items"]["joins"]["product"]["columns"] == {"product_id": "ProductID"}
    assert "order" not in tables["employees"]["joins"]


def test_ids_prices_rates_and_stocks_are_not_summed(tables):
    summed = {
        f"{table}.{name}"
        for table in ("products", "order_items", "stock_snapshots", "wallet_history", "employees", "invoices")
        for name, measure in tables[table]["measures"].items()
        if measure.get("aggregate", "sum") == "sum"
    }
    assert summed == {"order_items.quantity", "order_items.amount", "employees.salary", "invoices.linecost"}


def test_passwords_are_left_out(tables):
    assert "password_hash" not in tables["customers"]["dimensions"]


def test_it_says_what_one_row_is(tables):
    assert tables["orders"]["row"] == "one order"
    assert tables["invoices"]["row"] == "part of one invoice; several rows share one invoice no"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("billing_country", "billing country"),
        ("BillingCountry", "billing country"),
        ("billingcountry", "billing country"),
        ("CustomerID", "customer id"),
        ("order_qty", "order quantity"),
        ("valid", "valid"),
        ("composer", "composer"),
    ],
)
def test_names_are_split_as_people_say_them(name, words):
    assert " ".join(Speller([]).words(name)) == words


def test_a_prefix_that_all_columns_share_is_dropped_unless_it_is_a_word():
    speller = Speller([])
    assert speller.without_shared_prefix(["l_tax", "l_quantity", "l_price"]) == ["tax", "quantity", "price"]
    assert speller.without_shared_prefix(["zzcity", "zzcountry", "zzcode"]) == ["city", "country", "code"]
    assert speller.without_shared_prefix(["store_id", "store_name", "store_city"])[0] == "store_id"


async def test_tables_of_one_name_in_two_schemas_stay_apart(stack):
    project = await stack.project(
        """CREATE SCHEMA eu; CREATE SCHEMA us;
           CREATE TABLE eu.orders AS SELECT generate_series(1, 3) AS id;
           CREATE TABLE us.orders AS SELECT generate_series(1, 5) AS id"""
    )

    assert (await stack.admin.ask(project, "how many eu orders"))["rows"] == [[3]]
    tie = await stack.admin.attempt("query_data", project_id=project, query_text="how many orders")
    assert tie.json()["details"]["suggestions"] == ["number of eu orders", "number of us orders"]


async def test_a_broken_view_is_named_and_the_rest_is_drafted(stack):
    name = await stack.database(
        "CREATE TABLE things AS SELECT 0 AS id; CREATE VIEW broken AS SELECT 1 / id AS x FROM things"
    )

    described = await stack.admin.call("connect_source", project_id=name, dsn=stack.dsn(name))

    assert described["table_names"] == ["things"]
    assert described["notes"] == ["Left out public.broken: division by zero."]


async def test_a_large_table_is_sampled_and_its_rare_values_are_still_found(stack):
    project = await stack.project(
        """CREATE TABLE visits AS SELECT n AS id, md5((n % 50000)::text) AS site FROM generate_series(1, 450000) n;
           INSERT INTO visits VALUES (0, 'Ultima Thule'); ANALYZE"""
    )

    assert (await stack.admin.ask(project, "how many visits from ultima thule"))["rows"] == [[1]]
