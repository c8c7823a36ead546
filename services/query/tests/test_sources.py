import pytest
from sqlglot import parse_one

from leadline.cli import serving
from leadline.contracts.errors import DeadlineExceeded, SourceFailed
from leadline.query.sources.dsn import read_dsn
from leadline.query.sources.postgres import Source
from support.stack import unique

THINGS = """CREATE TABLE things AS
    SELECT n AS id, 'red' AS color, timestamptz '2024-03-01 20:00+00' AS at FROM generate_series(1, 3) n"""


@pytest.fixture
def closed_port():
    with serving.listen("127.0.0.1", 0) as listener:
        return listener.getsockname()[1]


@pytest.mark.parametrize(
    ("dsn", "cause"),
    [
        ("postgresql://leadline:hunter2secret@127.0.0.1:{port}/shop", "password authentication failed"),
        ("postgresql://leadline:hunter2secret@127.0.0.1:{closed}/shop", "connection was refused"),
        ("mysql://root:hunter2secret@127.0.0.1:{closed}/shop", "must look like postgresql://"),
        ("postgresql://leadline:hunter2secret/x@127.0.0.1:{closed}/shop", "%2F"),
        ("postgresql://leadline:x@hunter2secret@127.0.0.1:{closed}/shop", "%40"),
        ("host=127.0.0.1 password=hunter2secret", "must look like postgresql://"),
    ],
)
async def test_a_wrong_dsn_names_the_cause_and_leaves_nothing(stack, log_file, closed_port, dsn, cause):
    project, port = unique("p"), read_dsn(stack.dsn()).label.split(":")[1].split("/")[0]

    reply = await stack.admin.attempt(
        "connect_source", project_id=project, dsn=dsn.format(port=port, closed=closed_port)
    )

    assert (reply.status_code, reply.json()["code"]) == (422, "invalid_source")
    assert cause in reply.json()["message"]
    assert "hunter2secret" not in reply.text + log_file.read_text()
    assert project not in (await stack.admin.call("whoami"))["roles"]


async def test_a_missing_and_an_empty_database_are_named(stack):
    missing = await stack.admin.attempt("connect_source", project_id="x", dsn=stack.dsn("nowhere"))
    empty = await stack.admin.attempt("connect_source", project_id="x", dsn=stack.dsn(await stack.database("SELECT")))

    assert 'database "nowhere" does not exist' in missing.json()["message"]
    assert "has no table" in empty.json()["message"]


async def test_a_source_is_read_only_and_time_limited_even_for_a_superuser(stack):
    source = Source(read_dsn(stack.dsn(await stack.database(THINGS))), timeout=0.2)

    with pytest.raises(SourceFailed, match="read-only"):
        await source.fetch_text("DELETE FROM things")
    with pytest.raises(DeadlineExceeded, match=r"more than 0\.2 s"):
        await source.fetch(parse_one("SELECT pg_sleep(5)"))
    assert (await source.fetch_text("SELECT count(*) FROM things"))[0][0] == 3
    await source.aclose()


async def test_the_time_zone_is_shown_and_moves_the_day(stack):
    project = await stack.project(THINGS)
    assert (await stack.admin.ask(project, "things by day"))["rows"] == [["2024-03-01", 3]]

    described = await stack.admin.call("set_time_zone", project_id=project, time_zone="Asia/Shanghai")
    await stack.admin.call("connect_source", project_id=project, dsn=stack.dsn(project))

    result = await stack.admin.ask(project, "things by day")
    assert (described["time_zone"], result["understood"]["time_zone"]) == ("Asia/Shanghai", "Asia/Shanghai")
    assert result["rows"] == [["2024-03-02", 3]]


async def test_an_edited_model_survives_connecting_again_and_keeps_its_history(stack):
    admin, project = stack.admin, await stack.project(THINGS)
    drafted = await admin.call("get_semantic_model", project_id=project)
    edited = f"# 我的 model\n{drafted['yaml']}metrics:\n  doubled: {{formula: 2 * count(things)}}\n"

    await admin.call("apply_semantic_model", project_id=project, yaml=edited, version=1)
    stale = await admin.attempt("apply_semantic_model", project_id=project, yaml=drafted["yaml"], version=1)
    await admin.call("connect_source", project_id=project, dsn=stack.dsn(project), time_zone="Europe/Oslo")

    assert stale.status_code == 409
    assert (await admin.ask(project, "doubled"))["rows"] == [[6]]
    assert (await admin.call("get_semantic_model", project_id=project))["yaml"] == edited.replace("UTC", "Europe/Oslo")
    assert (await admin.call("get_semantic_model", project_id=project, version=1))["yaml"] == drafted["yaml"]


async def test_another_database_does_not_replace_a_projects_own_unasked(stack):
    project, other = await stack.project(THINGS), await stack.database(THINGS)

    assert (await stack.admin.attempt("connect_source", project_id=project, dsn=stack.dsn(other))).status_code == 409
    await stack.admin.call("connect_source", project_id=project, dsn=stack.dsn(other), replace=True)


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("dimensions: {colour: {}}", "no column 'colour'; did you mean 'color'?"),
        ("dimensions: {x: {sql: \"pg_read_file('x')\"}}", "is not allowed"),
        ("dimensions: {x: {sql: (SELECT 1)}}", "is not allowed"),
        ("dimensions: {x: {sql: color + 1}}", "operator does not exist"),
        ("measures: {color: {}}", "a measure is a number"),
        ("colour: red", "Extra inputs are not permitted"),
        ("key: [id]]", "line 4"),
    ],
)
async def test_a_mistake_in_a_model_is_refused_with_its_line(stack, line, problem):
    database = await stack.database(THINGS)
    model = f"tables:\n  things:\n    names: [thing]\n    {line}\n"

    reply = await stack.admin.attempt("connect_source", project_id=database, dsn=stack.dsn(database), model=model)

    assert (reply.status_code, reply.json()["code"]) == (422, "invalid_model")
    assert "line 4" in reply.json()["message"]
    assert problem in reply.json()["message"]
