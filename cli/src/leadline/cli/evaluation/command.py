"""`leadline eval`."""

import json
import signal
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from leadline.cli import scoring
from leadline.cli.client import Client, Json
from leadline.cli.evaluation import golden
from leadline.cli.evaluation.cases import Case, read_cases
from leadline.cli.evaluation.running import Outcome, play
from leadline.cli.failure import CommandFailed
from leadline.cli.terminal import say

GATE_SHUT = 4


def evaluate(file: Path | None, project: str | None, use_model: bool, as_json: bool, langfuse: str | None) -> int:
    """Returns the exit status."""
    if file is None and (project or not use_model):
        raise CommandFailed("--project and --no-model are for a file of your own cases.")
    cases, experiment = read_cases(file) if file else [], None
    _check(cases, project, use_model)
    client = Client()
    if langfuse:
        from leadline.cli.evaluation.experiment import Experiment

        experiment = Experiment(langfuse)
    # These unwind like Ctrl-C, so that a case's user is signed out.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    outcomes = []
    for case in cases or golden.prepare(client):
        outcome = (
            play(client, case, project) if use_model else Outcome(**vars(scoring.score(client, case, project, False)))
        )
        outcomes.append(outcome)
        if not as_json:
            _show(outcome)
    verdicts = Counter(item.verdict for item in outcomes)
    gates = Counter(gate.outcome for item in outcomes for gate in item.gates)
    accuracy, gates_pass = verdicts["right"] / len(outcomes), gates["passed"] == gates.total()
    status = GATE_SHUT if not gates_pass else int(bool(verdicts["wrong"] or verdicts["failed"]))
    url = experiment and experiment.record(outcomes, accuracy, gates_pass)
    if as_json:
        report = {"ok": not status, "accuracy": accuracy, "gates_pass": gates_pass, "experiment_url": url}
        print(json.dumps(report | {"cases": list(map(_as_json, outcomes))}, indent=2, ensure_ascii=False))
        return status
    say(scoring.tally(outcomes), "bold")
    if gates:
        counts = ", ".join(f"{gates[outcome]} {outcome}" for outcome in ("passed", "failed", "unchecked"))
        say(f"Hard gates: {counts}", "bold" if gates_pass else "bold red")
    if url:
        say(f"In Langfuse: {url}")
    return status


def _check(cases: list[Case], project: str | None, use_model: bool) -> None:
    for case in cases:
        case.request(project)
        if not use_model and (case.then or case.user or not case.wants_only_rows):
            raise CommandFailed(f"--no-model asks the parser alone, and “{case.question}” needs a whole chat turn.")


def _show(outcome: Outcome) -> None:
    if outcome.verdict != "right":
        say(f"{outcome.verdict}: {outcome.case.question}\n    {outcome.detail}")
    for gate in outcome.gates:
        if gate.outcome != "passed":
            say(f"{gate.name} {gate.outcome}: {outcome.case.question}\n    {gate.detail}", "red")


def _as_json(outcome: Outcome) -> Json:
    fields = {key: value for key, value in asdict(outcome).items() if key != "case"}
    return {"name": outcome.case.name, "question": outcome.case.question, **fields}
