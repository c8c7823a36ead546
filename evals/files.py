"""Every public sample file, loaded, against a reading of it by the standard library and openpyxl."""

import asyncio
import csv
import json
from decimal import Decimal
from pathlib import Path

import openpyxl  # type: ignore[import-untyped]

from evals.bench import Bench
from leadline.cli import loading

Rows = list[list[str]]
_WRONG_UPSTREAM = "location_coordinates"


def _read(path: Path) -> Rows:
    if path.suffix == ".xlsx":
        sheet = openpyxl.load_workbook(path, data_only=True).worksheets[0]
        return [[f"{c:.15g}" if isinstance(c, float) else str(c or "") for c in row] for row in sheet.values]
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


async def _agrees(bench: Bench, project: str, paths: list[Path]) -> bool:
    [load] = (await asyncio.to_thread(loading.load, project, paths, {"table": "t"}))["loads"]
    aside = {row["line"] for row in load["set_aside"]}
    rows = [row for path in paths for line, row in enumerate(_read(path)[1:], 2) if any(row) and line not in aside]
    numbers = {at: item["name"] for at, item in enumerate(load["columns"]) if item["type"] in ("integer", "number")}
    totals = "".join(f', sum("{name}")' for name in numbers.values())
    request = {"project_id": project, "sql": f"SELECT count(*){totals} FROM t"}
    [found] = (await asyncio.to_thread(bench.client.call, "query_data", request))["rows"]
    wanted = [len(rows), *(sum(Decimal(row[at] or 0) for row in rows) for at in numbers)]
    agrees = [Decimal(str(value or 0)) for value in found] == wanted
    print(f"  {project}: {len(rows):,} rows, {len(aside)} aside, {len(numbers)} totals: {'equal' if agrees else found}")
    return agrees


async def run(bench: Bench, folder: Path) -> None:
    sets = {
        path.stem: [path] for name in ("jaffle_shop", "spreadsheets") for path in loading.find_files([folder / name])
    }
    sets["retail_files"] = loading.find_files([folder / "online_retail"])
    agreeing = [await _agrees(bench, name, paths) for name, paths in sets.items()]
    print(f"files: {sum(agreeing)} of {len(agreeing)} tables equal an independent reading")
    same = []
    for path in sorted((folder / "csv_spectrum" / "csvs").glob("*.csv")):
        await asyncio.to_thread(loading.load, path.stem, [path], {"table": "t"})
        if path.stem != _WRONG_UPSTREAM:
            wanted = json.loads((folder / "csv_spectrum" / "json" / f"{path.stem}.json").read_bytes())
            [table] = (await asyncio.to_thread(bench.client.call, "list_file_tables", {"project_id": path.stem}))[
                "tables"
            ]
            found = [["" if cell is None else str(cell) for cell in row] for row in table["preview"]]
            same.append(found == [list(row.values()) for row in wanted])
    print(f"csv-spectrum: {sum(same)} of {len(same)} equal their JSON")
