import json

import pytest

from support.commands import leadline
from support.stack import unique


@pytest.fixture
def remote(stack, tmp_path):
    return {"URL": stack.url, "TOKEN": stack.settings.admin_key.get_secret_value(), "HOME": tmp_path}


async def test_connect_then_ask(stack, remote):
    database = await stack.database(
        """CREATE TABLE pets (id int, kind text);
           INSERT INTO pets VALUES (1, '[red]cat'), (2, '[red]cat'), (3, E'dog\\033[2J')"""
    )

    connected = await leadline("connect", "-", "--project", database, stdin=stack.dsn(database).encode(), **remote)
    answered = await leadline("ask", "pets by kind", "--project", database, "--sql", **remote)
    as_json = await leadline("ask", "how many pets", "--project", database, "--json", **remote)

    assert "one pet" in connected.out
    assert "midnight in UTC" in connected.out
    assert ["[red]cat", "2"] in [line.split() for line in answered.out.splitlines()]
    assert 'FROM "public"."pets"' in answered.out
    assert "\x1b" not in answered.out
    assert json.loads(as_json.out)["results"][0]["rows"] == [[3]]


async def test_the_prompt_answers_each_line(shop, remote):
    session = await leadline("ask", "-p", shop, stdin=b"how many orders\nhow many offices\n", **remote)

    assert "Number of orders: 2,500." in session.out
    assert "Number of offices: 3." in session.out


async def test_the_exit_status_tells_a_clarification_from_an_error(shop, remote):
    unclear = await leadline("ask", "customers who are likely to churn", "-p", shop, **remote)
    unknown = await leadline("ask", "how many orders", "-p", "nowhere", **remote)

    assert (unclear.status, unknown.status) == (3, 1)
    assert "• number of customers" in unclear.out
    assert unknown.err.startswith("Error: There is no project 'nowhere'")


async def test_call_reaches_any_operation(remote):
    project = unique("项目")

    await leadline("call", "create_project", json.dumps({"project_id": project}), **remote)
    listed = await leadline("call", "list_saved_queries", json.dumps({"project_id": project, "limit": 1}), **remote)
    broken = await leadline("call", "list_projects", "{", **remote)

    assert json.loads(listed.out) == {"items": [], "next_cursor": None}
    assert "not valid JSON" in broken.err
    assert "query_data" in (await leadline("call", **remote)).out


async def test_folders_name_regions_and_json_survives_an_ascii_locale(remote, tmp_path, monkeypatch):
    project = unique("files")
    for amount, region in enumerate(("é", "ü"), 1):
        (folder := tmp_path / "in" / region / "2024-03-01").mkdir(parents=True)
        (folder / "sales.csv").write_text(f"item,amount\n🙂é,{amount}\n")
    await leadline("load", str(tmp_path / "in"), "-p", project, "--separate", **remote)
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")

    listed = await leadline("call", "list_file_tables", json.dumps({"project_id": project}), **remote)

    assert listed.out.isascii()
    assert json.loads(listed.out)["tables"][0]["preview"] == [
        ["🙂é", 1, "2024-03-01", "é"],
        ["🙂é", 2, "2024-03-01", "ü"],
    ]


async def test_a_command_says_when_nothing_is_running(tmp_path):
    finished = await leadline("login", HOME=tmp_path)

    assert (finished.status, "leadline up" in finished.err) == (1, True)


async def test_eval_tells_right_from_wrong_and_declined(shop, remote, tmp_path):
    cases = tmp_path / "cases.yaml"
    cases.write_text(
        """
        - {question: orders by status, sql: "SELECT count(*), status FROM sales.orders GROUP BY status"}
        - {question: how many offices, rows: [[3]]}
        - {question: who will churn}
        - {question: how many orders, rows: [[7]]}
        - {question: how many loyal customers, rows: [[7]]}
        """
    )

    scored = await leadline("eval", str(cases), "-p", shop, **remote)

    assert "3 right, 1 wrong, 1 declined, 0 failed" in scored.out
    assert "wrong: how many orders" in scored.out
    assert scored.status == 1
