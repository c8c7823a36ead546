"""The compiler against a naive evaluation in Python, on seeded random schemas, data and queries.

`COMPILER_SEEDS=200` makes a long run.
"""

import os
import random

import pytest

from support.oracle.results import wrong_in_list, wrong_in_numbers, wrong_in_ranking
from support.world_queries import FORMS, Asker
from support.worlds import random_world

ROUNDS = 8


async def disagreements(world, query, run):
    if not query["metrics"]:
        return list(wrong_in_list(world, query, await run(query)))
    unlimited = {key: value for key, value in query.items() if key not in ("limit", "limit_per")}
    wrong = list(wrong_in_numbers(world, unlimited, result := await run(unlimited)))
    return wrong + list(wrong_in_ranking(world, query, await run(query), result) if "limit" in query else [])


@pytest.mark.parametrize("seed", range(int(os.environ.get("COMPILER_SEEDS", "4"))))
async def test_the_compiler_agrees_with_a_naive_evaluation(stack, seed):
    chance = random.Random(seed)
    world = random_world(chance)
    project = await stack.project(world.script(), model=world.model())

    async def run(query):
        return await stack.admin.call("query_data", project_id=project, query=query, now=world.now.isoformat())

    for form in FORMS * ROUNDS:
        query = Asker(world, chance).ask(form)

        assert not await disagreements(world, query, run), query
