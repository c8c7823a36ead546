"""Retrieval through the HTTP API: its quality on XQuAD, and its speed over many chunks and beside chat."""

import argparse
import asyncio
import json
import math
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

import aiohttp
import asyncpg
import numpy as np

from leadline.analysis.terms import terms_of
from leadline.cli.home import Home
from leadline.cli.stack import servers
from leadline.knowledge import local_model
from leadline.knowledge.index.vectors import Chroma

Json = dict[str, Any]
_CHUNKS_A_FILE = 2000


class Api:
    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session = session

    async def post(self, path: str, **content: Any) -> Json:
        async with self._session.post(path, **content) as reply:
            body: Json = await reply.json()
            assert reply.ok, body
            return body

    async def collections(self) -> None:
        async with self._session.get("/v1/knowledge/collections") as reply:
            assert reply.ok, await reply.text()
            await reply.read()

    async def upload(self, path: str, name: str, text: str, **fields: str) -> Json:
        form = aiohttp.FormData(fields)
        form.add_field("file", text.encode(), filename=name)
        return await self.post(path, data=form)

    async def add(self, collection: str, name: str, text: str) -> Json:
        return await self.upload("/v1/knowledge/documents", name, text, scenario_id=collection)

    async def search(self, collection: str, query: str, **more: Any) -> Json:
        return await self.post(
            "/v1/knowledge/search", json={"scenario_id": collection, "query": query, "top_k": 10} | more
        )


def articles_of(data: Path, language: str) -> list[list[Json]]:
    whole = json.loads((data / "xquad" / f"xquad.{language}.json").read_bytes())
    return [article["paragraphs"] for article in whole["data"]]


