import asyncio

from leadline.contracts.followups import SUGGEST_FOLLOW_UPS, AfterQuery, FollowUps
from leadline.query import problems
from leadline.query.answer.correctors import checked_and_corrected
from leadline.query.answering import QueryService
from leadline.query.followups.suggesting import PHRASES, Suggester
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[QueryService]()


@handlers.of(SUGGEST_FOLLOW_UPS)
async def suggest_follow_ups(service: QueryService, request: AfterQuery, call: Call) -> FollowUps:
    project = await service.projects.get(call.db, request.project_id, call.caller)
    desk = service.desk(project, problems.PHRASES[request.language], request.now)
    checked, _ = await checked_and_corrected(request.query, desk)
    suggester = Suggester(checked, project.lexicon, PHRASES[request.language])
    # Just after a turn, this comes from the cache.
    result = await desk.run(checked, []) if suggester.is_ranking else None
    return FollowUps(suggestions=await asyncio.to_thread(suggester.suggestions, result))
