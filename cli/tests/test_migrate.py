import pytest

from leadline.cli.failure import CommandFailed
from leadline.cli.migrating import migrate

APPLIED = "SELECT schema_name, migration_id FROM public._pogo_migration ORDER BY 1, 2"


async def test_an_empty_database_gets_what_the_services_would_give_it(stack, monkeypatch):
    name = await stack.database("SELECT")
    monkeypatch.setenv("LEADLINE_DATABASE_URL", stack.dsn(name))

    await migrate()
    await migrate()

    made = await stack.sql(name, APPLIED)
    assert {row["schema_name"] for row in made} >= {"query", "mcp_gateway"}
    assert made == [row for row in await stack.sql("leadline", APPLIED) if row["schema_name"] in dict(made)]


async def test_a_migration_that_fails_is_named_and_leaves_its_schema_alone(stack, monkeypatch):
    name = await stack.database("CREATE SCHEMA identity; CREATE TABLE identity.users ()")
    monkeypatch.setenv("LEADLINE_DATABASE_URL", stack.dsn(name))

    with pytest.raises(CommandFailed, match=r"0001.* schema identity.*\"users\" already exists"):
        await migrate()
    assert await stack.sql(name, "SELECT tablename FROM pg_tables WHERE schemaname = 'identity'") == [("users",)]


async def test_a_missing_database_is_a_clear_error(stack, monkeypatch):
    with pytest.raises(CommandFailed, match="Set LEADLINE_DATABASE_URL"):
        await migrate()
    monkeypatch.setenv("LEADLINE_DATABASE_URL", stack.dsn("absent"))
    with pytest.raises(CommandFailed, match=r"does not exist.*Check LEADLINE_DATABASE_URL"):
        await migrate()
