"""What the service's handlers and its worker share."""

import asyncio
from dataclasses import dataclass

from leadline.contracts.errors import InvalidInput, InvalidQuery, NotUnderstood
from leadline.contracts.outlines import Frame
from leadline.contracts.records import OfRecord
from leadline.contracts.reports import REPORT_TEMPLATE, Planned, PlanRequest, ReportRequest, Rules
from leadline.report.asking import Asker
from leadline.report.execute.outcomes import Outcome
from leadline.report.execute.running import Run
from leadline.report.insights.rules import DEFAULT_RULES, read_rules, text_of
from leadline.report.plan.planner import Planner
from leadline.report.wording import PHRASES
from leadline.report.writing import Writer
from leadline.runtime import models
from leadline.runtime.database import Executor
from leadline.runtime.drawing import Painter
from leadline.runtime.handlers import Call
from leadline.runtime.records import find_record
from leadline.runtime.settings import Settings


@dataclass(frozen=True)
class Desk:
    settings: Settings
    painter: Painter

    async def plan_without_model(self, request: PlanRequest, call: Call) -> Planned | None:
        """None if it is left to a language model."""
        planner = Planner(request, Asker(call.bus, call.caller))
        if request.template_id:
            template = OfRecord(project_id=request.project_id, id=request.template_id)
            return await planner.given((await find_record(REPORT_TEMPLATE, template, call)).body)
        if request.plan:
            return await planner.given(None)
        try:
            return await planner.by_code()
        except (NotUnderstood, InvalidQuery) as error:
            if error.details.get("needs_choice") or not (request.use_model and await self._model(planner.asker)):
                raise
        return None

    async def plan_by_model(self, request: PlanRequest, asker: Asker) -> Planned:
        planner, model = Planner(request, asker), await self._model(asker)
        return await (planner.by_model(model) if model else planner.by_code())

    async def plan(self, request: PlanRequest, call: Call) -> Planned:
        return await self.plan_without_model(request, call) or await self.plan_by_model(
            request, Asker(call.bus, call.caller)
        )

    async def rules(self, db: Executor, project_id: str) -> Rules:
        own, version = await db.fetchrow("SELECT markdown, version FROM rules WHERE project_id = $1", project_id) or (
            None,
            0,
        )
        if own is not None:
            return Rules(markdown=own, is_default=False, version=version)
        try:
            own_file = self.settings.report_rules
            text = await asyncio.to_thread(text_of, own_file) if own_file else DEFAULT_RULES
        except (OSError, UnicodeError) as error:
            reason = error.strerror if isinstance(error, OSError) else "it is not text"
            raise InvalidInput(f"The file in LEADLINE_REPORT_RULES cannot be read: {reason}.") from None
        return Rules(markdown=text, is_default=True, version=version)

    async def writer(
        self,
        db: Executor,
        request: ReportRequest,
        planned: Planned,
        frame: Frame,
        outcomes: dict[str, Outcome],
        asker: Asker,
        fresh: bool,
    ) -> Writer:
        run = Run(frame, outcomes, asker, PHRASES[planned.language], request.now, fresh)
        rules = read_rules((await self.rules(db, request.project_id)).markdown)
        return Writer(run, planned, rules, self.painter, await self._model(asker) if request.reword else None)

    async def _model(self, asker: Asker) -> models.LanguageModel | None:
        return await models.find(asker.bus, self.settings, "report", asker.caller.user_id)
