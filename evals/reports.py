"""Reports with no model: the demo's incidents and quiet weeks, real invoices against SQL, and their overhead."""

import argparse
import asyncio
import statistics
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from typing import Any

from evals.bench import Bench, running
from evals.packs import load_retail
from evals.quiet_days import START, add_demo

_PLANTED = ("platform = Android", "platform = iOS, country = United States")
_WEEKS = 26
_SETTLING = 40
_RUNS = 9
_FIGURES = {
    "revenue": "SELECT sum(amount) FROM sales WHERE month = {month}",
    "orders": "SELECT count(DISTINCT invoice) FROM sales WHERE month = {month}",
    "active_customers": "SELECT count(DISTINCT customer) FROM sales WHERE month = {month}",
    "average_order_value": "SELECT sum(amount) / count(DISTINCT invoice) FROM sales WHERE month = {month}",
    "revenue_per_customer": """
        SELECT sum(amount) / count(DISTINCT customer) FROM sales WHERE month = {month} AND customer > 0""",
    "new_customers": """
        SELECT count(*) FROM (SELECT FROM sales WHERE customer > 0 GROUP BY customer HAVING min(month) = {month}) AS new
    """,
    "repeat_rate": """
        SELECT avg((orders > 1)::int) FROM (
            SELECT count(DISTINCT invoice) AS orders FROM sales WHERE month = {month} AND customer > 0 GROUP BY customer
        ) AS each""",
    "refunds": "SELECT -sum(quantity * price) FROM lines WHERE invoice LIKE 'C%' AND date_trunc('month', at) = {month}",
}
_BREAKDOWNS = {"Revenue by country": "country", "Revenue by description": "description"}
_TEN_STEPS = [
    ("figures", "revenue, DAU, new players and ARPPU"),
    *(("trend", metric) for metric in ("revenue", "DAU", "new players")),
    *(("breakdown", f"revenue by {name}") for name in ("channel", "platform", "country")),
    ("breakdown", "DAU by server"),
    ("table", "onboarding funnel"),
    ("cause", "revenue"),
]


async def _call(bench: Bench, operation: str, project: str, **fields: object) -> Any:
    return await asyncio.to_thread(bench.client.call, operation, {"project_id": project, **fields})


async def demos(bench: Bench, rows: int) -> None:
    named = 0
    for weekday in range(7):
        await add_demo(bench, f"demo{weekday}", rows, now := START + timedelta(days=weekday))
        report = await _call(
            bench, "generate_report", f"demo{weekday}", description="weekly report", now=now.isoformat()
        )
        named += (found := any(cause in point["detail"] for point in report["points"] for cause in _PLANTED))
        if bench.verbose or not found:
            print(f"  {now:%A}:", *report["summary"], sep="\n    ")
    print(f"The weekly report names a planted incident's cause in {named} of 7 demos", flush=True)


async def quiet_weeks(bench: Bench, rows: int) -> None:
    first, unusual, caused = START + timedelta(days=_SETTLING), 0, 0
    await add_demo(bench, "quiet", rows, START, first + timedelta(weeks=_WEEKS))
    for now in (first + timedelta(weeks=week) for week in range(_WEEKS)):
        report = await _call(bench, "generate_report", "quiet", description="weekly report", now=now.isoformat())
        unusual += (is_unusual := any("unusually" in p["text"] and p["tone"] != "warning" for p in report["points"]))
        caused += (is_caused := any("The cause" in p["detail"] and p["tone"] != "warning" for p in report["points"]))
        if bench.verbose and (is_unusual or is_caused):
            print(f"  {now:%Y-%m-%d}:", *report["summary"], sep="\n    ")
    print(f"Of {_WEEKS} quiet weeks, {unusual} have an unusual day in the summary, and {caused} a cause", flush=True)


async def retail(bench: Bench, folder: Path) -> None:
    await load_retail(bench, folder)
    agreements = []

    async def compare(what: str, shown: Any, sql: str) -> None:
        [[expected]] = await bench.rows("retail", sql)
        is_equal = (
            shown == f"{expected:,.2f}" if isinstance(shown, str) else f"{shown:.12g}" == f"{float(expected):.12g}"
        )
        agreements.append(is_equal)
        if not is_equal:
            print(f"  wrong: {what}: {shown}, and the SQL gives {expected}")

    for description in ("monthly report", "report for February 2011", "2011年1月月报"):
        report = await _call(bench, "generate_report", "retail", description=description, language="en")
        month, before = (f"'{report[key]['start']}'" for key in ("period", "baseline"))
        for card in report["cards"]:
            for key, start in (("value", month), ("baseline", before)):
                await compare(f"{card['metric']} in {start}", card[key], _FIGURES[card["metric"]].format(month=start))
        for section in (each for each in report["sections"] if each["title"] in _BREAKDOWNS):
            column, rows = _BREAKDOWNS[section["title"]], [row["cells"] for row in section["table"]["rows"]]
            names = ["'{}'".format(cells[0].replace("'", "''")) for cells in rows[:-1]]
            tests = [
                *(f"trim({column}) = {name}" for name in names),
                f"coalesce(trim({column}), '') NOT IN ({', '.join(names)})",
            ]
            for cells, test in zip(rows, tests, strict=True):
                for shown, start in ((cells[1], month), (cells[3], before)):
                    await compare(
                        f"{cells[0]} in {start}",
                        shown,
                        f"SELECT coalesce(sum(amount), 0) FROM sales WHERE month = {start} AND {test}",
                    )
    print(
        f"Three monthly reports on the retail files: {sum(agreements)} of {len(agreements)} figures equal the SQL",
        flush=True,
    )


async def overhead(bench: Bench, rows: int) -> None:
    """Against the report's listed queries, three at a time. The analyst's own and the sparklines' count as overhead."""
    await add_demo(bench, "timed", rows, START)
    steps = [{"id": str(at), "kind": kind, "question": text} for at, (kind, text) in enumerate(_TEN_STEPS)]
    asked, slots = {"now": START.isoformat()}, asyncio.Semaphore(3)

    async def run(query: Any) -> None:
        async with slots:
            await _call(bench, "query_data", "timed", query=query, **asked)

    for name, request in (
        ("Ten steps", {"plan": {"period": "last week", "steps": steps}}),
        ("The weekly report", {"description": "weekly report"}),
    ):
        wholes, parts = [], []
        for _ in range(_RUNS + 1):
            await _call(bench, "data_changed", "timed")
            started = time.perf_counter()
            report = await _call(bench, "generate_report", "timed", **request, **asked)
            wholes.append(time.perf_counter() - started)
            await _call(bench, "data_changed", "timed")
            started = time.perf_counter()
            await asyncio.gather(*(run(result["query"]) for result in report["results"]))
            parts.append(time.perf_counter() - started)
        whole, part = statistics.median(wholes[1:]), statistics.median(parts[1:])
        print(
            f"{name}: {whole:.2f} s, {wholes[0]:.2f} s at first; its {len(report['results'])} queries {part:.2f} s",
            flush=True,
        )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="The folder that has files/online_retail.")
    parser.add_argument("--rows", type=int, default=600_000)
    parser.add_argument("--only", choices=("overhead", "demos", "quiet", "retail"))
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        async with running(Path(home), options.verbose) as bench:
            for name, part in (("overhead", overhead), ("demos", demos), ("quiet", quiet_weeks)):
                if options.only in (None, name):
                    await part(bench, options.rows)
            if options.only in (None, "retail") and options.data:
                await retail(bench, options.data / "files" / "online_retail")


if __name__ == "__main__":
    asyncio.run(main())