async def quality(api: Api, data: Path, language: str) -> None:
    """Each paragraph is a file. A question's gain is that of the first passage from its own paragraph."""
    articles, collection = articles_of(data, language), f"xquad_{language}"
    paragraphs = {f"{a}-{p}.txt": each for a, article in enumerate(articles) for p, each in enumerate(article)}
    names = list(paragraphs)
    half, began = names[: len(names) // 2], time.perf_counter()
    for name in half:
        await api.add(collection, name, paragraphs[name]["context"])
    seconds = (time.perf_counter() - began) / len(half)
    found: dict[bool, list[bool]] = {True: [], False: []}
    for name, paragraph in paragraphs.items():
        reply = await api.search(collection, paragraph["qas"][0]["question"], top_k=5)
        found[name in half].append(reply["found"])
    for name in names[len(half) :]:
        await api.add(collection, name, paragraphs[name]["context"])
    gains, times = [], []
    for name, paragraph in paragraphs.items():
        for each in paragraph["qas"]:
            began = time.perf_counter()
            sources = [item["source"] for item in (await api.search(collection, each["question"]))["references"]]
            times.append(time.perf_counter() - began)
            gains.append(1 / math.log2(sources.index(name) + 2) if name in sources else 0)
    print(
        f"XQuAD {language}: nDCG@10 {statistics.mean(gains):.4f} over {len(gains)} questions; "
        f"{1000 * statistics.median(times):.1f} ms a search, {1000 * seconds:.0f} ms an upload\n"
        f"  with half of the articles: `found` for {sum(found[True])} of {len(found[True])} questions about them, "
        f"and for {sum(found[False])} of {len(found[False])} about the others",
        flush=True,
    )


async def timed(act: Callable[[], Awaitable[object]]) -> float:
    began = time.perf_counter()
    await act()
    return 1000 * (time.perf_counter() - began)


def generated(paragraphs: list[Json], count: int, seed: int) -> str:
    """Markdown of so many sections, each of 100 words that are as frequent as in XQuAD."""
    words = np.array(" ".join(each["context"] for each in paragraphs).split())
    rows = np.random.default_rng(seed).choice(words, (count, 100))
    return "".join(f"# Part\n\nOn {' '.join(row)}\n\n" for row in rows.tolist())


async def beside_chat(api: Api, paragraphs: list[Json]) -> None:
    rows = "".join(f"2025-01-{day % 28 + 1:02},shop {day % 7},{day}\n" for day in range(1000))
    await api.upload("/v1/projects/sales/files", "sales.csv", f"day,shop,amount\n{rows}")
    turn = partial(api.post, "/agent/chat", json={"project_id": "sales", "message": "total amount by shop"})
    idle = [await timed(turn) for _ in range(110)][10:]
    ingestion, busy = asyncio.create_task(timed(partial(api.add, "long", "long.md", generated(paragraphs, 300, 0)))), []
    while not ingestion.done():
        busy.append(await timed(turn))
        await asyncio.sleep(0.05)
    for title, times in (("idle", idle), (f"while 300 chunks are ingested in {ingestion.result() / 1000:.0f} s", busy)):
        median, high, most = np.percentile(times, [50, 95, 100])
        print(
            f"A chat turn, {title}: median {median:.0f} ms, 95th percentile {high:.0f}, longest {most:.0f}", flush=True
        )


async def plant(home: Home, paragraphs: list[Json], chunks: int) -> None:
    """Straight into PostgreSQL, with generated vectors, since embedding so many would take an hour."""
    random, words = np.random.default_rng(0), " ".join(each["context"] for each in paragraphs).split()
    terms, axes = [" ".join(terms_of(word)) for word in words], random.normal(size=(24, 384))
    db = await asyncpg.connect(servers.of_running_home(home)["database_url"])
    await db.execute("SET search_path = knowledge; BEGIN; INSERT INTO collections VALUES ('large')")
    for _ in range(chunks // _CHUNKS_A_FILE):
        revision, vectors = uuid4(), random.normal(size=(_CHUNKS_A_FILE, 24)) @ axes
        vectors = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype("<f4")
        await db.execute(
            """INSERT INTO documents (id, revision, scenario_id, owner_id, everyone, name, digest, size, chunks, notes,
                                      embedding_model)
               VALUES ($1, $1, 'large', 'admin', false, 'part.txt', '', 0, $2, '{}', $3)""",
            *(revision, _CHUNKS_A_FILE, local_model.NAME),
        )
        records = [
            (
                revision,
                at + 1,
                "",
                " ".join(words[n] for n in row),
                " ".join(terms[n] for n in row),
                vectors[at].tobytes(),
            )
            for at, row in enumerate(random.integers(len(words), size=(_CHUNKS_A_FILE, 100)).tolist())
        ]
        columns = ["revision", "number", "heading", "content", "terms", "vector"]
        await db.copy_records_to_table("chunks", records=records, columns=columns)
    await db.execute("COMMIT; ANALYZE")
    await db.close()


async def at_scale(api: Api, home: Home, paragraphs: list[Json], chunks: int) -> None:
    await plant(home, paragraphs, chunks)
    began = time.perf_counter()
    while any("rebuilt" in note for note in (await api.search("large", "city"))["notes"]):
        pass  # Each search waits some seconds for the index.
    print(f"The indexes of {chunks:,} chunks were built in {time.perf_counter() - began:.0f} s", flush=True)
    copy = Path(shutil.copytree(home.path / "index", home.path / "copy"))
    shelf, model = Chroma(copy).shelf("large", local_model.NAME), local_model.LocalModel(None)
    times = []
    for question in (paragraph["qas"][0]["question"] for paragraph in paragraphs):
        whole, began = await timed(partial(api.search, "large", question)), time.perf_counter()
        [vector], embedded = model.embed([question]), time.perf_counter()
        shelf.nearest(vector, 10, None)
        times.append((whole, 1000 * (embedded - began), 1000 * (time.perf_counter() - embedded)))
    whole, embedding, query = np.median(times, axis=0)
    print(f"A search over HTTP {whole:.1f} ms; embedding the question {embedding:.1f}; Chroma's own query {query:.1f}")
    least = statistics.median([await timed(api.collections) for _ in paragraphs])
    print(f"Listing the collections takes {least:.1f} ms over HTTP")


@asynccontextmanager
async def running(home: Home, port: int) -> AsyncIterator[Api]:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("LEADLINE_")}
    process = await asyncio.create_subprocess_exec(
        *(Path(sys.executable).with_name("leadline"), "up", "--port", str(port)),
        env=environment | {"LEADLINE_HOME": str(home.path)},
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        assert process.stdout
        await process.stdout.readuntil(b"Sign in")
        headers = {"Authorization": f"Bearer {home.secrets().admin_key}"}
        async with aiohttp.ClientSession(home.state().url, headers=headers, timeout=aiohttp.ClientTimeout()) as session:
            yield Api(session)
    finally:
        process.terminate()
        await process.communicate()


async def main(arguments: argparse.Namespace) -> None:
    paragraphs = [each for article in articles_of(arguments.data, "en") for each in article]
    with tempfile.TemporaryDirectory() as folder:
        async with running(home := Home(Path(folder)), arguments.port) as api:
            for language in sorted({"en", "zh"} & set(arguments.parts)):
                await quality(api, arguments.data, language)
            if "chat" in arguments.parts:
                await beside_chat(api, paragraphs)
            if "scale" in arguments.parts:
                await at_scale(api, home, paragraphs, arguments.chunks)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--parts", nargs="+", default=["en", "zh", "chat", "scale"])
    parser.add_argument("--chunks", type=int, default=100_000)
    parser.add_argument("--port", type=int, default=0)
    asyncio.run(main(parser.parse_args()))
