"""Scores the parser, with no language model and only drafted models, on a stack of its own."""

import argparse
import asyncio
import os
import tempfile
from pathlib import Path

from evals import dates, defog, everyday, files, interchange, packs
from evals.bench import running

SETS = ("dates", "defog", "everyday", "files", "interchange", "packs")


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="The folder with dates/, defog/, chinook/ and files/.")
    parser.add_argument("--verbose", action="store_true", help="List the declined cases too.")
    parser.add_argument("sets", nargs="*", default=SETS, help=f"Any of {', '.join(SETS)}, or files of questions.")
    options = parser.parse_args()
    if missing := [name for name in ("dates", "defog", "chinook", "files") if not (options.data / name).is_dir()]:
        parser.error(f"{options.data.absolute()} lacks {', '.join(missing)}. Give the folder as DATA=...")
    if "dates" in options.sets:
        dates.run(options.data / "dates", options.verbose)
    questions = [Path(name) for name in options.sets if name not in SETS]
    questions += sorted(everyday.QUESTIONS.glob("*.yaml")) if "everyday" in options.sets else []
    if questions or {"defog", "files", "interchange", "packs"} & {*options.sets}:
        for name in [name for name in os.environ if name.startswith("LEADLINE_") and name != "LEADLINE_PROGRAMS"]:
            del os.environ[name]
        with tempfile.TemporaryDirectory() as home:
            async with running(Path(home), options.verbose) as bench:
                if "defog" in options.sets:
                    await defog.run(bench, options.data / "defog")
                if "interchange" in options.sets:
                    await interchange.run(bench, options.data / "semantic_models")
                if "packs" in options.sets:
                    await packs.run(bench, options.data / "files" / "online_retail")
                if "files" in options.sets:
                    await files.run(bench, options.data / "files")
                if questions:
                    await everyday.run(bench, options.data / "chinook", questions)


asyncio.run(main())
