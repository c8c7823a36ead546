"""A live check of one owner's rules: read, judge, and commit incidents together with their messages."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from uuid import uuid5

import structlog

from leadline.contracts.access import SERVICE, Caller, Permission
from leadline.contracts.errors import DeadlineExceeded, LeadlineError, NotFound, SourceFailed
from leadline.contracts.identity import RESOLVE_USER, OfUser
from leadline.contracts.messages import Message
from leadline.contracts.reports import IncidentReport
from leadline.runtime.bus import Bus
from leadline.runtime.database import Pool
from leadline.runtime.settings import Settings
from leadline.runtime.telemetry import agent_span
from leadline.runtime.wrapper import as_leadline_error
from leadline.watcher import store
from leadline.watcher.announcing import SUPPRESSION, announce, owed
from leadline.watcher.composing import Composer, link_to
from leadline.watcher.computing import computed
from leadline.watcher.errands import Errand
from leadline.watcher.opinions import consult
from leadline.watcher.reading import Reader
from leadline.watcher.sharing import Need
from leadline.watcher.store import Claim
from leadline.watcher.telling import PHRASES, Teller
from leadline.watcher.tracking import Case, Tracker, pending
from leadline.watcher.watches import Watch

log = structlog.get_logger(__name__)

_MINUTE = timedelta(minutes=1)
_SETTLING = _MINUTE
"""After a period's end, for rows that are on their way."""
_PATIENCE = 10 * _MINUTE
"""With a failure that may pass, before the owner is told."""
_LONGEST_RETRY = 15 * _MINUTE


async def owner_of(bus: Bus, owner_id: str, project_id: str, permission: Permission = Permission.EDIT) -> Caller:
    """With their rights of this moment."""
    try:
        owner = await bus.call(RESOLVE_USER, OfUser(user_id=owner_id), SERVICE)
    except NotFound:
        raise NotFound(PHRASES["en"]("owner_gone", user=owner_id)) from None
    owner.require(permission, project_id)
    return owner


