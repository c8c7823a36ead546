"""Ways in which a number can look right and be wrong."""

from support.stack import same_rows

ONE_ORDER = """
    CREATE TABLE customers (id int, name text); INSERT INTO customers VALUES (1, 'Same'), (2, 'Same');
    CREATE TABLE orders (id int PRIMARY KEY, customer_id int, channel text, placed_on date, amount numeric);
    INSERT INTO orders VALUES (1, 1, 'web', '2024-03-01', 10), (2, 2, NULL, '2024-03-04', 5);
    CREATE TABLE items (order_id int REFERENCES orders, quantity int); INSERT INTO items VALUES (1, 1), (1, 2);
    CREATE TABLE refunds (order_id int REFERENCES orders, amount numeric); INSERT INTO refunds VALUES (1, 1), (1, 2);
"""


async def typed(stack, project, **query):
    return await stack.admin.call("query_data", project_id=project, query=query)


async def test_no_join_inflates_a_number(stack):
    project = await stack.project(ONE_ORDER)

    metrics = ["sum(orders.amount)", "sum(items.quantity)", "sum(refunds.amount)"]
    result = await typed(stack, project, metrics=metrics, dimensions=["orders.channel"])

    assert result["rows"] == [["web", 10, 3, 3], [None, 5, 0, 0]]


async def test_a_duplicate_that_arrives_in_an_undeclared_key_stops_the_join(stack):
    project = await stack.project(ONE_ORDER)
    await stack.sql(project, "INSERT INTO customers VALUES (1, 'Again')")

    reply = await stack.admin.attempt("query_data", project_id=project, query_text="revenue by customer")

    assert "would inflate" in reply.json()["message"]


async def test_things_that_share_a_name_are_not_merged(stack):
    result = await stack.admin.ask(await stack.project(ONE_ORDER), "revenue by customer")

    assert result["rows"] == [["Same", 10], ["Same", 5]]
    assert [point["label"] for point in result["chart"]["data"]["values"]] == ["Same", "Same (2)"]


async def test_a_day_without_rows_is_zero_but_a_day_beyond_the_data_is_not(stack):
    result = await stack.admin.ask(await stack.project(ONE_ORDER), "daily revenue in March 2024")

    assert result["rows"] == [["2024-03-01", 10], ["2024-03-02", 0], ["2024-03-03", 0], ["2024-03-04", 5]]
    assert result["data_through"] == "2024-03-04"
    assert result["notes"] == ["The data ends on 2024-03-04, before the end of the period."]


async def test_an_empty_period_says_what_the_data_covers(stack):
    result = await stack.admin.ask(await stack.project(ONE_ORDER), "orders in 2019")

    assert result["summary"] == "There is no data for that period."
    assert "2024-03-01 to 2024-03-04" in result["notes"][0]


async def test_division_is_exact_and_null_for_a_zero_denominator(stack):
    metrics = ["count(orders) / sum(items.quantity)"]
    result = await typed(stack, await stack.project(ONE_ORDER), metrics=metrics, dimensions=["orders.channel"])

    assert result["rows"] == [["web", 1 / 3], [None, None]]


async def test_a_cut_list_says_so_and_gives_the_true_total(stack, shop):
    result = await typed(stack, shop, metrics=["sum(orders.total_amount)"], dimensions=["orders.order_id"])

    assert (result["row_count"], result["total_rows"], result["truncated"]) == (1000, 2500, True)
    assert result["summary"] == "The result has 2,500 rows."


async def test_long_ids_exact_money_and_nan_survive_json(stack, shop):
    result = await typed(stack, shop, metrics=["sum(ledger.amount)", "sum(ledger.reading)"], dimensions=["ledger.id"])

    assert result["rows"] == [
        ["9007199254740993123", "123000000000000000000.01", "NaN"],
        ["9007199254740993124", 0.1, 1.5],
    ]


async def test_a_value_is_never_sql(stack, shop):
    filters = [{"field": "ledger.note", "values": ["it's; DROP TABLE ledger; --"]}]
    result = await typed(stack, shop, metrics=["count(ledger)"], filters=filters)

    assert result["rows"] == [[1]]
    assert same_rows(await stack.sql(shop, result["sql"]), [[1]])


