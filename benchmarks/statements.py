"""The compiler's SQL, run as Leadline runs it, against a statement written for each query alone."""

import time
from collections.abc import Awaitable, Iterable, Sequence
from datetime import UTC, timedelta
from decimal import Decimal
from pathlib import Path
from statistics import median
from typing import Any

import yaml

from benchmarks.arena import Arena
from leadline.contracts.query import Query
from leadline.query.answer.lookups import Lookups
from leadline.query.compile.check import check
from leadline.query.compile.plan import plan
from leadline.query.compile.render import render
from leadline.query.sources.dsn import read_dsn
from leadline.query.sources.postgres import Source
from leadline.runtime.cache import Cache

_RUNS = 5


async def _timed(fetching: Awaitable[Sequence[Iterable[Any]]], times: list[float]) -> set[tuple[object, ...]]:
    started = time.perf_counter()
    rows = await fetching
    times.append(time.perf_counter() - started)
    return {tuple(round(cell, 12) if isinstance(cell, Decimal) else cell for cell in row) for row in rows}


async def statements(arena: Arena) -> None:
    print(f"The compiler's SQL against a statement written for the query, as the median of {_RUNS}")
    cases = yaml.safe_load(Path(__file__).with_name("statements.yaml").read_bytes())
    model, source = await arena.model_of("demo"), Source(read_dsn(arena.dsn("leadline_demo")), 120)
    clock, cache = model.clock(None), Cache(arena.reach["redis_url"])
    start, end = (clock.today.replace(tzinfo=UTC) - timedelta(days=days) for days in (44, 14))
    period = {"start": start.date(), "end": end.date() - timedelta(days=1)}
    for name, case in cases.items():
        checked = check(Query.model_validate(case["query"] | {"period": period}), model, clock)
        planned = plan(checked, await Lookups(source, cache, "statements", fresh=True).reaches(checked))
        ours: list[float] = []
        theirs: list[float] = []
        for _ in range(1 + _RUNS):
            rows = await _timed(source.fetch(render(planned), is_grouped=True), ours)
            assert rows == await _timed(source.fetch_text(case["sql"], start, end, zone="UTC"), theirs), name
        own, other = median(ours[1:]), median(theirs[1:])
        arena.judge(f"{name}, {own * 1000:.0f} ms against {other * 1000:.0f}", own / other, most=1.1)
    await source.aclose()
    await cache.close()
