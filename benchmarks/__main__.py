"""Leadline and its peers in one run: on one machine, one PostgreSQL and one scripted model endpoint."""

import argparse
import shutil
import tempfile
from pathlib import Path

import uvloop

from benchmarks.arena import arena_in
from benchmarks.compiling import compiling
from benchmarks.statements import statements
from benchmarks.turns import Chats
from benchmarks.wide import wide

_OF_CHAT = ("parsed", "modelled", "crowded", "streams")
_PARTS = (*_OF_CHAT, "compiling", "wide", "statements")


async def run(folder: Path, peers_python: str, parts: list[str], rows: int, seed: int) -> None:
    misses = []
    if set(parts) - {"statements"}:
        async with arena_in(folder / "small", peers_python, 600_000, seed) as arena:
            if of_chat := [part for part in _OF_CHAT if part in parts]:
                await (chats := Chats(arena)).prepare()
                for part in of_chat:
                    await getattr(chats, part)()
            for measure in (compiling, wide):
                if measure.__name__ in parts:
                    await measure(arena)
            misses += arena.misses
    if "statements" in parts:
        print(f"Generating a demo of about {rows:,} rows", flush=True)
        async with arena_in(folder / "large", peers_python, rows, seed) as arena:
            await statements(arena)
            misses += arena.misses
    print(f"All answers agree. Missed: {'; '.join(misses) or 'nothing'}")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("peers_python", help="The Python of the peers' environment.")
parser.add_argument("--parts", nargs="+", choices=_PARTS, default=_PARTS)
parser.add_argument("--rows", type=int, default=10_000_000, help="Of the demo on which statements are timed.")
parser.add_argument("--seed", type=int, default=0, help="Chooses the questions.")
scratch = Path(tempfile.mkdtemp(prefix="leadline-bench-"))
print(f"Until it ends, the logs are in {scratch}")
uvloop.run(run(scratch, **vars(parser.parse_args())))
shutil.rmtree(scratch)
