"""A project whose data reaches up to the real clock, and short ways to make and check its alert rules."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from support.stack import Api, Stack, eventually

FALL = {"kind": "change", "direction": "fall", "percent": 20, "against": "week_ago"}

# Twelve sales an hour, one at each till, in two shops. The day in progress is whole, so no test depends on the hour.
SHOPS_SQL = """
CREATE TABLE sales (id int PRIMARY KEY, sold_at timestamptz NOT NULL, shop text, till text, amount numeric);
CREATE TABLE visits (id int PRIMARY KEY, visited_at timestamptz NOT NULL);
SET TimeZone = 'UTC';
INSERT INTO sales
SELECT n, current_date - 45 + n * interval '5 minutes' + interval '1 minute', (ARRAY['North', 'South'])[1 + n % 2],
       'till ' || n % 12, 10 + n % 3
FROM generate_series(0, 46 * 288 - 1) AS n;
INSERT INTO visits SELECT id, sold_at FROM sales;
CREATE INDEX ON sales (sold_at);
ANALYZE;
"""


def day(ago):
    return str(datetime.now(UTC).date() - timedelta(days=ago))


@dataclass
class Alerts:
    stack: Stack
    project: str
    api: Api

    @classmethod
    async def on(cls, stack, script):
        project = await stack.project(script, time_zone="UTC")
        await stack.sql("postgres", f"ALTER DATABASE {project} SET TimeZone = 'UTC'")
        return cls(stack, project, stack.admin)

    def as_user(self, api):
        return replace(self, api=api)

    async def sql(self, statement):
        return await self.stack.sql(self.project, statement)

    async def call(self, operation, **fields):
        return await self.api.call(operation, project_id=self.project, **fields)

    async def attempt(self, operation, **fields):
        return await self.api.attempt(operation, project_id=self.project, **fields)

    async def rule(self, enabled=True, **fields):
        """A new rule, after its first check."""
        rule = {"metric": "sum(sales.amount)", "report": False} | fields
        made = await self.call("create_alert_rule", rule=rule, enabled=enabled)
        await self._until("due")
        return await self.call("get_alert_rule", id=made["id"])

    async def check(self, rule=None):
        await self.call("check_alert_rules", id=rule and rule["id"])
        await self._until("due")
        return rule and await self.call("get_alert_rule", id=rule["id"])

    async def all_sent(self):
        await self._until("unsent")

    async def incidents(self, wanted=bool):
        return list(filter(wanted, (await self.call("list_alert_incidents", limit=500))["items"]))

    async def _until(self, count):
        async def is_zero():
            return not (await self.call("get_watcher_status"))[count]

        await eventually(is_zero, 60)
