"""Random schemas, data and queries: nulls, orphans, fan-out, empty groups, and a daylight-saving change."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import yaml

FIRST_DAY = date(2024, 2, 20)
DAYS = 55
STORAGES = {
    "timestamptz": ("timestamptz", lambda at, zone: at.isoformat()),
    "timestamp": ("timestamp", lambda at, zone: at.astimezone(zone).replace(tzinfo=None).isoformat()),
    "date": ("date", lambda at, zone: at.astimezone(zone).date().isoformat()),
    "epoch_seconds": ("bigint", lambda at, zone: int(at.timestamp())),
    "epoch_millis": ("bigint", lambda at, zone: int(at.timestamp() * 1000)),
    "yyyymmdd": ("int", lambda at, zone: int(f"{at.astimezone(zone):%Y%m%d}")),
}


@dataclass
class Table:
    """Its rows have `id`, `parent_id`, `name`, `color`, `amount` and `at`."""

    name: str
    parent: "Table | None"
    storage: str
    has_primary_key: bool
    rows: list = field(default_factory=list)

    @property
    def lineage(self):
        return [self, *(self.parent.lineage if self.parent else [])]


@dataclass
class World:
    zone: ZoneInfo
    week_start: str
    tables: dict

    def script(self):
        statements = []
        for table in self.tables.values():
            column_type, store = STORAGES[table.storage]
            key = "PRIMARY KEY" if table.has_primary_key else ""
            statements.append(
                f"CREATE TABLE {table.name} (id int {key}, parent_id int, name text, color text, amount numeric, "
                f"at {column_type})"
            )
            for row in table.rows:
                values = [*list(row.values())[:-1], row["at"] and store(row["at"], self.zone)]
                literals = ", ".join("NULL" if value is None else f"'{value}'" for value in values)
                statements.append(f"INSERT INTO {table.name} VALUES ({literals})")
        return ";".join(statements)

    def model(self):
        tables, metrics = {}, {}
        for name, table in self.tables.items():
            stored_as = {"stored_as": table.storage} if STORAGES[table.storage][0] != table.storage else {}
            joins = {"parent": {"table": table.parent.name, "columns": {"parent_id": "id"}}} if table.parent else {}
            tables[name] = {
                "key": ["id"],
                "display": "name",
                "time": "at",
                "joins": joins,
                "dimensions": {"name": {}, "color": {}, "at": stored_as},
                "measures": {"amount": {}},
            }
            red = [{"field": f"{name}.color", "values": ["red"]}]
            metrics[f"red_{name}"] = {"formula": f"sum({name}.amount)", "filters": red}
        model = {"time_zone": self.zone.key, "week_start": self.week_start, "tables": tables, "metrics": metrics}
        return yaml.safe_dump(model)


def random_world(chance):
    def sometimes_null(value):
        return None if chance.random() < 0.12 else value

    zone = ZoneInfo(chance.choice(["UTC", "America/New_York", "Europe/Berlin", "Asia/Kolkata", "Australia/Sydney"]))
    start, tables = datetime(FIRST_DAY.year, FIRST_DAY.month, FIRST_DAY.day, tzinfo=UTC), {}
    for number in range(chance.randint(3, 5)):
        parent = chance.choice(list(tables.values())) if tables else None
        table = Table(f"t{number}", parent, chance.choice(list(STORAGES)), chance.random() < 0.5)
        for row_id in range(chance.randint(25, 70) if parent else 9):
            table.rows.append(
                {
                    "id": row_id,
                    "parent_id": sometimes_null(chance.randrange(min(len(parent.rows), 12) + 2)) if parent else None,
                    "name": f"{table.name} no {row_id}",
                    "color": sometimes_null(chance.choice(["red", "green", "blue"])),
                    "amount": sometimes_null(Decimal(chance.randint(-500, 5000)) / 100),
                    "at": sometimes_null(start + timedelta(minutes=30 * chance.randrange(DAYS * 48))),
                }
            )
        tables[table.name] = table
    return World(zone, chance.choice(["monday", "sunday", "saturday"]), tables)


def _random_metric(table, chance):
    name = table.name
    functions = [f"{function}({name}.amount)" for function in ("sum", "avg", "min", "max", "median")]
    counts = [f"count({name})", f"count_distinct({name}.color)", *([f"count({name}.parent)"] if table.parent else [])]
    return chance.choice([*functions, *counts, f"red_{name}"])


def _random_filter(table, chance):
    color, amount = f"{table.name}.color", f"{table.name}.amount"
    colors = chance.sample(["red", "green", "blue", "mauve"], chance.randint(1, 2))
    return chance.choice(
        [
            {"field": color, "op": chance.choice(["in", "not_in"]), "values": colors},
            {"field": color, "op": chance.choice(["is_null", "not_null"])},
            {"field": color, "op": "contains", "values": ["RE"]},
            {"field": amount, "op": chance.choice(["gt", "gte", "lt", "lte"]), "values": [chance.randint(0, 400) / 10]},
            {"field": amount, "op": "between", "values": [5, 30]},
        ]
    )


def random_period(chance):
    start = FIRST_DAY + timedelta(days=chance.randint(-5, DAYS))
    return {"start": start.isoformat(), "end": (start + timedelta(days=chance.randint(0, 40))).isoformat()}


def random_query(world, chance):
    measured = chance.sample(list(world.tables.values()), chance.randint(1, 3))
    shared = [table for table in measured[0].lineage if all(table in other.lineage for other in measured)]
    metrics = [_random_metric(table, chance) for table in measured for _ in range(chance.randint(1, 2))]
    if chance.random() < 0.3:
        metrics.append(f"{chance.choice(metrics)} {chance.choice('+-*/')} {chance.choice(metrics)}")
    groups = [name for table in shared for name in (table.name, f"{table.name}.color")]
    return {
        "metrics": list(dict.fromkeys(metrics)),
        "dimensions": chance.sample(groups, chance.randint(0, 2)),
        "filters": [_random_filter(chance.choice(shared), chance) for _ in range(chance.randint(0, 2))],
        "period": random_period(chance) if chance.random() < 0.5 else None,
        "grain": chance.choice([None, None, "day", "week", "month", "quarter"]),
    }
