"""A model is edited, previewed, drafted again and restored, and its edits outlive changes to the data."""

import json

import pytest

from support.model import says

SHOP = """
    CREATE TABLE customers (id int PRIMARY KEY, status text, country text, email text);
    INSERT INTO customers VALUES (1, 'paid', 'DE', 'a@x'), (2, 'trial', 'FR', 'b@x');
    CREATE TABLE lines (
        id int PRIMARY KEY, customer_id int REFERENCES customers, status text, quantity int, unit_price numeric,
        discount numeric, fee numeric, boxes int);
    INSERT INTO lines VALUES
        (1, 1, 'paid', 2, 10, 0.5, 1, 4), (2, 2, 'paid', 3, 1.5, NULL, NULL, 2), (3, 1, 'void', 1, 100, 0, 2, 0);
"""


@pytest.fixture
async def project(stack):
    return await stack.project(SHOP)


@pytest.fixture(scope="module")
async def unchanged(stack):
    return await stack.project(SHOP)


async def model_of(admin, project):
    return await admin.call("get_semantic_model", project_id=project)


async def edit(admin, project, old, new):
    text = (await model_of(admin, project))["yaml"]
    assert old in text
    await admin.call("apply_semantic_model", project_id=project, yaml=text.replace(old, new, 1))


@pytest.mark.parametrize(
    ("definition", "value"),
    [
        ("quantity times unit price", 124.5),
        ("数量乘以单价", 124.5),
        ("quantity * unit_price", 124.5),
        ("Quantity × Unit Price × (1 - discount)", 114.5),
        ("quantity x unit price minus fee", 121.5),
        ("the average of quantity times unit price", 41.5),
        ("quantity times unit price where status is void", 100),
        ("quantity times unit price, excluding void", 24.5),
        ("quantity times boxes / 4", 3.5),
        ("fee divided by quantity", 0.5),
        ("fee / (quantity times unit price)", 3 / 124.5),
        ("the sum of fee / (quantity times unit price)", 3 / 124.5),
        ("the average of fee / (quantity times unit price)", 0.035),
        ("the average of fee divided by quantity", 1.25),
        ("fee divided by unit price", 0.12),
        ("(unit price - discount) / unit price", 2.95 / 3),
        ("void lines / lines", 1 / 3),
        ("20% * quantity", 1.2),
        ("total fee in DE", 3),
        ("max(lines.fee) + 1", 3),
        ("fee plus 20%", 3.6),
        ("quantity times unit price less 10 percent", 112.05),
        ("(fee plus quantity) minus 50%", 4.5),
        ("quantity times (unit price + 100%)", 249),
        ("quantity times unit price times (1 - 10%)", 112.05),
        ("quantity times unit price minus the sum of discount", 124),
        ("the average of (unit price minus fee)", 108.5 / 3),
        ("fee over lines", 1),
        ("fee / 25% of quantity", 2),
        ("数量的50%", 3),
        ("fee divided by 1,000", 0.003),
        ("fee per quantity", 0.5),
        ("quantity per customer", 3),
        ("quantity excluding void lines", 5),
    ],
)
async def test_a_metric_is_defined_in_words(admin, unchanged, definition, value):
    preview = await admin.call("define_metric", project_id=unchanged, name="x1", definition=definition, preview=True)

    assert preview["sample"]["rows"] == [[pytest.approx(value)]]
    assert (preview["saved"], (await model_of(admin, unchanged))["version"]) == (False, 1)


@pytest.mark.parametrize(
    ("definition", "reason"),
    [
        ("quantity times colour", "“colour” is not"),
        ("quantity times", "not complete"),
        ("customers times unit price", "multiplied by a total"),
        ("quantity by country", "not one number"),
        ("sum(lines.nope)", "nope"),
        ("quantity times unit price minus discount", "“discount” is an average"),
        ("unit price minus fee", "“fee” is a total"),
        ("quantity minus fee divided by quantity", "“fee / quantity” is an average"),
        ("quantity minus fee plus 20%", "what the 20% is a part of"),
        ("discount plus 5%", "what the 5% is a part of"),
        ("fee divided by 1,5", "“1,5” is not"),
        ("quantity without fee", "“minus fee”"),
        ("quantity excluding void customers", "is not"),
    ],
)
async def test_an_unclear_definition_is_refused(admin, unchanged, definition, reason):
    reply = await admin.attempt("define_metric", project_id=unchanged, name="x1", definition=definition)

    assert (reply.status_code, reason in reply.json()["message"]) == (422, True)


