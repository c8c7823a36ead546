"""An analyst's round with its model: it calls tools, which are checked, or it answers, which is checked too."""

from leadline.analysis.prose.gate import Gate
from leadline.contracts.chat import TextDelta, Thinking
from leadline.contracts.errors import ModelFailed
from leadline.runtime.models import Completion
from leadline.runtime.telemetry import tracer
from leadline.supervisor import planning
from leadline.supervisor.context import Context
from leadline.supervisor.desk import Desk
from leadline.supervisor.outcomes import Continue, Fail, Finish, Outcome
from leadline.supervisor.prompt import instruction


class Thinker:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._state = desk.turn.state
        self._context = Context(desk)

    async def think(self) -> Outcome:
        desk, state = self._desk, self._state
        if (model := await desk.language_model()) is None:
            return Fail(ModelFailed(desk.say("model_removed")))
        must_answer, tools = planning.must_answer(state), desk.tools.schemas()
        messages = await self._context.messages(tools)
        if must_answer:
            messages.append({"role": "user", "content": instruction("answer_now")})
        evidence = await desk.evidence()
        for data in self._context.described:
            evidence.add_data(data)
        gate = Gate(evidence, desk.say.language)

        async def on_text(text: str) -> None:
            if checked := gate.feed(text):
                await desk.send_delta(TextDelta(content=checked))

        async def on_reset() -> None:
            nonlocal gate
            if gate.text:
                await desk.send_delta(TextDelta(reset=True))
            gate = Gate(evidence, desk.say.language)

        with tracer.start_as_current_span("supervisor.llm_round", attributes={"round": state.rounds + 1}):
            completion = await model.complete(
                messages, tools, on_text, on_reset, max_tokens=desk.settings.max_output_tokens, may_call=not must_answer
            )
        state.model_name, state.rounds = completion.model_name, state.rounds + 1
        rest = "" if completion.cut_off else gate.close()
        text, problems = gate.text.strip(), gate.problems
        is_answer = not completion.message.get("tool_calls")
        if is_answer and text and not (problems or completion.cut_off):
            await desk.send_delta(TextDelta(content=rest)) if rest else None
            return Finish([], "success", text, raw=completion.message["content"])
        await on_reset()
        if not is_answer and not must_answer:
            return planning.Planner(desk).plan(
                completion.message, completion.cut_off, evidence, [Thinking(content=text)] if text else []
            )
        return self._without_an_answer(completion, problems)

    def _without_an_answer(self, completion: Completion, problems: list[str]) -> Outcome:
        desk, state = self._desk, self._state
        if (
            problems
            and not state.is_repairing
            and state.rounds < planning.MAX_ROUNDS
            and not completion.message.get("tool_calls")
        ):
            state.is_repairing = True
            feedback = instruction("repair", problems="\n".join(f"- {problem}" for problem in problems[:5]))
            state.messages += [completion.message, {"role": "user", "content": feedback}]
            return Continue([])
        why = "unsupported" if problems else "cut_off" if completion.cut_off else "empty_reply"
        why = "going_round" if completion.message.get("tool_calls") else why
        if not state.results:
            return Fail(ModelFailed(f"{desk.say(why)} {desk.say('ask_again')}"))
        return Finish(
            [Thinking(content=f"{desk.say(why)} {desk.say('in_its_place')}")], "success", desk.computed_answer()
        )
