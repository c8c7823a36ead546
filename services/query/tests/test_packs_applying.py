"""Proposing a pack, applying it, and keeping it true as the data changes."""

import json
import os
import pty
import subprocess
import sys
from asyncio import to_thread
from pathlib import Path

import pytest

from support.packs import CAME_BACK, REAL, SHEET, SOLD, TABLES, agrees, packed


def roles_of(proposal):
    return {role["name"]: role["value"] for role in proposal["roles"] if role["value"]}


def left_out(proposal):
    return {item["id"]: item["rows"] for item in proposal["exclusions"] if item["applies"]}


@pytest.fixture(scope="module")
async def tables(stack):
    return await packed(stack, TABLES)


async def test_the_packs_are_listed_in_each_language(admin):
    packs = {pack["name"]: pack for pack in (await admin.call("list_metric_packs", language="zh"))["packs"]}

    assert "复购率" in packs["shop"]["metrics"]
    assert "日活" in packs["game"]["metrics"]


async def test_a_proposal_guesses_from_the_data_and_saves_nothing(stack, admin):
    project = await stack.project(SHEET)
    proposal = await admin.call("propose_metric_pack", project_id=project, pack="shop")
    preview = await admin.call("apply_metric_pack", project_id=project, pack="shop", preview=True)

    assert roles_of(proposal) == {
        "amount": "export.quantity * export.unitprice",
        "order": "export.invoiceno",
        "user": "export.customerid",
        "time": "export.invoicedate",
    }
    assert left_out(proposal) == {"export.invoiceno:prefix:K": 54, "export.amount:under:0": 54}
    assert (preview["saved"], preview["proposal"]) == (False, proposal)
    assert (await admin.call("get_semantic_model", project_id=project))["version"] == 1


async def test_applying_again_replaces_what_the_pack_made(stack, admin):
    project = await packed(stack, TABLES)

    await admin.call(
        "apply_metric_pack",
        project_id=project,
        pack="shop",
        roles={"amount": "quantity * unit_price", "user": None},
        leave_out={"orders.status:Cancelled": False, "orders.status:shipped": True},
        filters=[{"field": "customers.city", "values": ["Oslo"]}],
    )
    await agrees(
        stack,
        project,
        "revenue",
        REAL + "SELECT sum(quantity * unit_price) FROM order_items JOIN real ON real.id = order_id "
        "WHERE city = 'Oslo' AND coalesce(status, '') NOT IN ('shipped', 'refunded')",
    )
    assert "cohort_customers" not in (await admin.call("get_semantic_model", project_id=project))["yaml"]

    await admin.call("apply_metric_pack", project_id=project, pack="shop")
    await agrees(stack, project, "revenue", REAL + "SELECT sum(total) FROM sold")
    await agrees(stack, project, "new customers", REAL + "SELECT count(DISTINCT customer_id) FROM sold")
    assert (await admin.call("apply_metric_pack", project_id=project, pack="shop"))["changes"] == []


async def test_drafting_again_keeps_the_pack(stack, admin):
    project = await packed(stack, SHEET)
    await stack.sql(project, 'ALTER TABLE export ADD "Note" text')

    revision = await admin.call("redraft_semantic_model", project_id=project)

    assert revision["broken"] == []
    await agrees(stack, project, "month 1 retention by country", SOLD + CAME_BACK.format("country"))
    await agrees(stack, project, "revenue", SOLD + "SELECT sum(amount) FROM sold")


