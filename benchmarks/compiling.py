"""From a typed query to a statement, against MetricFlow. Both statements are run, and must give the same rows."""

import asyncio
import json
import time
from itertools import islice
from statistics import median

from benchmarks.arena import PEERS, Arena
from benchmarks.questions import as_rows
from leadline.contracts.query import Query
from leadline.query.compile.check import check
from leadline.query.compile.plan import plan
from leadline.query.compile.render import render
from leadline.query.compile.sql import to_statement

_WARMING = 20


async def compiling(arena: Arena) -> None:
    print("Compiling a query that has not been seen before")
    model, pipe = await arena.model_of("demo"), asyncio.subprocess.PIPE
    peer = await asyncio.create_subprocess_exec(
        arena.peers_python, PEERS / "with_metricflow.py", stdin=pipe, stdout=pipe
    )
    assert peer.stdin and peer.stdout
    ours, theirs = [], []
    async with arena.connected("leadline_demo") as demo:
        for question in islice(arena.unasked, _WARMING + 100):
            peer.stdin.write(f"{json.dumps(question.query)}\n".encode())
            seconds, their_sql = json.loads(await peer.stdout.readline())
            theirs.append(seconds)
            started = time.perf_counter()
            sql, values = to_statement(render(plan(check(Query(**question.query), model, model.clock(None)), {})))
            ours.append(time.perf_counter() - started)
            rows = as_rows(await demo.fetch(question.sql))
            assert as_rows(await demo.fetch(sql, *values)) == rows == as_rows(await demo.fetch(their_sql)), question
    await peer.communicate(b"")
    own, other = median(ours[_WARMING:]), median(theirs[_WARMING:])
    print(f"  leadline   {own * 1000:7.2f} ms, median of 100\n  metricflow {other * 1000:7.2f} ms")
    arena.judge("Compiling", own / other, most=0.2)