@pytest.mark.parametrize(
    ("definition", "is_percent"),
    [
        ("total fee divided by total boxes", False),
        ("fee per line", False),
        ("quantity times unit price / boxes", False),
        ("boxes / fee", False),
        ("void lines / lines", True),
        ("boxes divided by quantity", True),
        ("fee / (quantity times unit price)", True),
        ("sum(lines.fee) / sum(lines.fee)", True),
    ],
)
async def test_a_rate_is_a_percent_only_of_like_things(admin, unchanged, definition, is_percent):
    asked = {"project_id": unchanged, "name": "nightly rate", "definition": definition, "preview": True}

    [column] = (await admin.call("define_metric", **asked))["sample"]["column_info"]

    assert (column["format"] == "percent") == is_percent


async def test_changes_keep_the_authors_comments_and_can_be_undone(admin, project):
    await edit(admin, project, "tables:\n", "# Ours.\ntables:\n")
    before = (await model_of(admin, project))["yaml"]
    await admin.call("define_metric", project_id=project, name="takings", definition="quantity times unit price")
    await admin.call(
        "set_metric_semantics", project_id=project, metric="takings", names=["takings", "进账"], unit="EUR"
    )
    await admin.call("set_metric_tags", project_id=project, metric="进账", tags=["finance"])

    [listed] = (await admin.call("list_metrics", project_id=project, tag="finance"))["metrics"]
    assert (listed["name"], listed["unit"]) == ("takings", "EUR")
    assert (await admin.ask(project, "进账"))["rows"] == [[124.5]]
    assert "# Ours.\n" in (await model_of(admin, project))["yaml"]

    restored = await admin.call("restore_semantic_model", project_id=project, to_version=2)
    history = (await admin.call("list_model_versions", project_id=project))["items"]
    assert restored["yaml"] == before
    assert {"action": "removed", "place": "metrics.takings"} in restored["changes"]
    assert [item["reason"].split()[0] for item in history[:2]] == ["restore_semantic_model", "set_metric_tags"]


async def test_a_metrics_own_name_in_its_definition_means_what_it_meant(admin, project):
    for definition, value in [
        ("quantity times unit price", 124.5),
        ("takings minus fee", 121.5),
        ("takings excluding void", 23.5),
        ("takings plus 100%", 47),
        ("takings plus 1", 48),
    ]:
        await admin.call("define_metric", project_id=project, name="takings", definition=definition)
        assert (await admin.ask(project, "takings"))["rows"] == [[value]]
    await admin.call("define_metric", project_id=project, name="tithe", definition="10% of takings")

    refused = await admin.attempt("define_metric", project_id=project, name="takings", definition="tithe times 2")

    assert "“tithe” is itself worked out from takings" in refused.json()["message"]


async def test_a_metric_that_another_needs_is_not_deleted(admin, project):
    await admin.call("define_metric", project_id=project, name="fees", definition="total fee")
    await admin.call("define_metric", project_id=project, name="double", definition="2 * fees + 0 * count(lines)")

    refused = await admin.attempt("delete_metric", project_id=project, metric="fees")

    assert "metrics.double" in refused.json()["message"]


async def test_drafting_again_keeps_edits_names_what_broke_and_revives_it(stack, project):
    admin = stack.admin
    await edit(admin, project, "      email: {}\n", "")
    await edit(admin, project, "      fee: {", "      fee: {names: [handling], ")
    await admin.call("define_metric", project_id=project, name="extras", definition="total handling")
    await stack.sql(project, "ALTER TABLE lines RENAME fee TO surcharge")
    await stack.sql(project, "ALTER TABLE customers ADD city text DEFAULT 'Ulm'")

    revision = await admin.call("redraft_semantic_model", project_id=project)

    assert [item.split(":")[0] for item in revision["broken"]] == ["tables.lines.measures.fee", "metrics.extras"]
    assert "email" not in revision["yaml"]
    assert (await admin.ask(project, "customers by city"))["rows"] == [["Ulm", 2]]
    assert (await admin.attempt("query_data", project_id=project, query_text="extras")).status_code == 422
    await admin.call("define_metric", project_id=project, name="units", definition="total quantity")

    await stack.sql(project, "ALTER TABLE lines RENAME surcharge TO fee")
    assert (await admin.call("redraft_semantic_model", project_id=project))["broken"] == []
    assert (await admin.ask(project, "extras"))["rows"] == [[3]]


