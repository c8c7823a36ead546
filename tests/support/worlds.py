"""Random schemas and data: nulls, orphans, fan-out, empty groups, and a daylight-saving change."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, time, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import yaml

START = datetime(2024, 1, 20, tzinfo=UTC)
DAYS = 85
ZONES = ["UTC", "America/New_York", "Europe/Berlin", "Asia/Kolkata", "Australia/Sydney"]
COLORS = ["red", "green", "blue"]
RATES = {"USD": Decimal(1), "EUR": Decimal("1.25")}
ROLES = ("origin", "destination")
PLACES = {(x, y): {"name": f"place {x}{y}", "color": COLORS[x + y]} for x in range(2) for y in range(2)}
STORAGES = {
    "timestamptz": ("timestamptz", {}, lambda at: at.isoformat()),
    "timestamp": ("timestamp", {}, lambda at: at.replace(tzinfo=None)),
    "utc": ("timestamp", {"stored_in": "UTC"}, lambda at: at.astimezone(UTC).replace(tzinfo=None)),
    "date": ("date", {}, lambda at: at.date()),
    "epoch_seconds": ("bigint", {"stored_as": "epoch_seconds"}, lambda at: int(at.timestamp())),
    "epoch_millis": ("bigint", {"stored_as": "epoch_millis"}, lambda at: int(at.timestamp() * 1000)),
    "yyyymmdd": ("int", {"stored_as": "yyyymmdd"}, lambda at: f"{at:%Y%m%d}"),
}
COLUMNS = {"parent_id": "int", "name": "text", "color": "text", "currency": "text", "amount": "numeric"}
COLUMNS |= {f"{role}_{axis}": "int" for role in ROLES for axis in "xy"}


@dataclass(eq=False)
class Table:
    """Its rows have `id`, `at` in the world's zone, and the COLUMNS."""

    name: str
    parent: "Table | None"
    storage: str
    has_primary_key: bool
    rows: list = field(default_factory=list)
    rules: list = field(default_factory=list)

    @property
    def lineage(self):
        return [self, *(self.parent.lineage if self.parent else [])]

    @property
    def has_hours(self):
        return self.storage not in ("date", "yyyymmdd")

    def statements(self):
        time_type, _, store = STORAGES[self.storage]
        key = "PRIMARY KEY" if self.has_primary_key else ""
        columns = ", ".join(f"{name} {kind}" for name, kind in COLUMNS.items())
        yield f"CREATE TABLE {self.name} (id int {key}, at {time_type}, {columns})"
        for row in self.rows:
            yield _insert(self.name, [row["id"], row["at"] and store(row["at"]), *(row[name] for name in COLUMNS)])

    def spec(self):
        joins = {role: {"table": "places", "columns": {f"{role}_x": "x", f"{role}_y": "y"}} for role in ROLES}
        if self.parent:
            joins["parent"] = {"table": self.parent.name, "columns": {"parent_id": "id"}}
        return {
            "key": ["id"],
            "display": "name",
            "time": "at",
            "filters": self.rules,
            "joins": joins,
            "dimensions": {
                **{name: {} for name in ("name", "color", "currency")},
                "at": STORAGES[self.storage][1],
                "band": {"column": "amount", "buckets": [5, 20]},
            },
            "measures": {
                "amount": {},
                "price": {"column": "amount", "currency": "currency"},
                "stock": {"column": "amount", "aggregate": "last"},
                "balance": {"column": "amount", "aggregate": "last", "series": ["parent_id"]},
            },
        }


@dataclass
class World:
    zone: ZoneInfo
    week_start: str
    now: datetime
    """On the wall clock."""
    tables: dict = field(default_factory=dict)
    metrics: dict = field(default_factory=dict)
    segments: dict = field(default_factory=dict)

    def children(self, table):
        return [other for other in self.tables.values() if other.parent is table]

    def script(self):
        statements = ["CREATE TABLE places (x int, y int, name text, color text)"]
        statements += [_insert("places", [*key, *place.values()]) for key, place in PLACES.items()]
        return ";".join([*statements, *(text for table in self.tables.values() for text in table.statements())])

    def model(self):
        places = {"key": ["x", "y"], "display": "name", "dimensions": {"name": {}, "color": {}}}
        model = {
            "time_zone": self.zone.key,
            "week_start": self.week_start,
            "currency": {"report_in": "USD", "rates": {"EUR": str(RATES["EUR"])}},
            "tables": {"places": places, **{name: table.spec() for name, table in self.tables.items()}},
            "metrics": self.metrics,
            "segments": self.segments,
        }
        return yaml.safe_dump(model)


