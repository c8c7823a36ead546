"""A run as a Langfuse experiment: names, verdicts and trace ids, and no question, SQL, row or error text."""

from collections.abc import Sequence
from typing import Any

import httpx
from langfuse import Evaluation
from langfuse.api.core import ApiError

from leadline.cli.evaluation.running import Outcome
from leadline.cli.failure import CommandFailed
from leadline.runtime.telemetry.to_langfuse import connect


def _flag(name: str, value: bool) -> Evaluation:
    return Evaluation(name=name, value=value, data_type="BOOLEAN")


class Experiment:
    def __init__(self, name: str) -> None:
        """Fails now, and not after the run, if Langfuse cannot be used."""
        self._name = name
        try:
            self._client = connect()
            self._client.api.projects.get(request_options={"max_retries": 0})
        except (ValueError, httpx.HTTPError) as error:
            raise CommandFailed(f"Cannot use Langfuse: {error}") from None
        except ApiError as error:
            raise CommandFailed(f"Langfuse answers with status {error.status_code}. Check its URL and keys.") from None

    def record(self, outcomes: Sequence[Outcome], accuracy: float, gates_pass: bool) -> str | None:
        def task(*, item: Any, **_: Any) -> str:
            return outcomes[int(item["metadata"]["number"]) - 1].verdict

        def scores(*, metadata: Any, **_: Any) -> list[Evaluation]:
            outcome = outcomes[metadata["number"] - 1]
            shut = {gate.name for gate in outcome.gates if gate.outcome != "passed"}
            gates = (_flag(name, name not in shut) for name in {gate.name for gate in outcome.gates})
            return [_flag("right", outcome.verdict == "right"), *gates]

        def totals(**_: Any) -> list[Evaluation]:
            return [Evaluation(name="accuracy", value=accuracy), _flag("gates_pass", gates_pass)]

        items: Any = [
            {"input": item.case.name or f"case {number}", "metadata": {"number": number, "traces": item.trace_ids}}
            for number, item in enumerate(outcomes, 1)
        ]
        return self._client.run_experiment(
            name=self._name, data=items, task=task, evaluators=[scores], run_evaluators=[totals]
        ).experiment_url
