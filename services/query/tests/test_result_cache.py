"""Identical queries run once, and a kept result is never older than it says."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from leadline.cli import serving
from support.stack import eventually

# Each read of the view takes a while, and shows when it happened.
SALES = """
    CREATE TABLE sales (amount numeric); INSERT INTO sales VALUES (10);
    CREATE VIEW reads AS SELECT extract(epoch FROM clock_timestamp()) AS moment FROM pg_sleep(0.4);
"""
MODEL = """
tables: {sales: {measures: {amount: {}}}, reads: {measures: {moment: {}}}}
metrics: {revenue: {formula: sum(sales.amount)}}
"""


@pytest.fixture
async def project(stack):
    return await stack.project(SALES, model=MODEL)


@asynccontextmanager
async def replica(stack, **settings):
    async with serving.services_running(["query"], stack.settings.model_copy(update=settings)):
        yield


@pytest.mark.parametrize("asked", [{"query": {"metrics": ["max(reads.moment)"]}}, {"sql": "SELECT moment FROM reads"}])
async def test_identical_concurrent_queries_run_once_across_replicas(stack, project, asked):
    async with replica(stack):
        results = await asyncio.gather(
            *(stack.admin.call("query_data", project_id=project, **asked) for _ in range(12))
        )

    assert len({(result["rows"][0][0], result["as_of"]) for result in results}) == 1


async def test_a_kept_result_shows_its_age_and_fresh_replaces_it(stack, admin, project):
    first = await admin.ask(project, "revenue")
    await stack.sql(project, "INSERT INTO sales VALUES (5)")

    kept = await admin.ask(project, "total revenue")
    fresh = await admin.ask(project, "revenue", fresh=True)
    later = await admin.ask(project, "revenue")

    assert (kept["rows"], kept["as_of"]) == ([[10]], first["as_of"])
    assert (fresh["rows"], fresh["as_of"] > first["as_of"]) == ([[15]], True)
    assert later == fresh


async def test_news_of_a_change_drops_the_results(stack, admin, project):
    await admin.ask(project, "revenue")
    await stack.sql(project, "INSERT INTO sales VALUES (5)")
    await admin.call("data_changed", project_id=project)

    assert (await admin.ask(project, "revenue"))["rows"] == [[15]]


async def test_a_new_model_drops_the_results(admin, project):
    await admin.ask(project, "revenue")
    await admin.call("apply_semantic_model", project_id=project, version=1, yaml=MODEL.replace("sum(", "2 * sum("))

    assert (await admin.ask(project, "revenue"))["rows"] == [[20]]


async def test_a_result_expires(stack, admin, project):
    async def is_new():
        return (await admin.ask(project, "revenue"))["rows"] == [[15]]

    assert stack.settings.result_ttl == 60
    async with stack.without("query"), replica(stack, result_ttl=0.3):
        assert not await is_new()
        await stack.sql(project, "INSERT INTO sales VALUES (5)")
        await eventually(is_new)


async def test_a_failure_is_not_kept(stack, admin, project):
    await stack.sql(project, "ALTER TABLE sales RENAME TO away")
    failed = await admin.attempt("query_data", project_id=project, query_text="revenue")
    await stack.sql(project, "ALTER TABLE away RENAME TO sales")

    assert failed.json()["code"] == "source_failed"
    assert (await admin.ask(project, "revenue"))["rows"] == [[10]]
