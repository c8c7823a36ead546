"""What surrounds a language model: its prompt, the correctors, the vote and repair. The model is scripted."""

import json

import pytest

from leadline.runtime.models import count_tokens
from support.model import says, stalls

ORDERS = """
    CREATE TABLE customers (id int PRIMARY KEY, country text); INSERT INTO customers VALUES (1, 'Peru'), (2, 'PERU');
    CREATE TABLE orders (customer_id int, channel text, channels text, placed_on date, amount numeric, amounts numeric);
    INSERT INTO orders VALUES (1, 'web', 'a', '2022-06-01', 1, 0), (1, 'web', 'a', '2023-06-01', 20, 0),
                              (2, 'app', 'b', '2024-06-01', 300, 7);
    CREATE VIEW slow AS SELECT channel FROM orders, pg_sleep(CASE WHEN EXISTS (TABLE customers OFFSET 2) THEN 1.1 END);
"""
MODEL = """
tables:
  customers: {key: [id], dimensions: {country: {}}}
  orders:
    time: placed_on
    joins: {customer: {table: customers, columns: {customer_id: id}}}
    dimensions: {channel: {}, channels: {}, placed_on: {}}
    measures: {amount: {}, amounts: {}}
  slow: {dimensions: {channel: {}}}
metrics:
  revenue: {formula: sum(orders.amount), names: [revenue, takings]}
"""
HARD = "how are we doing, all things considered"
REVENUE = {"metrics": ["revenue"]}
NOW = "2024-07-01T00:00:00"


def writes(query=None, **other):
    return says(json.dumps({"query": query} if query else other))


def prompt_of(model):
    return model.requests[-1]["messages"][0]["content"]


@pytest.fixture(scope="module")
async def project(stack):
    return await stack.project(ORDERS, model=MODEL)


async def test_a_question_that_the_parser_reads_costs_no_call(admin, project, model):
    assert (await admin.ask(project, "revenue"))["read_by"] == "parser"
    assert (await admin.attempt("query_data", project_id=project, query_text=HARD, use_model=False)).status_code == 422
    assert model.requests == []


async def test_two_that_agree_end_the_vote(admin, project, model):
    model.will(stalls(), writes(sql="SELECT sum(amount) FROM orders"), writes(REVENUE))

    result = await admin.ask(project, HARD)

    assert (result["rows"], result["read_by"], result["query"]["metrics"]) == ([[321]], "model", ["revenue"])
    assert sorted(request["temperature"] for request in model.requests) == [0, 0.4, 0.8]


async def test_the_odd_one_is_outvoted_whatever_the_order_and_form(admin, project, model):
    sql = "SELECT sum(amount), date_trunc('year', placed_on) FROM orders GROUP BY 2 ORDER BY 1 DESC"
    fenced = "Here it is:\n```json\n{'query': {'metrics': ['revenue'], 'grain': 'year',}}\n```"
    model.will(writes(REVENUE), writes(sql=sql), says(fenced))

    result = await admin.ask(project, HARD)

    assert result["rows"] == [["2022-01-01", 1], ["2023-01-01", 20], ["2024-01-01", 300]]


@pytest.mark.parametrize(
    "statements",
    [
        [f"SELECT sum(amount) * 38459.1{n} FROM orders" for n in (1, 2, 3)],
        [f"SELECT customer_id, {value} FROM orders" for value in ("amount", "amounts", "321 * amount")],
        [f"SELECT n FROM generate_series(1, {last}) n, customers WHERE id = 1" for last in (1001, 1002, 1003)],
    ],
)
async def test_without_agreement_there_is_no_answer(admin, project, model, statements):
    model.will(*(writes(sql=sql) for sql in statements))

    reply = await admin.attempt("query_data", project_id=project, query_text=HARD)

    assert (reply.status_code, "different results" in reply.text) == (422, True)


@pytest.mark.parametrize(
    ("reply", "code", "words"),
    [
        (writes(decline="The data has no weather."), "not_understood", "no weather"),
        (says('{"query": {"metrics": ["revenue"]', finish_reason="length"), "model_failed", "cut off"),
        (says("", status=401), "model_failed", "refused the API key"),
    ],
)
async def test_two_failures_end_the_vote(admin, project, model, reply, code, words):
    model.will(stalls(), reply, reply)

    error = (await admin.attempt("query_data", project_id=project, query_text=HARD)).json()

    assert (error["code"], words in error["message"]) == (code, True)


@pytest.mark.parametrize(
    ("first", "error"),
    [
        (writes(sql="SELECT sum(channel) FROM orders"), "function sum(text) does not exist"),
        (writes(sql="SELECT version() FROM orders"), "not allowed"),
        (writes(sql="SELECT 12345 AS revenue"), "must come from the data"),
        (writes({"metrics": ["turnip"]}), "turnip"),
        (says("I would rather chat."), "not valid"),
    ],
)
async def test_an_error_goes_back_to_the_model(admin, project, model, first, error):
    model.will(stalls(), first, writes(REVENUE), writes(REVENUE))

    assert (await admin.ask(project, HARD))["rows"] == [[321]]
    [repair] = [request["messages"] for request in model.requests if len(request["messages"]) > 2]
    assert (repair[-2]["content"], error in repair[-1]["content"]) == (first.text, True)


