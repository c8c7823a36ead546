"""Imports the public Ossie and dbt models, binds them to generated tables, and compares with plain SQL."""

import asyncio
import json
from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import isclose
from pathlib import Path

import jsonschema
import yaml

from evals.bench import Bench
from leadline.cli.client import Json

_SEED = """
SELECT setseed(0.25);
CREATE FUNCTION pick(n int) RETURNS int AS 'SELECT 1 + floor(random() * n)::int' LANGUAGE sql;
CREATE FUNCTION maybe(x anyelement) RETURNS anyelement AS 'SELECT CASE WHEN random() > 0.1 THEN x END' LANGUAGE sql;
"""
# Some keys are null or lead nowhere, some customers and stores have no sales, and some amounts are null.
_RETAIL = """
CREATE TABLE date_dim AS SELECT n d_date_sk, d d_date, extract(year FROM d)::int d_year,
    to_char(d, 'YYYY"Q"Q') d_quarter_name, to_char(d, 'FMMonth') d_month_name
    FROM generate_series(1, 600) n, LATERAL (SELECT date '2023-01-01' + n d) t;
CREATE TABLE customer AS SELECT n c_customer_sk, 'C' || n c_customer_id, 'First' || pick(6) c_first_name,
    maybe('Last' || pick(5)) c_last_name, n || '@example.com' c_email_address FROM generate_series(1, 300) n;
CREATE TABLE item AS SELECT n i_item_sk, 'I' || n i_item_id, 'Item ' || n i_item_desc,
    maybe('Brand' || pick(7)) i_brand, 'Category' || pick(4) i_category, pick(5000) / 100.0 i_current_price
    FROM generate_series(1, 60) n;
CREATE TABLE store AS SELECT n s_store_sk, 'S' || n s_store_id, 'Store ' || n s_store_name, 'City' || pick(5) s_city,
    'State' || pick(3) s_state, maybe(pick(40)) s_number_employees FROM generate_series(1, 14) n;
CREATE TABLE store_sales AS SELECT maybe(pick(600)) ss_sold_date_sk, 1 + n % 63 ss_item_sk, n / 3 ss_ticket_number,
    maybe(pick(250)) ss_customer_sk, maybe(pick(12)) ss_store_sk, pick(9) ss_quantity,
    pick(5000) / 100.0 ss_sales_price, maybe(pick(40000) / 100.0) ss_ext_sales_price,
    (pick(9000) - 3000) / 100.0 ss_net_profit FROM generate_series(1, 5000) n;
"""
_SALES = """store_sales LEFT JOIN date_dim ON d_date_sk = ss_sold_date_sk LEFT JOIN item ON i_item_sk = ss_item_sk
    LEFT JOIN store ON s_store_sk = ss_store_sk LEFT JOIN customer ON c_customer_sk = ss_customer_sk"""
_BY_STORE = {"store.s_state": "s_state", "store.s_city": "s_city"}
_BY_CUSTOMER = {"customer.c_last_name": "c_last_name", "customer.customer_full_name": "c_first_name||' '||c_last_name"}
_BY_ANY = _BY_STORE | _BY_CUSTOMER | {"item.i_brand": "i_brand", "date_dim.d_quarter_name": "d_quarter_name"}

_CLAIMS = """claim c LEFT JOIN catastrophe k USING (catastrophe_identifier)
    LEFT JOIN insurable_object o USING (insurable_object_identifier)"""
_BY_CLAIM = {
    "catastrophe.catastrophe_name": "k.catastrophe_name",
    "insurable_object.insurable_object_type": "o.insurable_object_type_code",
}
_LOSSES = f"claim_amount a LEFT JOIN ({_CLAIMS}) ON c.claim_identifier = a.claim_identifier"
_BY_LOSS = _BY_CLAIM | {"claim_amount.amount_type_code": "a.amount_type_code"}
_PAID, _RESERVED = (
    f"coalesce(sum(a.claim_amount) FILTER (WHERE a.claim_amount_identifier IN (SELECT * FROM {table})), 0)"
    for table in ("loss_payment", "loss_reserve")
)
_BY_POLICY = {"policy.status_code": "p.status_code"}
_BY_PREMIUM = _BY_POLICY | {
    "premium.has_premium": "(SELECT 1 FROM premium m WHERE m.policy_amount_identifier = a.policy_amount_identifier)"
}
_POLICY_AMOUNTS = "policy_amount a LEFT JOIN policy p USING (policy_identifier)"

