"""A request, answered by the cheapest reader that can: the parser, then a model's query, then a model's SQL."""

import asyncio
from dataclasses import dataclass, field
from datetime import datetime

from leadline.analysis.language import Say, detect_language
from leadline.contracts.access import Permission
from leadline.contracts.data import DataDescription, QueryRequest
from leadline.contracts.errors import InvalidQuery, LeadlineError, NotUnderstood
from leadline.contracts.query import DEFAULT_ROWS
from leadline.contracts.results import QueryResult
from leadline.query import lessons
from leadline.query.answer.correctors import checked_and_corrected
from leadline.query.answer.describe import describe
from leadline.query.answer.desk import Desk
from leadline.query.answer.merging import merge
from leadline.query.answer.results_cache import ResultCache
from leadline.query.answer.standing import StandingDesk
from leadline.query.answer.understanding import Reader
from leadline.query.files.stores import Stores
from leadline.query.problems import PHRASES
from leadline.query.project import Project
from leadline.query.projects import Projects
from leadline.query.writing.prompt import opening
from leadline.query.writing.voting import Voter
from leadline.runtime import models
from leadline.runtime.cache import Cache
from leadline.runtime.handlers import Call
from leadline.runtime.settings import Settings
from leadline.runtime.telemetry import agent_span, tracer
from leadline.runtime.wrapper import as_leadline_error


@dataclass(frozen=True)
class QueryService:
    projects: Projects
    cache: Cache
    results: ResultCache
    settings: Settings
    stores: Stores
    load_slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(5))

    def desk(
        self, project: Project, say: Say, now: datetime | None = None, fresh: bool = False, max_rows: int = DEFAULT_ROWS
    ) -> Desk:
        return Desk(project, say, now, fresh, self.cache, self.results, max_rows)

    async def as_owner(self, call: Call, project_id: str) -> Project:
        """For one who has just changed the project, which may be newer than their list of roles."""
        owner = call.caller.model_copy(update={"roles": {project_id: "admin"}})
        return await self.projects.get(call.db, project_id, owner)

    async def describe_as_owner(self, call: Call, project_id: str) -> DataDescription:
        return await asyncio.to_thread(describe, await self.as_owner(call, project_id), PHRASES["en"])

    async def answer(self, request: QueryRequest, call: Call) -> QueryResult:
        with agent_span("agent.query", call.caller.user_id, request.project_id):
            return await self._answer(request, call)

    async def _answer(self, request: QueryRequest, call: Call) -> QueryResult:
        say = PHRASES[request.language or detect_language(request.query_text or "")]
        if not request.target_project_ids:
            return await self._answer_in(request.project_id, request, say, call)

        async def attempt(project_id: str) -> QueryResult | LeadlineError:
            try:
                call.caller.require(Permission.VIEW, project_id)
                return await self._answer_in(project_id, request, say, call)
            except Exception as error:
                return as_leadline_error(error)

        targets = list(dict.fromkeys(request.target_project_ids))
        return merge(dict(zip(targets, await asyncio.gather(*map(attempt, targets)), strict=True)), say)

    async def _answer_in(self, project_id: str, request: QueryRequest, say: Say, call: Call) -> QueryResult:
        project = await self.projects.get(call.db, project_id, call.caller)
        desk = self.desk(project, say, request.now, request.fresh, request.max_rows)
        choices = lessons.Choices(call.db, project_id, call.caller.user_id)
        if request.standing:
            question = request.query_text or request.question or ""
            desk = StandingDesk(**vars(desk), choices=choices, standing=request.standing, question=question)
        if request.sql:
            return await desk.run_sql(request.sql)
        reader = Reader(desk, choices, request.previous)
        try:
            checked, notes = await (
                checked_and_corrected(request.query, desk) if request.query else reader.read(request.query_text or "")
            )
        except (NotUnderstood, InvalidQuery) as error:
            return await self._ask_the_model(desk, request, error, call)
        if request.choice_for and request.query_text:
            await reader.learn(request.choice_for, request.query_text, checked)
        result = await desk.run(checked, notes)
        result.read_by = "caller" if request.query else "parser"
        return result

    async def _ask_the_model(self, desk: Desk, request: QueryRequest, error: LeadlineError, call: Call) -> QueryResult:
        question = request.query_text or request.question
        if not (question and request.use_model) or error.details.get("needs_choice"):
            raise error
        llm = await models.find(call.bus, self.settings, "query", call.caller.user_id)
        if llm is None:
            raise error
        examples = await lessons.similar_answers(call.db, desk.project, question)
        written = request.query and request.query.model_dump_json(exclude_defaults=True)
        tried = desk.say("was_tried", query=written, error=error.message) if written else ""
        budget = self.settings.input_budget
        messages = await asyncio.to_thread(opening, desk, question, tried, request.previous, examples, budget)
        try:
            with tracer.start_as_current_span("query.generate_sql", attributes={"query.written_by": "model"}):
                return await Voter(desk, llm, self.settings).vote(messages)
        except NotUnderstood as declined:
            declined.details["suggestions"] = error.details.get("suggestions", [])
            raise
