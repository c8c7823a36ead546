"""The steps of a turn: take in attachments, try without a model, then think and use tools until there is an answer."""

from leadline.supervisor import opening
from leadline.supervisor.acting import Actor
from leadline.supervisor.desk import Desk
from leadline.supervisor.outcomes import Outcome
from leadline.supervisor.thinking import Thinker


class Steps:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._thinker = Thinker(desk)
        self._actor = Actor(desk)

    async def next(self) -> Outcome:
        match self._desk.turn.state.next_step:
            case "attach":
                return await opening.attach(self._desk)
            case "parse":
                return await opening.parse(self._desk)
            case "think":
                return await self._thinker.think()
            case "use_tools":
                return await self._actor.act()

    async def aclose(self) -> None:
        self._actor.stop()
