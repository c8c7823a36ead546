"""An announcement as a message, and an incident as the plan of the report that follows it."""

from dataclasses import dataclass
from statistics import median
from urllib.parse import urlencode
from uuid import UUID

from leadline.contracts.alerts import Reading
from leadline.contracts.messages import Message
from leadline.contracts.plans import Plan, Step
from leadline.contracts.query import Filter, Query
from leadline.watcher.announcing import Announcement
from leadline.watcher.judging import Judge
from leadline.watcher.telling import Teller
from leadline.watcher.timetable import Period
from leadline.watcher.tracking import Case
from leadline.watcher.watches import hours_of

MOST_LINES = 12


def link_to(public_url: str, project_id: str, **what: object) -> str:
    return f"{public_url.rstrip('/')}/alerts?{urlencode({'project': project_id, **what})}"


@dataclass(frozen=True)
class Composer:
    judge: Judge
    teller: Teller
    project_id: str
    rule_id: UUID
    public_url: str

    def message(self, announcement: Announcement) -> Message:
        say, what, lead = self.teller.say, announcement.what, announcement.cases[0]
        cases = sorted(announcement.cases, key=_size, reverse=True)
        lines = [self._line(case, what) for case in cases[:MOST_LINES]]
        lines += [say("and_more", count=len(cases) - MOST_LINES)] if cases[MOST_LINES:] else []
        if lead.kind == "metric":
            lines += [say("report_follows")] if self.has_report(announcement) else []
            lines.append(say("of_rule", title=self.teller.title()))
        elif lead.is_open:
            lines.append(say("absent_advice"))
        return Message(
            id=announcement.id,
            kind="recovery" if what == "recovery" else "alert",
            about=announcement.about,
            language=say.language,
            title=self._title(announcement)[:1000],
            lines=[line[:4000] for line in lines],
            link=link_to(self.public_url, self.project_id, incident=lead.id),
            data={
                "event": what,
                "rule_id": str(self.rule_id),
                "incidents": [
                    {"id": str(case.id), "kind": case.kind, "is_open": case.is_open}
                    | case.last.model_dump(mode="json", exclude={"text"})
                    for case in cases
                ],
            },
        )

    def has_report(self, announcement: Announcement) -> bool:
        is_new = announcement.what == "alert" and announcement.is_first
        return is_new and announcement.cases[0].kind == "metric" and self.teller.watch.rule.report

    def plan(self, announcement: Announcement) -> Plan:
        """For several values at once it is about the whole, whose cause will name them."""
        watch, lead = self.teller.watch, max(announcement.cases, key=_size)
        table, asked, reading = watch.timetable, watch.profile.query, lead.first
        period = table.at(reading.start)
        filters = asked.filters[: len(watch.rule.filters)]
        if len(announcement.cases) == 1:
            for name, cell in zip(watch.profile.value_fields, lead.cells, strict=False):
                filters.append(Filter(field=name, op="is_null") if cell is None else Filter(field=name, values=[cell]))
        filters += hours_of(watch.rule, period)
        baseline = self._baseline(reading, period)
        query = Query(metrics=asked.metrics, related=asked.related, time=asked.time)
        return Plan(
            title=self.teller.say("report_title", title=self._title(announcement))[:200],
            period=period.days,
            baseline=baseline and baseline.days,
            filters=filters,
            steps=[Step(id=kind, kind=kind, query=query) for kind in ("figures", "trend", "cause")],
        )

    def _baseline(self, reading: Reading, period: Period) -> Period | None:
        """The rule's own, or else the latest ordinary one: against a holiday or an incident, a fall may be a rise."""
        table = self.teller.watch.timetable
        if reading.baseline_start and (table.grain != "hour" or reading.baseline_start.hour == period.start.hour):
            return table.at(reading.baseline_start)
        if not (earlier := dict(self.judge.usual(period, reading.of))):
            return table.earlier(period, self.teller.watch.same_slot)
        usual = median(earlier.values()) if reading.expected is None else reading.expected
        near_enough = abs((reading.value or 0) - usual) / 4
        return min(earlier, key=lambda other: max(abs(earlier[other] - usual), near_enough))

    def _title(self, announcement: Announcement) -> str:
        say, cases = self.teller.say, announcement.cases
        title = (
            say("title_several", rule=self.teller.title("statement"), count=len(cases))
            if cases[1:]
            else cases[0].headline
        )
        if announcement.what == "reminder":
            return say("title_reminder", title=title)
        if announcement.what == "recovery":
            endings = {case.ending for case in cases}
            return say(f"title_{endings.pop() if len(endings) == 1 else 'arrived'}", title=title)
        return title if any(case.is_open for case in cases) else say("title_past", title=title)

    def _line(self, case: Case, what: str) -> str:
        say = self.teller.say
        since = say("since", when=self.teller.when(case.first.start)) if case.periods > 1 else ""
        parts = (case.resolution,) if what == "recovery" else (case.last.text, since, case.resolution)
        return say("space").join(filter(None, parts))


def _size(case: Case) -> float:
    reading: Reading = case.first
    return abs((reading.value or 0) - (reading.expected or 0))