# For each metric: its value, its rows, its time, what to group it by, and what it is divided by.
Gold = tuple[str, str, str | None, dict[str, str], tuple[str, str] | None]
_TOTAL = "sum(ss_ext_sales_price)"
_OSSIE: dict[str, Gold] = {
    "total_sales": (_TOTAL, _SALES, "d_date", _BY_ANY, None),
    "total_profit": ("sum(ss_net_profit)", _SALES, "d_date", _BY_ANY, None),
    "sales_by_brand": (_TOTAL, _SALES, "d_date", _BY_ANY, None),
    "customer_lifetime_value": (_TOTAL, _SALES, None, _BY_CUSTOMER, ("count(DISTINCT c_customer_sk)", "customer")),
    "store_productivity": (_TOTAL, _SALES, None, _BY_STORE, ("sum(s_number_employees)", "store")),
}
_DBT: dict[str, Gold] = {
    "claims": ("count(company_claim_number)", _CLAIMS, "claims_made_date", _BY_CLAIM, None),
    "avg_time_to_settle_claim": (
        "avg(claim_close_date - claim_open_date)",
        _CLAIMS,
        "claims_made_date",
        _BY_CLAIM,
        None,
    ),
    "total_claim_amount": ("sum(a.claim_amount)", _LOSSES, "event_date", _BY_LOSS, None),
    "loss_payment_amount": (_PAID, _LOSSES, "event_date", _BY_LOSS, None),
    "loss_reserve_amount": (_RESERVED, _LOSSES, "event_date", _BY_LOSS, None),
    "total_loss_amount": (f"{_PAID} + {_RESERVED}", _LOSSES, "event_date", _BY_LOSS, None),
    "number_of_policies": ("count(*)", "policy p", "effective_date", _BY_POLICY, None),
    "total_policy_amount": ("sum(a.policy_amount)", _POLICY_AMOUNTS, "a.effective_date", _BY_PREMIUM, None),
    "fire_claim.premium": ("sum(premium)", "fire_claim", None, {"fire_claim.fireplace": "fireplace"}, None),
}
_ROWS = {"claim_amount": 900, "policy_amount": 900, "claim": 200, "policy": 200}


def _insurance(documents: list[Json]) -> str:
    """A table for each semantic model, with the columns that it names. One with only a key marks some of the rows."""
    script = []
    for model in (model for document in documents for model in document["semantic_models"]):
        columns: dict[str, str] = {}
        for item in (item for key in ("entities", "measures", "dimensions") for item in model.get(key, [])):
            values = {"primary": "n", "foreign": "maybe(pick(220))", "categorical": "maybe('v' || pick(4))"}
            values["time"] = "1950 + pick(60)" if "year" in item["name"] else "date '2023-01-01' + pick(500)"
            if (name := str(item.get("expr", item["name"]))).isidentifier():
                columns.setdefault(name.lower(), values.get(item.get("type"), "maybe(pick(90000) / 100.0)"))
        table = model["model"].split("'")[1]
        rows = "generate_series(1, 900) n WHERE random() < 0.4" if len(columns) == 1 else None
        listed = ", ".join(f"{value} AS {name}" for name, value in columns.items())
        rows = rows or f"generate_series(1, {_ROWS.get(table, 150)}) n"
        script.append(f"CREATE TABLE {table} AS SELECT {listed} FROM {rows};")
    return "\n".join(script)


def _cases(golds: dict[str, Gold]) -> Iterator[tuple[Json, str]]:
    for metric, (value, rows, time, groups, divisor) in golds.items():
        for group, grain in product([None, *groups], [None, "month", "year"] if time else [None]):
            query = {"metrics": [metric], "dimensions": [group] if group else [], "grain": grain}
            keys = [f"date_trunc('{grain}', {time})::date"] * bool(grain) + ([groups[group]] if group else [])
            by = f"GROUP BY {', '.join(map(str, range(1, len(keys) + 1)))}" if keys else ""
            sql = f"SELECT {', '.join([*keys, value])} FROM {rows} {by}"
            if divisor:
                key = f"{groups[group]} AS g" if group else "0 AS g"
                top, bottom = (f"(SELECT {key}, {v} AS v FROM {r} GROUP BY 1)" for v, r in ((value, rows), divisor))
                sql = f"""SELECT {"g," * bool(group)} coalesce(sum(a), 0) / nullif(sum(b), 0) FROM (
                    SELECT g, v a, NULL::numeric b FROM {top} x UNION ALL SELECT g, NULL, v FROM {bottom} y) z {by}"""
            yield query, sql