async def test_a_written_model_gains_new_columns_and_not_those_it_left_out(stack):
    model = "tables:\n  customers:\n    key: [id]\n    dimensions: {country: {}}\n"
    project = await stack.project(SHOP, model=model)
    await stack.sql(project, "ALTER TABLE customers ADD city text")

    revision = await stack.admin.call("redraft_semantic_model", project_id=project)

    assert revision["changes"] == [{"action": "added", "place": "tables.customers.dimensions.city"}]


@pytest.mark.parametrize("how", ["dropped", "hidden"])
async def test_a_filter_never_passes_to_a_namesake_in_another_table(stack, project, how):
    admin, paid = stack.admin, [{"field": "status", "values": ["paid"]}]
    await admin.call("define_metric", project_id=project, name="sold", definition="sum(lines.quantity)", filters=paid)
    if how == "dropped":
        await stack.sql(project, "ALTER TABLE lines DROP status")
        await admin.call("redraft_semantic_model", project_id=project)
    else:
        head, tail = (await model_of(admin, project))["yaml"].rsplit("status: {}", 1)
        await admin.call(
            "apply_semantic_model", project_id=project, yaml=f"{head}status: {{hidden_from: [viewer]}}{tail}"
        )
    viewer = await stack.user(**{project: "viewer"})

    assert (await viewer.attempt("query_data", project_id=project, query={"metrics": ["sold"]})).status_code == 422


@pytest.mark.parametrize("change", ["customers DROP country", "lines DROP customer_id", "customers RENAME TO clients"])
async def test_a_row_filter_that_breaks_closes_what_it_guarded(stack, project, change):
    await edit(stack.admin, project, "  customers:\n", "  customers:\n    row_filters: {country: countries}\n")
    viewer = await stack.user({"countries": ["FR"]}, **{project: "viewer"})
    assert (await viewer.ask(project, "total quantity"))["rows"] == [[3]]
    await stack.sql(project, f"ALTER TABLE {change}")

    revision = await stack.admin.call("redraft_semantic_model", project_id=project)

    assert revision["broken"]
    for question in ("total quantity", *(["number of clients"] if "clients" in change else [])):
        assert (await viewer.attempt("query_data", project_id=project, query_text=question)).status_code in (404, 422)


async def test_a_hidden_column_does_not_come_back_under_a_new_name(stack, project):
    await edit(stack.admin, project, "email: {}", "email: {hidden_from: [viewer]}")
    await stack.sql(project, "ALTER TABLE customers RENAME email TO mail")

    revision = await stack.admin.call("redraft_semantic_model", project_id=project)

    assert (revision["changes"], "customers.mail" in revision["notes"][0]) == ([], True)


async def test_a_language_models_suggestions_are_vetted_and_wait_for_a_person(admin, project, model):
    suggestions = [
        {"target": "lines.fee", "description": "What handling costs.", "synonyms": ["handling", "country"]},
        {"target": "fee_per_box", "formula": "sum(lines.fee) / sum(lines.boxes)"},
        {"target": "invented", "formula": "sum(lines.profit)"},
        {"target": "lines.nope", "description": "x"},
        "nonsense",
    ]
    model.will(says(f"```json\n{json.dumps({'suggestions': suggestions})}\n```"))

    offered = await admin.call("suggest_model_changes", project_id=project)
    assert (offered["discarded"], offered["suggestions"][0]["synonyms"]) == (3, ["handling"])
    assert (await model_of(admin, project))["version"] == 1

    await admin.call("accept_model_suggestions", project_id=project, suggestions=offered["suggestions"])
    assert (await admin.ask(project, "handling and fee per box"))["rows"] == [[3, 0.5]]
