"""A chain of two shops, in which a viewer sees one region and no costs."""

CHAIN = """
    CREATE TABLE shops (id int PRIMARY KEY, region text, desks int);
    INSERT INTO shops VALUES (1, 'North', 3), (2, 'South', 5);
    CREATE TABLE orders (id int PRIMARY KEY, shop_id int, channel text, placed_on date, amount numeric, cost numeric);
    INSERT INTO orders VALUES
        (1, 1, 'web', current_date - 1, 10, 1), (2, 1, 'phone', current_date - 2, 20, 2),
        (3, 2, 'web', current_date - 3, 400, 3), (4, 1, 'web', current_date - 10, 15, 4),
        (5, 2, 'phone', current_date - 11, 200, 5), (6, 2, 'web', current_date - 100, 8000, 6);
    CREATE TABLE visits (seen_on date, guests int); INSERT INTO visits VALUES (current_date - 1, 7);
    ANALYZE;
"""
MODEL = """
time_zone: UTC
tables:
  shops:
    key: [id]
    row_filters: {region: regions}
    dimensions: {region: {}}
    measures: {desks: {}}
  orders:
    key: [id]
    time: placed_on
    joins: {shop: {table: shops, columns: {shop_id: id}}}
    dimensions: {channel: {}, placed_on: {}}
    measures: {amount: {}, cost: {hidden_from: [viewer]}}
  visits:
    time: seen_on
    dimensions: {seen_on: {}}
    measures: {guests: {}}
metrics:
  revenue: {formula: sum(orders.amount)}
  spending: {formula: sum(orders.cost)}
  guests: {formula: sum(visits.guests)}
"""
TILES = [
    {"id": "revenue", "show": "kpi", "width": 3, "height": 2, "query": {"metrics": ["revenue"]}},
    {"id": "regions", "query": {"metrics": ["revenue"], "dimensions": ["shops.region"]}},
    {"id": "guests", "show": "kpi", "width": 3, "height": 2, "query": {"metrics": ["guests"]}},
]


async def new_dashboard(user, project, tiles=TILES, title="Sales"):
    """Gives the fields that name it in a call."""
    body = {"title": title, "controls": {"period": "last 7 days"}, "tabs": [{"title": "Main", "tiles": tiles}]}
    return {"project_id": project, "id": (await user.call("create_dashboard", project_id=project, body=body))["id"]}