async def _compare(bench: Bench, title: str, project: str, database: str, golds: dict[str, Gold]) -> None:
    verdicts: Counter[str] = Counter()
    for query, sql in _cases(golds):
        request = {"project_id": project, "query": query, "use_model": False}
        status, result = await asyncio.to_thread(bench.client.attempt, "POST", "/agent/query", json=request)
        expected = await bench.rows(database, sql)
        verdict = "failed" if status != 200 else "right" if _agree(result, expected) else "wrong"
        verdicts[verdict] += 1
        if verdict != "right":
            print(f"  {verdict}: {query}\n      {result.get('message') or result['rows'][:4]}, expected {expected[:4]}")
    print(
        f"{title}: {verdicts.total()} queries; " + ", ".join(f"{verdicts[v]} {v}" for v in ("right", "wrong", "failed"))
    )


def _agree(result: Json, expected: list[list[object]]) -> bool:
    """A row that is 0 or empty may be absent on either side."""
    got, wanted = (
        {tuple(map(str, row[:-1])): float(str(row[-1])) for row in rows if row[-1]}
        for rows in (result["rows"], expected)
    )
    return bool(got) and got.keys() == wanted.keys() and all(isclose(got[key], wanted[key]) for key in got)


async def _evaluate(
    bench: Bench, name: str, paths: list[Path], script: str, golds: dict[str, Gold], schema: Json
) -> None:
    async def call(operation: str, project: str, **fields: object) -> Json:
        return await asyncio.to_thread(bench.client.call, operation, {"project_id": project, **fields})

    files = [{"name": path.name, "text": path.read_text("utf-8")} for path in paths]
    imported = await call("import_semantic_model", name, files=files)
    await bench.project(name, _SEED + script)
    broken = (await call("get_semantic_model", name))["broken"]
    print(f"{name}: {imported['tables']} tables, {imported['metrics']} metrics, {len(broken)} out of use")
    for line in (*broken, *(f"{item['place']}: {item['reason']}" for item in imported["omitted"])):
        print(f"  {line}")
    if unchecked := yaml.safe_load(imported["yaml"])["metrics"].keys() - golds.keys():
        print(f"  not compared: {', '.join(unchecked)}")
    await _compare(bench, f"{name}, imported and then connected", name, name, golds)

    await call("connect_source", f"{name}_drafted", dsn=bench.dsn(name))
    await call("import_semantic_model", f"{name}_drafted", files=files)
    await _compare(bench, f"{name}, connected and then imported", f"{name}_drafted", name, golds)

    document = yaml.safe_load((await call("export_semantic_model", name))["yaml"])
    errors = [error.message for error in jsonschema.Draft202012Validator(schema).iter_errors(document)]
    print(f"{name}, exported: {len(errors)} schema errors", *errors[:5])
    del document["semantic_model"][0]["custom_extensions"]
    await call("import_semantic_model", f"{name}_again", files=[{"name": "export", "text": json.dumps(document)}])
    await call("connect_source", f"{name}_again", dsn=bench.dsn(name))
    # Ossie cannot say which of a table's times is the usual one.
    timeless: dict[str, Gold] = {
        metric: (value, rows, None, groups, divisor)
        for metric, (value, rows, _, groups, divisor) in golds.items()
        if metric in {item["name"] for item in document["semantic_model"][0]["metrics"]}
    }
    await _compare(bench, f"{name}, exported and imported from its SQL alone", f"{name}_again", name, timeless)


async def run(bench: Bench, folder: Path) -> None:
    schema = json.loads((folder / "ossie/osi-schema.json").read_bytes())
    await _evaluate(bench, "ossie", [folder / "ossie/tpcds_semantic_model.yaml"], _RETAIL, _OSSIE, schema)
    paths = sorted(folder.glob("dbt_acme/*.yaml"))
    await _evaluate(
        bench, "dbt", paths, _insurance([yaml.safe_load(path.read_bytes()) for path in paths]), _DBT, schema
    )
