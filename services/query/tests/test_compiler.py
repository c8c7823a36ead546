"""The compiler against a naive evaluation in Python, on seeded random schemas, data and queries."""

import random

import pytest

from support.oracle import evaluate
from support.stack import comparable
from support.worlds import random_query, random_world

QUERIES_EACH = 40


@pytest.mark.parametrize("seed", range(12))
async def test_the_compiler_agrees_with_a_naive_evaluation(stack, seed):
    chance = random.Random(seed)
    world = random_world(chance)
    project = await stack.project(world.script(), model=world.model())

    for _ in range(QUERIES_EACH):
        query = random_query(world, chance)
        result = await stack.admin.call("query_data", project_id=project, query=query)

        actual, expected = comparable(result["rows"]), comparable(evaluate(world, query))
        assert sorted(actual, key=repr) == sorted(expected, key=repr), (query, result["sql"])
