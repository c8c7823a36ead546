"""What becomes of a model's answer: it is accepted, or sent back once, or refused."""

from dataclasses import dataclass

from leadline.contracts.casework import CHECK_FIELDS, GENERATE_ACTIONS
from leadline.contracts.errors import ModelFailed
from leadline.contracts.outputs import GeneralAnswer
from leadline.contracts.scenarios import Excerpt
from leadline.runtime.models import Message
from leadline.supervisor.checkpoint import Arguments
from leadline.supervisor.desk import Desk
from leadline.supervisor.outcomes import Fail
from leadline.supervisor.prompt import instruction
from leadline.supervisor.scenarios.adapters import Reply
from leadline.supervisor.scenarios.checking import check
from leadline.supervisor.scenarios.shapes import Shape, Unparsable

_MOST_PROBLEMS = 8
_ECHOES = (CHECK_FIELDS.name, GENERATE_ACTIONS.name)
_CUT_OFF = "It was cut off at the length limit, so a shorter one is needed."
_UNCITED = "It cites no passage. Cite those that support the answer, or else say under `missing` what they lack."


@dataclass(frozen=True)
class Accepted:
    output: Arguments
    cited: set[int]


@dataclass(frozen=True)
class Refused:
    raw: str
    problems: list[str]
    is_parsed: bool = True

    @property
    def feedback(self) -> list[Message]:
        problems = "\n".join(f"- {problem}" for problem in self.problems[:_MOST_PROBLEMS])
        return [
            {"role": "assistant", "content": self.raw or "(nothing)"},
            {"role": "user", "content": instruction("scenario_repair", problems=problems)},
        ]

    def failure(self, desk: Desk) -> Fail:
        """What could not be read is handed on as it is. What is known to be false is not."""
        if self.is_parsed:
            return Fail(ModelFailed(f"{desk.say('unverified')} {desk.say('ask_again')}"))
        return Fail(ModelFailed(desk.say("unparsable", reason=self.problems[0]), unparsable=True), raw=self.raw)


async def judge(desk: Desk, shape: Shape, reply: Reply, passages: list[Excerpt], is_last: bool) -> Accepted | Refused:
    case = desk.turn.state.case
    try:
        checked = await check(desk, shape, shape.read(reply.text), passages)
    except Unparsable as error:
        case.refusals.append(problem := _CUT_OFF if reply.cut_off else str(error))
        return Refused(reply.text, [problem], is_parsed=False)
    problems = [f"{'.'.join(map(str, each.place))}: {each.text}" for each in checked.mistakes]
    if shape.model is GeneralAnswer and rests_on_nothing(desk, checked.cited) and not checked.output["missing"]:
        case.refusals.append(_UNCITED)
        return Refused(reply.text, [*problems, _UNCITED])
    case.refusals += problems
    if problems:
        if not (is_last and (rest := checked.without_mistakes(shape, desk.say("withheld")))):
            return Refused(reply.text, problems)
        checked, count = rest
        case.left_out += count
    return Accepted(checked.output, checked.cited)


def rests_on_nothing(desk: Desk, cited: set[int]) -> bool:
    """Of an answer that was to come from documents."""
    calls = desk.turn.state.tool_calls
    learned = (call for call in calls if call.success and call.tool_name not in _ECHOES)
    has_other_grounds = any("passages" not in call.result for call in learned)
    return desk.turn.scenario.rag.enabled and not (cited or has_other_grounds)
