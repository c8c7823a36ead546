from leadline.contracts.errors import InvalidQuery
from leadline.contracts.outlines import (
    FRAME_PLAN,
    GET_VIEW,
    OUTLINE_REPORT,
    Frame,
    FrameRequest,
    Outline,
    OutlineRequest,
    View,
)
from leadline.contracts.wire import InProject
from leadline.query.answer.standing import StandingDesk
from leadline.query.answering import QueryService
from leadline.query.lessons import Choices
from leadline.query.outline.framing import frame, view_of
from leadline.query.outline.outlining import outline
from leadline.query.problems import PHRASES, Problem
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[QueryService]()


@handlers.of(OUTLINE_REPORT)
async def outline_report(service: QueryService, request: OutlineRequest, call: Call) -> Outline:
    project = await service.projects.get(call.db, request.project_id, call.caller)
    desk = service.desk(project, PHRASES[request.language], request.now)
    try:
        return await outline(request, desk, Choices(call.db, request.project_id, call.caller.user_id))
    except Problem as problem:
        raise InvalidQuery(problem.message(desk.say)) from None


@handlers.of(FRAME_PLAN)
async def frame_plan(service: QueryService, request: FrameRequest, call: Call) -> Frame:
    project = await service.projects.get(call.db, request.project_id, call.caller)
    desk = service.desk(project, PHRASES[request.language], request.now, fresh=True)
    choices = Choices(call.db, request.project_id, call.caller.user_id)
    standing = StandingDesk(**vars(desk), choices=choices, standing=request.standing, question=request.question or "")
    try:
        return await frame(request, standing)
    except Problem as problem:
        raise InvalidQuery(problem.message(desk.say)) from None


@handlers.of(GET_VIEW)
async def get_view(service: QueryService, request: InProject, call: Call) -> View:
    return view_of((await service.projects.get(call.db, request.project_id, call.caller)).policy)
