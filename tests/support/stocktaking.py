"""The users' ledger against what is stored, read with plain SQL and none of the product's code."""

from collections import Counter

from support.nats_nodes import CLIENT
from support.stack import eventually
from support.traffic import CLEAR, ROWS_A_LOAD

_MARKS = {
    "turn": """SELECT session_id FROM supervisor.turns
               JOIN supervisor.conversations ON conversations.id = conversation_id""",
    "saved query": "SELECT body ->> 'title' FROM workspace.records",
    "metric": "SELECT substr(reason, 15) FROM query.models WHERE reason LIKE 'define_metric %'",
    "calendar entry": "SELECT title FROM analyst.calendar",
    "API key": "SELECT name FROM identity.credentials WHERE kind = 'key' AND name <> 'events'",
    "rule": "SELECT rule ->> 'name' FROM watcher.rules",
    "report": "SELECT job #>> '{request,plan,title}' FROM report.reports WHERE job -> 'channel_ids' = '[]'",
    "sent report": "SELECT job #>> '{request,plan,title}' FROM report.reports WHERE job -> 'channel_ids' <> '[]'",
    "document": "SELECT replace(name, '.md', '') FROM knowledge.documents WHERE name LIKE 'mark%'",
}
_AUDITED = {
    "saved query": "create_saved_query",
    "calendar entry": "add_calendar_entry",
    "API key": "create_api_key",
    "rule": "create_alert_rule",
    "sent report": "start_report",
}
_UNDER_WAY = {
    "supervisor": "turns WHERE finished_at IS NULL",
    "report": "reports WHERE NOT is_settled",
    "knowledge": "ingestions WHERE file IS NOT NULL",
    "notifier": "deliveries WHERE status = 'pending'",
    "watcher": """rules WHERE checked_at IS NULL OR failing_since IS NOT NULL OR due_at < now()
                  OR EXISTS (SELECT FROM watcher.errands)""",
}


class Stocktaking:
    def __init__(self, cluster, services, ledger, inbox, told):
        self._cluster, self._services, self._ledger, self._inbox = cluster, services, ledger, inbox
        self._told = told
        self.counts, self.faults = Counter(), []

    async def take(self):
        await self._settle()
        stored = {kind: await self._stored(kind) for kind in {kind for kind, _ in self._ledger.writes}}
        self._compare(stored)
        await self._check_audit(stored)
        if "notifier" in self._services:
            await self._check_messages()
        if "events" in self._services:
            await self._check_events()

    async def _column(self, sql, database="leadline"):
        return [row[0] for row in await self._cluster.sql(database, sql)]

    async def _settle(self):
        tables = [f"{name}.{table}" for name, table in _UNDER_WAY.items() if name in self._services]
        tables += [f"{name.replace('-', '_')}.outbox" for name in self._services if name != "gateway"]
        sql = " UNION ALL ".join(f"SELECT '{table.split()[0]}' FROM {table}" for table in tables)

        async def is_quiet():
            return not await self._column(sql) and not await self._cluster.nats.waiting()

        # A message whose taker died comes again after 30 s.
        try:
            await eventually(is_quiet, 180)
        except TimeoutError:
            left = dict(Counter(await self._column(sql))) | await self._cluster.nats.waiting()
            self.faults.append(f"never finished: {left}")

    async def _check_events(self):
        """Each end of a turn is told, under one id."""
        told = self._told
        if dead := (await self._cluster.nats.streams())[f"leadline_dead_{CLIENT}"]["state"]["messages"]:
            self.faults.append(f"{dead} dead letters")
        events = {event["id"]: event for event in told}
        self.counts.update({"events told": len(events), "events repeated": len(told) - len(events)})
        got = Counter(event["subject"] for event in events.values() if "turn.completed" in event["type"])
        ends = Counter(
            await self._column(
                """SELECT turn_id::text FROM supervisor.events
                   WHERE convert_from(event, 'UTF8')::json #>> '{event,type}' IN ('done', 'error')"""
            )
        )
        self.faults += [f"turn {turn} was told {got[turn]} times" for turn in (got - ends) + (ends - got)]

    async def _stored(self, kind):
        if kind != "rows":
            return Counter(await self._column(_MARKS[kind]))
        rows = Counter()
        for database in await self._column("SELECT name FROM query.file_stores"):
            rows.update(await self._column("SELECT mark FROM leadline_files.marks WHERE mark LIKE 'mark%'", database))
        return Counter({mark: count / ROWS_A_LOAD for mark, count in rows.items()})

    def _compare(self, stored):
        for (kind, mark), is_acknowledged in self._ledger.writes.items():
            times = stored[kind][mark]
            if times not in (0, 1) or (is_acknowledged and not times):
                self.faults.append(f"{kind} {mark} is stored {times:g} times")
            if is_acknowledged:
                self.counts.update({"acknowledged": 1, "lost": not times})
            else:
                self.counts["unacknowledged, and made" if times else "unacknowledged, and not made"] += 1
            self.counts["applied twice"] += times > 1
        for kind, marks in stored.items():
            self.faults += [f"nobody sent {kind} {mark}" for mark in marks if (kind, mark) not in self._ledger.writes]

    async def _check_audit(self, stored):
        """Entries reach the log through the outbox and JetStream."""
        for kind in _AUDITED.keys() & stored.keys():
            sql = f"""SELECT substring(input FROM 'mark_[0-9a-f]+') FROM identity.audit
                      WHERE operation = '{_AUDITED[kind]}' AND outcome = 'ok' AND input LIKE '%mark%'"""
            logged = Counter(await self._column(sql))
            self.counts["audit entries matched"] += (logged & stored[kind]).total()
            for mark in (logged - stored[kind]) + (stored[kind] - logged):
                self.faults.append(f"{kind} {mark} has {logged[mark]} audit entries")

    async def _check_messages(self):
        """A webhook may get a message again after a crash, but only under the same id."""
        events = {posted.headers["webhook-id"]: posted.json for posted in self._inbox.items}
        self.counts.update({"messages": len(events), "messages repeated": len(self._inbox.items) - len(events)})
        got = Counter(
            event["data"]["id"] if event["type"] == "report" else event["data"]["details"]["rule_id"]
            for event in events.values()
            if event["type"] in ("report", "alert")
        )
        owed = await self._column(
            "SELECT id::text FROM report.reports WHERE status = 'done' AND job -> 'channel_ids' <> '[]'"
        )
        if "watcher" in self._services:
            owed += (rules := await self._column("SELECT id::text FROM watcher.rules"))
            if sorted(await self._column("SELECT rule_id::text FROM watcher.incidents")) != sorted(rules):
                self.faults.append("not every rule has one incident")
        self.faults += [
            f"{about} got {got[about]} messages" for about in {*owed, *got} if got[about] != (about in owed)
        ]
        codes = await self._column("SELECT error ->> 'code' FROM report.reports WHERE status = 'failed'")
        self.counts["reports that failed with a clear error"] = sum(code in CLEAR for code in codes)
        self.faults += [f"a report failed with {code}" for code in codes if code not in CLEAR]
