"""A bakery's orders up to a given day: two regions, three products, and closed on Sundays."""

SCRIPT = """
CREATE TABLE orders (id serial PRIMARY KEY, ordered_at timestamp, region text, product text, amount numeric(10, 2));
INSERT INTO orders (ordered_at, region, product, amount)
SELECT day + interval '8 hours' + nth * interval '7 minutes', (ARRAY['North', 'South'])[1 + nth % 2],
       (ARRAY['Bread', 'Cake', 'Pie'])[1 + nth % 3], 4 + (hashtext(day::text || nth) & 255) / 100.0
FROM generate_series(({last} - 99)::timestamp, ({last})::timestamp, '1 day') AS day,
     generate_series(1, 60 + (hashtext(day::text) & 3)) AS nth
WHERE extract(isodow FROM day) <> {closed};
"""
MODEL = """
tables:
  orders:
    names: [order, 订单]
    key: [id]
    time: ordered_at
    row_filters: {region: region}
    dimensions:
      ordered_at: {}
      region: {names: [region, 地区]}
      product: {names: [product, 商品]}
    measures:
      amount: {format: money, unit: EUR}
metrics:
  revenue: {names: [revenue, 收入], formula: sum(orders.amount)}
  order_value: {names: [average order value], formula: revenue / count(orders)}
"""
NOW = "2025-06-18T10:00:00"
"""A Wednesday. The week before it is 9 to 15 June."""


async def bakery(stack, then="", last="date '2025-06-17'", closed=7):
    return await stack.project(SCRIPT.format(last=last, closed=closed) + then, model=MODEL)


async def up_to_date(stack, then=""):
    """Open every day, with orders until today."""
    return await bakery(stack, then, "(now() AT TIME ZONE 'UTC')::date", closed=0)


def step(id, kind, metric="revenue", by=None, **more):
    return {"id": id, "kind": kind, "query": {"metrics": [metric], "dimensions": [by] if by else []}, **more}


def plan(*steps, period="last week", **more):
    return {"period": period, "steps": list(steps or [step("figures", "figures")]), **more}


async def generate(api, project, description=None, **fields):
    asked = {"description": description} if description else {}
    return await api.call("generate_report", project_id=project, **asked, **{"now": NOW} | fields)


async def own_reports(user, project):
    listed = (await user.call("list_reports", project_id=project))["items"]
    return [each["id"] for each in listed if each["owner_id"] == user.user_id]


def section(report, title):
    [found] = [each for each in report["sections"] if each["title"] == title]
    return found


def card(report, metric):
    [found] = [each for each in report["cards"] if each["metric"] == metric]
    return found