def _insert(table, values):
    literals = ", ".join("NULL" if value is None else f"'{value}'" for value in values)
    return f"INSERT INTO {table} VALUES ({literals})"


def is_color(table, color):
    return {"field": f"{table.name}.color", "op": "in", "values": [color]}


def random_world(chance):
    now = START.replace(tzinfo=None) + timedelta(days=chance.choice([69, 70, 76, 80, 84, 100]), minutes=795)
    world = World(ZoneInfo(chance.choice(ZONES)), chance.choice(["monday", "sunday", "saturday"]), now)
    for number in range(chance.randint(3, 5)):
        parent = chance.choice(list(world.tables.values())) if world.tables else None
        table = Table(f"t{number}", parent, chance.choice(list(STORAGES)), chance.random() < 0.5)
        table.rows = _random_rows(world, table, chance)
        if chance.random() < 0.2:
            table.rules = [{"field": f"{table.name}.amount", "op": "gte", "values": [0]}]
        world.tables[table.name] = table
        world.metrics[f"red_{table.name}"] = {
            "formula": f"sum({table.name}.amount)",
            "filters": [is_color(table, "red")],
        }
        if parent:
            _add_journeys(world, table, chance)
    return world


def _random_rows(world, table, chance):
    def sometimes_null(value):
        return None if chance.random() < 0.12 else value

    first = START + timedelta(days=chance.choice([0, 0, 15]))
    last = START + timedelta(days=chance.choice([DAYS, DAYS, 69, 55]))
    if chance.random() < 0.7:
        last = min(last, world.now.replace(tzinfo=world.zone).astimezone(UTC))
    parents, rows = table.parent.rows[:12] if table.parent else [], []
    for row_id in range(chance.randint(40, 90) if parents else 20):
        parent_id = chance.randrange(len(parents) + 2)
        at = first + timedelta(minutes=30 * chance.randrange((last - first) // timedelta(minutes=30)))
        if parent_id < len(parents) and parents[parent_id]["at"] and chance.random() < 0.5:
            at = min(last, parents[parent_id]["at"].astimezone(UTC) + timedelta(hours=6 * chance.randrange(-1, 14)))
        elif chance.random() < 0.1:
            at = last - timedelta(hours=chance.randrange(30))
        rows.append(
            {
                "id": row_id,
                "at": sometimes_null(_as_kept(at.astimezone(world.zone), table)),
                # The last two are orphans.
                "parent_id": sometimes_null(parent_id if parent_id < len(parents) else 900 + parent_id),
                "name": f"{table.name} no {row_id}",
                "color": sometimes_null(chance.choice(COLORS)),
                "currency": chance.choice(list(RATES)),
                "amount": sometimes_null(Decimal(chance.randint(-500, 5000)) / 100),
                **{f"{role}_{axis}": chance.choice([0, 0, 1, 1, 2, None]) for role in ROLES for axis in "xy"},
            }
        )
    return rows


def _as_kept(at, table):
    """A date loses its time of day, and a wall-clock time loses which of two repeated hours it was."""
    if not table.has_hours:
        return datetime.combine(at.date(), time(), at.tzinfo)
    return at.replace(fold=1) if table.storage == "timestamp" else at


def _add_journeys(world, table, chance):
    name, rows = table.name, f"{table.name}.parent"
    cohort = {"rows": rows, "unit": chance.choice(["day", "week", "month"]), "ages": [1, 2]}
    only = [is_color(table, "red")] if chance.random() < 0.3 else []
    world.metrics[f"retention_{name}"] = {"retention": cohort, "filters": only}
    value = chance.choice([f"sum({name}.amount)", f"red_{name}", f"count({name})"])
    world.metrics[f"ltv_{name}"] = {"ltv": {**cohort, "value": value}}
    steps = [{"rows": table.parent.name, "filters": []}] if chance.random() < 0.5 else []
    while len(steps) < 3:
        other = chance.choice(world.children(table.parent))
        steps.append({"rows": f"{other.name}.parent", "filters": [is_color(other, chance.choice(COLORS[:2]))]})
    world.metrics[f"funnel_{name}"] = {"funnel": {"within_hours": chance.choice([48, 240, 900]), "steps": steps}}
    world.segments[f"keen_{name}"] = {
        "table": table.parent.name,
        "filters": [{"field": f"{table.parent.name}.color", "op": "not_in", "values": ["blue"]}],
        "related": [{"rows": rows, "having": [{"field": f"count({name})", "op": "gte", "values": [3]}]}],
    }