@dataclass(frozen=True)
class Checker:
    pool: Pool
    bus: Bus
    settings: Settings
    on_commit: Callable[[], None]

    async def check(self, claims: list[Claim], slots: asyncio.Semaphore) -> None:
        project_id, owner_id, now = claims[0].project_id, claims[0].owner_id, datetime.now(UTC)
        await store.load_cases(self.pool, claims)
        with agent_span("agent.watcher", owner_id, project_id):
            try:
                owner = await owner_of(self.bus, owner_id, project_id)
            except LeadlineError as error:
                await self._commit([self._failed(claim, error, now) for claim in claims])
                return
            with closing(Reader(self.bus, owner, project_id, now, slots)) as reader:
                for language in {claim.language for claim in claims}:
                    # Each rule then meets the failure by itself.
                    with suppress(Exception):
                        await reader.prepare((claim.rule for claim in claims if claim.language == language), language)
                needs = await asyncio.gather(*(self._need(claim, reader) for claim in claims))
                reader.expect([need for need in needs if need])
                # Each metric commits by itself, so that neither a slow one nor a language model holds up the others.
                groups = defaultdict[object, list[tuple[Claim, Need | None]]](list)
                for claim, need in zip(claims, needs, strict=True):
                    groups[need and (claim.rule.metric, claim.rule.condition.kind == "agent_driven")].append(
                        (claim, need)
                    )
                await asyncio.gather(*(self._check_group(group, reader) for group in groups.values()))
        seconds = round((datetime.now(UTC) - now).total_seconds(), 3)
        log.info("rules checked", project=project_id, rules=len(claims), queries=reader.queries, seconds=seconds)

    async def _need(self, claim: Claim, reader: Reader) -> Need | None:
        try:
            watch = await reader.watch(claim.rule, PHRASES[claim.language])
            periods = pending(watch, claim.progress, reader.now)
            return Need(watch, watch.history_from(periods[0]), periods[-1])
        except Exception as error:
            self._failed(claim, as_leadline_error(error), reader.now)
            return None

    async def _check_group(self, group: Sequence[tuple[Claim, Need | None]], reader: Reader) -> None:
        trackers = await asyncio.gather(*(self._tracker(claim, need, reader) for claim, need in group))
        silences = await store.silences_by_rule(self.pool, reader.project_id, reader.caller.user_id)

        def conclude() -> None:
            for (claim, _), tracker in zip(group, trackers, strict=True):
                claim.silences = [*silences[None], *silences[claim.id]]
                try:
                    if tracker:
                        self._conclude(claim, tracker, reader.now)
                except Exception as error:
                    self._failed(claim, as_leadline_error(error), reader.now)

        await computed(conclude)
        await self._commit([claim for claim, _ in group])

    async def _tracker(self, claim: Claim, need: Need | None, reader: Reader) -> Tracker | None:
        if need is None:
            return None
        say = PHRASES[claim.language]
        try:
            cases = [case.model_copy(deep=True) for case in claim.cases]
            progress = claim.progress.model_copy(deep=True)
            tracker = Tracker(await reader.judge(need, say), Teller(need.watch, say), progress, cases)
            await consult(tracker, reader.now, self.bus, self.settings, claim.owner_id)
        except Exception as error:
            self._failed(claim, as_leadline_error(error), reader.now)
            return None
        return tracker

    def _conclude(self, claim: Claim, tracker: Tracker, now: datetime) -> None:
        """The claim is changed only once nothing can fail any more."""
        teller, watch = tracker.teller, tracker.judge.watch
        tracker.advance(now)
        news = announce(watch, tracker.cases, claim.silences, now, f"{claim.project_id} {claim.owner_id}")
        composer, errands = Composer(tracker.judge, teller, claim.project_id, claim.id, self.settings.public_url), []
        for announcement in news.announcements:
            errand = Errand(incident_ids=[case.id for case in announcement.cases], channel_ids=claim.rule.channel_ids)
            errands.append(errand.model_copy(update={"message": composer.message(announcement)}))
            if composer.has_report(announcement):
                report = IncidentReport(
                    project_id=claim.project_id,
                    plan=composer.plan(announcement),
                    language=claim.language,
                    channel_ids=errand.channel_ids,
                    incident_id=announcement.about,
                )
                errands.append(errand.model_copy(update={"report": report}))
        before = {case.id: case for case in claim.cases}
        is_live = [_is_live(case, tracker.progress.judged, now) for case in tracker.cases]
        due_at = min([_next_check(watch, tracker, now), *news.due_again])
        claim.detail, claim.title, claim.understood = _detail(tracker), teller.title(), teller.understood()
        claim.to_save = [
            (case, live)
            for case, live in zip(tracker.cases, is_live, strict=True)
            if case != before.get(case.id) or not live
        ]
        is_firing = any(case.is_open and case.kind == "metric" for case in tracker.cases)
        claim.state = "firing" if is_firing else "late" if tracker.awaited else "ok"
        claim.progress, claim.errands, claim.checked_at, claim.due_at = tracker.progress, errands, now, due_at
        claim.failing_since, claim.owner_was_told = None, False

    def _failed(self, claim: Claim, error: LeadlineError, now: datetime) -> Claim:
        is_unreachable = isinstance(error, SourceFailed) and not error.details.get("reason")
        may_pass = error.retryable or is_unreachable or isinstance(error, DeadlineExceeded)
        claim.failing_since = since = claim.failing_since or now
        is_lasting = not may_pass or now - since >= _PATIENCE
        claim.due_at = now + (
            _LONGEST_RETRY if is_lasting else max(now - since, _MINUTE / (30 if error.retryable else 2)) / 2
        )
        if is_lasting or not error.retryable:
            claim.state, claim.detail, claim.checked_at = "broken", error.message, now
        if is_lasting and not claim.owner_was_told:
            say, claim.owner_was_told = PHRASES[claim.language], True
            message = Message(
                id=uuid5(claim.id, f"broken {since.isoformat()}"),
                kind="notice",
                language=claim.language,
                title=say("title_broken", title=claim.title),
                lines=[error.message[:4000], say("broken_advice")],
                link=link_to(self.settings.public_url, claim.project_id, rule=claim.id),
            )
            claim.errands = [Errand(message=message)]
        return claim

    async def _commit(self, claims: list[Claim]) -> None:
        await store.commit(self.pool, claims)
        self.on_commit()


def _is_live(case: Case, judged: datetime | None, now: datetime) -> bool:
    may_reopen = judged is None or (case.ended_in or case.last.start) >= judged
    return (
        case.is_open or may_reopen or owed(case) is not None or now - (case.alerted_at or case.opened_at) < SUPPRESSION
    )


def _next_check(watch: Watch, tracker: Tracker, now: datetime) -> datetime:
    table, minutes = watch.timetable, watch.rule.check_minutes
    following = table.step(table.at(tracker.progress.judged or now), 1)
    moments = [watch.ripe_at(table.step(watch.last_ripe(now), 1)) + _SETTLING]
    if tracker.awaited and tracker.awaited.state == "late":
        overdue_at = tracker.overdue_at(following)
        minutes = min(minutes, 60 if now >= overdue_at else 5 if table.grain == "hour" else 15)
        moments += [overdue_at] if now < overdue_at else []
    elif watch.ripe_at(following) <= now:
        return now
    # On the clock's own marks, so that rules fall due together and share their queries.
    marks = (now - _SETTLING).timestamp() // (60 * minutes) + 1
    return min(*moments, datetime.fromtimestamp(marks * 60 * minutes, UTC) + _SETTLING)


def _detail(tracker: Tracker) -> str:
    judge, teller = tracker.judge, tracker.teller
    said = [case.last.text for case in tracker.cases if case.is_open and case.kind == "metric"]
    said[1:] = [teller.say("and_more", count=len(said) - 1)] if said[1:] else []
    if tracker.awaited:
        said.append(teller.absence(tracker.awaited))
    elif not said and "" in judge.lines:
        said.append(teller.reading(judge.read(judge.last, ""), judge))
    elif not said:
        said.append(teller.say("values_calm", count=len(judge.lines), when=teller.when(judge.last.start)))
    return teller.say("space").join(said)
