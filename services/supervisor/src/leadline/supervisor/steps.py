"""The steps of a turn: take in attachments, open without a model, then think and use tools until there is an answer."""

from leadline.supervisor import opening
from leadline.supervisor.acting import Actor
from leadline.supervisor.desk import Desk
from leadline.supervisor.outcomes import Outcome
from leadline.supervisor.scenarios import briefing, reviewing
from leadline.supervisor.scenarios.answering import Answerer
from leadline.supervisor.thinking import Thinker


class Steps:
    def __init__(self, desk: Desk) -> None:
        is_an_analyst = desk.turn.scenario.is_an_analyst
        self._desk = desk
        self._open = opening.parse if is_an_analyst else briefing.brief
        self._thinker = Thinker(desk) if is_an_analyst else Answerer(desk)
        self._actor = Actor(desk)

    async def next(self) -> Outcome:
        match self._desk.turn.state.next_step:
            case "attach":
                return await opening.attach(self._desk)
            case "parse":
                return await self._open(self._desk)
            case "read":
                return await reviewing.read_on(self._desk)
            case "think":
                await self._desk.tools.look_outside()
                return await self._thinker.think()
            case "use_tools":
                return await self._actor.act()

    async def aclose(self) -> None:
        self._actor.stop()