async def test_the_users_own_metric_gives_way_in_the_open(stack, admin):
    model = """
    tables: {export: {time: InvoiceDate, dimensions: {InvoiceDate: {}}, measures: {Quantity: {}, UnitPrice: {}}}}
    metrics: {revenue: {formula: sum(export.UnitPrice)}, units: {names: [sales, pieces], formula: sum(export.Quantity)}}
    """
    project = await stack.project(SHEET, model=model)

    applied = await admin.call(
        "apply_metric_pack", project_id=project, pack="shop", roles={"amount": "Quantity * UnitPrice"}
    )

    assert [("revenue" in note, "units" in note) for note in applied["notes"]] == [(True, False), (False, True)]
    await agrees(stack, project, "sales", SOLD + "SELECT sum(amount) FROM sold")
    await agrees(stack, project, "pieces", 'SELECT sum("Quantity") FROM export')


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"pack": "farm"}, "game and shop"),
        ({"roles": {"colour": "x"}}, "no role 'colour'"),
        ({"roles": {"amount": "orders.status"}}, "orders.total"),
        ({"leave_out": {"orders.status:lost": True}}, "no exclusion"),
        ({"filters": [{"field": "flavour", "values": ["x"]}]}, "flavour"),
        ({"roles": {"amount": None, "order": None}}, "None of this pack's metrics"),
    ],
)
async def test_a_wrong_choice_is_refused_by_name(admin, tables, choices, words):
    reply = await admin.attempt("apply_metric_pack", project_id=tables, **{"pack": "shop"} | choices)

    assert reply.status_code in (400, 422)
    assert words in reply.json()["message"]


@pytest.mark.parametrize(
    ("status", "amount", "named", "gain"),
    [
        ("chargeback", 50, "status is chargeback", 0),
        ("CANCELLED", 50, "status is CANCELLED", 0),
        ("held", 50, "status is held", 50),
        ("paid", -50, "total is negative", 0),
        ("Paid", 50, None, 50),
        ("delivered", 50, None, 50),
        ("", 50, None, 50),
    ],
)
async def test_what_is_new_in_a_database_is_not_counted_unasked(stack, admin, status, amount, named, gain):
    project = await packed(stack, TABLES)
    [[before]] = (await admin.ask(project, "revenue"))["rows"]
    await stack.sql(project, f"INSERT INTO orders VALUES (999, 1, '2024-02-01', '{status}', {amount})")

    if named:
        for question in ("revenue", "average order value", "new customers", "month 1 retention"):
            reply = await admin.attempt("query_data", project_id=project, query_text=question, fresh=True)
            assert named in reply.json()["message"]
        await agrees(stack, project, "orders by status", "SELECT status, count(*) FROM orders GROUP BY 1")
        await admin.call("redraft_semantic_model", project_id=project)

    assert (await admin.ask(project, "revenue", fresh=True))["rows"] == [[before + gain]]


async def leadline(stack, *arguments, typed=None):
    key = stack.admin.headers["Authorization"].removeprefix("Bearer ")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, (typed or "").encode())
    done = await to_thread(
        subprocess.run,
        [Path(sys.executable).with_name("leadline"), "pack", *arguments],
        env=os.environ | {"LEADLINE_URL": stack.url, "LEADLINE_TOKEN": key},
        stdin=terminal if typed else subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=60,
    )
    os.close(keyboard)
    os.close(terminal)
    assert done.returncode == 0, done.stderr
    return done.stdout


async def test_the_command_changes_nothing_until_it_is_confirmed(stack, admin):
    project = await stack.project(TABLES)

    assert "shop" in await leadline(stack)
    assert "[x] status is Cancelled: 17 of 120 rows" in await leadline(stack, "shop", "-p", project)
    assert (await admin.call("get_semantic_model", project_id=project))["version"] == 1

    await leadline(stack, "shop", "-p", project, typed="status\n0\n1\ny\n")
    await agrees(stack, project, "orders", "SELECT count(*) FROM orders")

    options = ["--role", "amount=total", "--keep", "orders.status:refunded", "--yes", "--json"]
    assert json.loads(await leadline(stack, "shop", "-p", project, *options))["version"] == 3
    await agrees(stack, project, "orders", REAL + "SELECT count(*) FROM real WHERE status IS DISTINCT FROM 'Cancelled'")