async def test_a_filter_on_two_dates_matches_both(stack):
    filters = [{"field": "orders.placed_on", "values": ["2024-03-01", "2024-03-04"]}]

    assert (await typed(stack, await stack.project(ONE_ORDER), metrics=["orders"], filters=filters))["rows"] == [[2]]


async def test_a_value_in_another_case_is_corrected_in_the_open(stack, shop):
    filters = [{"field": "customers.country", "values": ["brazil", "Atlantis"]}]
    result = await typed(stack, shop, metrics=["customers"], filters=filters)

    assert result["rows"] == (await stack.admin.ask(shop, "customers in Brazil"))["rows"]
    assert result["notes"] == [
        "No country is spelled 'brazil', so Brazil was used.",
        "No row has the country 'Atlantis'.",
    ]


async def test_a_value_newer_than_the_model_is_found(stack):
    project = await stack.project(ONE_ORDER)
    await stack.sql(project, "INSERT INTO orders VALUES (3, 1, 'Pop-up store', '2024-03-05', 7)")

    assert (await stack.admin.ask(project, "revenue from pop-up store"))["rows"] == [[7]]


async def test_a_wrong_name_in_a_query_gets_the_nearest_right_one(admin, shop):
    reply = await admin.attempt("query_data", project_id=shop, query={"metrics": ["revenu"]})

    assert (reply.status_code, reply.json()["code"]) == (422, "invalid_query")
    assert "Did you mean revenue" in reply.json()["message"]


async def test_a_count_covers_more_rows_than_a_list_may_show(stack, shop):
    assert (await typed(stack, shop, metrics=["orders"]))["rows"] == [[2500]]


async def test_prose_does_not_take_a_limit_for_a_total(stack, shop):
    result = await typed(stack, shop, rows_of="customers", limit=20)

    assert "20 customers" not in result["summary"]


async def test_a_ratio_s_total_is_not_the_mean_of_its_rows(stack):
    metrics = ["sum(refunds.amount) / sum(orders.amount)"]

    assert (await typed(stack, await stack.project(ONE_ORDER), metrics=metrics))["rows"] == [[0.2]]


async def test_a_negation_keeps_the_rows_with_no_value(stack):
    filters = [{"field": "orders.channel", "op": "not_in", "values": ["web"]}]

    assert (await typed(stack, await stack.project(ONE_ORDER), metrics=["orders"], filters=filters))["rows"] == [[1]]


async def test_facts_with_no_matching_dimension_row_are_kept(stack, shop):
    result = await typed(stack, shop, metrics=["orders"], dimensions=["customers.country"])

    assert sum(count for _, count in result["rows"]) == 2500


async def test_a_file_of_invoice_lines_has_fewer_invoices_than_rows(stack, shop):
    assert (await typed(stack, shop, metrics=["count(invoices)", "count_rows(invoices)"]))["rows"] == [[60, 150]]


async def test_currencies_are_not_added_without_a_rate(stack, shop):
    result = await typed(stack, shop, metrics=["sum(payments.amount)"])

    assert sorted(row[0] for row in result["rows"]) == ["EUR", "USD"]


async def test_a_price_is_averaged_and_not_summed(stack, shop):
    result = await typed(stack, shop, metrics=["order_items.unit_price", "avg(order_items.unit_price)"])

    assert result["rows"][0][0] == result["rows"][0][1]


async def test_a_share_is_of_its_own_currency_s_total(stack, shop):
    result = await typed(stack, shop, metrics=["share(sum(payments.amount))"], dimensions=["payments.method"])

    assert [row[-1] for row in result["rows"]] == [0.5] * 4


async def test_the_top_of_each_group_is_ranked_within_each_currency(stack, shop):
    query = {"metrics": ["sum(payments.amount)"], "dimensions": ["payments.method", "customers.country"]}
    result = await typed(stack, shop, **query, limit=1, limit_per=["payments.method"])

    assert sorted(row[2] for row in result["rows"]) == ["EUR", "EUR", "USD", "USD"]


async def test_a_low_threshold_says_that_groups_without_rows_are_not_listed(stack, shop):
    having = [{"field": "orders", "op": "lt", "values": [9]}]
    result = await typed(stack, shop, metrics=["orders"], dimensions=["customers"], having=having)

    assert any(note.startswith("Only groups with at least one order") for note in result["notes"])
