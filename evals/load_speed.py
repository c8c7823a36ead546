"""Times `leadline load` against psql's \\copy of the same file on the same server, and watches Leadline's memory."""

import argparse
import asyncio
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

import psutil

from leadline.cli.home import Home
from leadline.cli.stack import postgres, programs

_LEADLINE = str(Path(sys.executable).with_name("leadline"))
_COLUMNS = {
    "order_id": "bigint",
    "ordered_at": "timestamp",
    "customer_id": "bigint",
    "country": "text",
    "product": "text",
    "quantity": "bigint",
    "unit_price": "numeric",
    "status": "text",
}


def _generate(path: Path, rows: int, time_format: str) -> None:
    dice, start = random.Random(1), datetime(2024, 1, 1)
    countries = ["Germany", "France", "United Kingdom", "China", "Brazil", "United States"]
    with path.open("w") as file:
        file.write(",".join(_COLUMNS) + "\n")
        for number in range(1, rows + 1):
            at = start + timedelta(seconds=number * 31_000_000 // rows)
            file.write(
                f"{number},{at:{time_format}},{dice.randrange(1, 90_000)},{dice.choice(countries)},"
                f"Product number {dice.randrange(5000)},{dice.randrange(1, 9)},{dice.randrange(50, 20_000) / 100:.2f},"
                f"{dice.choice(('paid', 'paid', 'paid', 'refunded'))}\n"
            )


def _timed(command: list[str], watch: Callable[[], int]) -> tuple[float, int]:
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, watch())
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.25)
    assert process.returncode == 0, command[:2]
    return time.perf_counter() - started, peak


def _python_memory(server: psutil.Process) -> int:
    """Of the services and the reader, without the three servers."""
    total = server.memory_info().rss
    for child in server.children():
        with suppress(psutil.Error):
            total += child.memory_info().rss if "reading.worker" in " ".join(child.cmdline()) else 0
    return total


def _measure(file: Path, name: str, repeats: int, server: psutil.Process) -> str:
    home = Home()
    psql = [str(asyncio.run(programs.conda_programs()) / "psql"), postgres.url(home, home.state().ports["postgres"])]
    table = ", ".join(f"{column} {kind}" for column, kind in _COLUMNS.items())
    copies, loads, peaks = [], [], []
    for run in range(repeats):
        subprocess.run([*psql, "-qc", f"CREATE TABLE {name}_{run} ({table})"], check=True)
        copies.append(_timed([*psql, "-c", f"\\copy {name}_{run} FROM '{file}' CSV HEADER"], int)[0])
        seconds, peak = _timed([_LEADLINE, "load", str(file), "-p", f"{name}_{run}"], lambda: _python_memory(server))
        loads.append(seconds)
        peaks.append(peak)
    copy, load = statistics.median(copies), statistics.median(loads)
    return f"\\copy {copy:.2f} s, load {load:.2f} s ({load / copy:.1f}x), peak {max(peaks) / 2**20:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[1_000_000, 10_000_000])
    rows = parser.parse_args().rows
    cases = [(count, "%Y-%m-%d %H:%M:%S") for count in rows] + [(rows[0], "%m/%d/%Y %H:%M")]
    with tempfile.TemporaryDirectory() as folder:
        kept = {
            name: value for name, value in os.environ.items() if name == "LEADLINE_PROGRAMS" or "LEADLINE" not in name
        }
        os.environ.clear()
        os.environ |= kept | {"LEADLINE_HOME": f"{folder}/home"}
        with subprocess.Popen([_LEADLINE, "up", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
            try:
                assert any("Ctrl-C" in line for line in server.stdout or ())
                for at, (count, time_format) in enumerate(cases):
                    _generate(file := Path(folder) / "orders.csv", count, time_format)
                    result = _measure(file, f"case{at}", 5 if count == rows[0] else 1, psutil.Process(server.pid))
                    print(f"{count:,} rows, {file.stat().st_size / 1e6:.0f} MB, {time_format}: {result}", flush=True)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
