"""A database of 500 tables and 100,000 dimension values: connecting it, and reading questions about it."""

import asyncio
import random
import time
from itertools import islice, product
from statistics import median

from benchmarks.arena import Arena
from leadline.query.parse.lexicon import Lexicon
from leadline.query.parse.parser import parse
from leadline.query.semantic.model import Model

_TABLES, _DIMENSIONS, _VALUES, _LARGE = 500, 4, 50, 5_000_000
_SYLLABLES = [a + b for a in "bdfgklmnprtvz" for b in "aiou"]
_READ = """SELECT seq_tup_read + coalesce(idx_tup_fetch, 0) FROM pg_stat_user_tables WHERE relname = 'readings'"""


def _table(name: str, values: dict[str, list[str]]) -> str:
    columns = "".join(f", (ARRAY{own})[1 + n % {_VALUES}] AS {column}" for column, own in values.items())
    return f"""CREATE TABLE {name} AS
        SELECT n AS id, now() - n * interval '5 hours' AS created_at, (n * 1.25)::numeric(10, 2) AS amount {columns}
        FROM generate_series(1, 500) AS n; ALTER TABLE {name} ADD PRIMARY KEY (id)"""


def _seconds_to_parse(text: str, model: Model, lexicon: Lexicon) -> float:
    started = time.perf_counter()
    assert len(parse(text, model, lexicon, model.clock(None), None).best) == 1, text
    return time.perf_counter() - started


async def wide(arena: Arena) -> None:
    print(f"A database of {_TABLES} tables and {_TABLES * _DIMENSIONS * _VALUES:,} dimension values")
    dice = random.Random(arena.seed)
    words = map("".join, dice.sample(list(product(_SYLLABLES, repeat=3)), 105_000))
    tables = {
        f"{next(words)}s": {next(words): list(islice(words, _VALUES)) for _ in range(_DIMENSIONS)}
        for _ in range(_TABLES)
    }
    await arena.sql("postgres", "CREATE DATABASE wide")
    async with arena.connected("wide") as database:
        for name, values in tables.items():
            await database.execute(_table(name, values))
        await database.execute(
            f"""CREATE TABLE readings AS SELECT n AS id, now() - n * interval '1 second' AS created_at,
                'probe ' || n % 20 AS probe, n % 97 AS amount FROM generate_series(1, {_LARGE}) AS n;
                ALTER TABLE readings ADD PRIMARY KEY (id); ANALYZE"""
        )
    async with arena.connected("wide") as database:
        await asyncio.sleep(1)
        before, started = await database.fetchval(_READ), time.perf_counter()
        await arena.call("connect_source", project_id="wide", dsn=arena.dsn("wide"))
        took = time.perf_counter() - started
        # An idle backend reports what it has read within ten seconds.
        await asyncio.sleep(11)
        read = await database.fetchval(_READ) - before
    print(f"  Connecting took {took:.1f} s, and read {read:,} rows of a further table of {_LARGE:,}")
    demo, model = await arena.model_of("demo"), await arena.model_of("wide")
    known = sum(len(field.facts.values) for table in model.tables.values() for field in table.fields.values())
    lexicons, ours, usual = (Lexicon(demo), Lexicon(model)), [], []
    asked = [question for question in islice(arena.unasked, 400) if not question.needs_model]
    for question, (name, values) in zip(asked, dice.sample(list(tables.items()), len(asked)), strict=True):
        by, other = dice.sample(list(values), 2)
        period = f"from {question.first} to {question.last}"
        usual.append(_seconds_to_parse(f"{question.metric} by channel for Android {period}", demo, lexicons[0]))
        text = f"{name} amount by {by} for {dice.choice(values[other])} {period}"
        ours.append(_seconds_to_parse(text, model, lexicons[1]))
    print(f"  Parsing: {median(ours) * 1000:.1f} ms with {known:,} values, and {median(usual) * 1000:.1f} on the demo")
    arena.judge("Parsing on the large model", median(ours) / median(usual), most=3)
