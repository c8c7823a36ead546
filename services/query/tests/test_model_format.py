"""The manual's example model works, and a mistake in any part of it is reported with its file and line."""

import re
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[3] / "docs" / "semantic-model.md").read_text("utf-8")
EXAMPLE = re.search(r"```yaml\n(.+?)```", MANUAL, re.DOTALL)[1]
TABLES = """
    CREATE TABLE customers (id int PRIMARY KEY, name text, email text, country text, signed_up_at timestamp);
    INSERT INTO customers VALUES (1, 'Ash', NULL, 'DE', '2024-03-01 10:00');
    CREATE TABLE orders (id int PRIMARY KEY, customer_id int, ordered_at timestamptz, status text, amount numeric);
    INSERT INTO orders VALUES (1, 1, '2024-03-05 10:00Z', 'paid', 120), (2, 1, '2024-05-01 10:00Z', 'failed', 5);
"""


@pytest.fixture(scope="module")
async def project(stack):
    return await stack.project(TABLES, model=EXAMPLE)


async def test_the_example_answers_as_the_manual_says(admin, project):
    metrics = ["retention(1)", "ltv(7)", "first_purchase(2)", "per(revenue, orders.customer)"]
    query = {"metrics": metrics, "filters": [{"field": "big_spenders", "op": "in_segment"}]}

    assert (await admin.call("query_data", project_id=project, query=query))["rows"] == [[1, 120, 1, 120]]


@pytest.mark.parametrize(
    ("right", "wrong", "reported_at"),
    [
        ("stored_in: UTC", "stored_in: Mars", "Mars"),
        ("buckets: [10, 50]", "buckets: [50, 10]", "buckets"),
        ("name: {}", "name: {buckets: [1]}", "name: {buckets"),
        ("name: {}", "name: {name_of: uid}", "name_of"),
        ("hidden_from: [viewer]", "hidden_from: [guest]", "guest"),
        ("{country: countries}", "{land: countries}", "row_filters"),
        ("display: name", "filters: [{field: nope, values: [1]}]", "nope"),
        ("display: name", "details: {columns: [nope]}", "nope"),
        ("unit: EUR", "currency: nope", "nope"),
        ("time_zone: Europe/Berlin", "region: nope", "nope"),
        ("time_zone: Europe/Berlin", "currency: {report_in: USD, rates: {EUR: 0}}", "rates"),
        ("rows: orders.customer, unit", "rows: orders, unit", "  retention:"),
        ("value: revenue", "value: avg(orders.amount)", "  ltv:"),
        ("within_hours: 168", "within_hours: 0", "within_hours"),
        ("rows: customers}", "rows: orders}", "first_purchase"),
        ("field: revenue", "field: nope", "big_spenders"),
    ],
)
async def test_a_mistake_is_reported_with_its_file_and_line(admin, project, right, wrong, reported_at):
    text = EXAMPLE.replace(right, wrong)
    line = text[: text.index(reported_at)].count("\n") + 1

    reply = await admin.attempt("apply_semantic_model", project_id=project, yaml=text, file_name="shop.yaml", version=1)

    assert f"shop.yaml, line {line} " in reply.json()["message"]