async def test_repair_is_tried_once(admin, project, model):
    model.will(stalls(), *[writes(sql="SELECT amount / 0 FROM orders")] * 4)

    error = (await admin.attempt("query_data", project_id=project, query_text=HARD)).json()

    assert (error["code"], "division by zero" in error["message"]) == ("not_understood", True)


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        (REVENUE | {"period": "last year"}, [[20]]),
        (REVENUE | {"period": {"start": "2023-01-01", "end": "2023-12-31"}}, [[20]]),
        (REVENUE | {"period": "last year", "compare": ["previous_year"]}, [[20, 1, 19, 19]]),
        ({"metrics": ["sum(orders.amounts)"], "dimensions": ["orders.channels"]}, [["b", 7], ["a", 0]]),
        (REVENUE | {"filters": [{"field": "customers.country", "op": "in", "values": ["PERU"]}]}, [[300]]),
    ],
)
async def test_what_is_valid_is_never_corrected(admin, project, model, query, rows):
    model.will(stalls(), writes(query), writes(query))

    result = await admin.ask(project, "how did last year go, all things considered", now=NOW)

    assert result["rows"] == rows
    assert {key: result["query"][key] for key in query} == query


async def test_what_has_one_possible_meaning_is_corrected_in_the_open(admin, project, model):
    query = {
        "metrics": ["Takings"],
        "dimensions": ["orders.country"],
        "filters": [{"field": "orders.channel", "values": ["WEB"]}],
        "order": [{"by": "Takings"}],
    }
    model.will(stalls(), writes(query), writes(query))

    result = await admin.ask(project, HARD)

    assert result["rows"] == [["Peru", 21]]
    assert result["notes"][:3] == [
        "'Takings' was read as revenue.",
        "'orders.country' was read as customers.country.",
        "No channel is spelled 'WEB', so web was used.",
    ]


async def test_a_value_too_slow_to_look_up_is_kept_with_its_known_form(stack):
    project = await stack.project(ORDERS, model=MODEL)
    await stack.sql(project, "INSERT INTO customers VALUES (3, 'Chile')")
    query = {"metrics": ["count(slow)"], "filters": [{"field": "slow.channel", "values": ["WEB"]}]}

    result = await stack.admin.call("query_data", project_id=project, query=query)

    assert (result["rows"], result["query"]["filters"][0]["values"]) == ([[2]], ["WEB", "web"])


async def test_a_confirmed_answer_is_shown_for_a_similar_question(admin, project, model):
    await admin.call(
        "confirm_answer", project_id=project, question="how fat is the till", query={"metrics": ["Takings"]}
    )
    await admin.call("confirm_answer", project_id=project, question="钱箱有多满", sql="SELECT sum(amount) FROM orders")
    wrong = await admin.attempt("confirm_answer", project_id=project, question="anything", sql="SELECT version()")

    prompts = []
    for question in ("how fat is our till these days", "现在钱箱有多满呢"):
        model.will(stalls(), writes(REVENUE), writes(REVENUE))
        await admin.ask(project, question)
        prompts.append(prompt_of(model))

    assert wrong.status_code == 422
    assert ['"how fat is the till" -> {"query":{"metrics":["revenue"]}}' in p for p in prompts] == [True, False]
    assert ['"钱箱有多满" -> {"sql":' in prompt for prompt in prompts] == [False, True]


async def test_of_500_tables_the_prompt_has_the_relevant_and_the_description_all(stack, admin, model):
    names = [f"archive_{a}{b}{c}" for a in "bcdfg" for b in "aeiou" for c in "bcdfghjklmnpqrstvwxz"][:498]
    script = "".join(f"CREATE TABLE {name} (id int PRIMARY KEY, {name[-3:]}_weight numeric);" for name in names)
    project = await stack.project(
        script + "CREATE TABLE zoos (id int PRIMARY KEY, city text);"
        "CREATE TABLE zebras (id int PRIMARY KEY, zoo_id int REFERENCES zoos, stripes int);"
    )
    listing = {"rows_of": "zebras"}

    for asked in (
        {"query_text": "which zebras look odd"},
        {"query_text": "the odd ones, frankly", "previous": listing},
    ):
        model.will(stalls(), writes(listing), writes(listing))
        await admin.call("query_data", project_id=project, **asked)
        prompt = prompt_of(model)
        assert ("zebras.stripes" in prompt, "zoos.city" in prompt, "archive_" in prompt) == (True, True, False)

    description = await admin.call("describe_data", project_id=project)
    assert len(description["tables"]) == len(description["table_names"]) == 500


async def test_candidates_that_agree_on_a_made_up_number_are_no_answer(admin, project, model):
    model.will(stalls(), *[writes(sql="SELECT 12345 AS revenue FROM orders LIMIT 1")] * 4)

    error = (await admin.attempt("query_data", project_id=project, query_text=HARD)).json()

    assert (error["code"], "must come from the data" in error["message"]) == ("not_understood", True)


async def test_every_call_keeps_to_the_budget_and_to_the_table_asked_about(stack, admin, model, monkeypatch):
    monkeypatch.setattr(type(stack.settings), "input_budget", 4000)
    widths = {"apples": 30, "melons": 30, "pears": 30, "plums": 30, "zebras": 3, "whales": 300}
    columns = {name: ", ".join(f"{name[:2]}_size_{n} numeric" for n in range(width)) for name, width in widths.items()}
    project = await stack.project("".join(f"CREATE TABLE {name} ({own});" for name, own in columns.items()))
    model.will(says("no " * 5000), *[writes({"rows_of": "zebras"})] * 2)

    await admin.ask(project, "which zebras look odd")
    too_wide = await admin.attempt("query_data", project_id=project, query_text="which whales look odd")

    assert "zebras.ze_size_2" in prompt_of(model)
    assert [(count_tokens(sent["messages"]) <= 4000, sent["max_tokens"]) for sent in model.requests] == [
        (True, 4000)
    ] * 3
    assert "LEADLINE_MAX_INPUT_TOKENS" in too_wide.json()["message"]
