"""Three candidates from a model, each corrected and run. Two whose results agree are the answer."""

import asyncio
import re
from dataclasses import dataclass
from typing import Self

import json_repair
from pydantic import ValidationError, model_validator

from leadline.analysis.grounded_sql import require_data
from leadline.contracts.data import Sql
from leadline.contracts.errors import (
    InvalidInput,
    InvalidQuery,
    LeadlineError,
    ModelFailed,
    NotUnderstood,
    SourceFailed,
)
from leadline.contracts.query import Query
from leadline.contracts.results import QueryResult
from leadline.contracts.wire import Input
from leadline.query.answer.correctors import checked_and_corrected
from leadline.query.answer.desk import Desk
from leadline.query.writing.prompt import REPAIR
from leadline.runtime.models import LanguageModel, Message, count_tokens
from leadline.runtime.settings import Settings

_TEMPERATURES = (0.0, 0.4, 0.8)
_MIDNIGHT = re.compile(r"T00:00:00([+-]\d\d:\d\d)?$")


class Intent(Input):
    query: Query | None = None
    sql: Sql | None = None
    decline: str | None = None

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if [self.query, self.sql, self.decline].count(None) != 2:
            raise ValueError("give exactly one of query, sql and decline")
        return self


@dataclass(frozen=True)
class Voter:
    desk: Desk
    llm: LanguageModel
    settings: Settings

    async def vote(self, messages: list[Message]) -> QueryResult:
        tasks = [asyncio.create_task(self._candidate(messages, temperature)) for temperature in _TEMPERATURES]
        results: list[QueryResult] = []
        failures: list[LeadlineError] = []
        try:
            for finished in asyncio.as_completed(tasks):
                outcome = await finished
                if isinstance(outcome, LeadlineError):
                    failures.append(outcome)
                    if len(failures) > 1:
                        break
                elif twin := next((other for other in results if _content(other) == _content(outcome)), None):
                    return self._labelled(twin if twin.query else outcome)
                else:
                    results.append(outcome)
        finally:
            for task in tasks:
                task.cancel()
        raise self._no_majority(results, failures)

    async def _candidate(self, messages: list[Message], temperature: float) -> QueryResult | LeadlineError:
        """What fails its check, or fails in the database, goes back to the model once, if there is room."""
        try:
            reply = await self._write(messages, temperature)
            try:
                return await self._run(reply)
            except (InvalidInput, InvalidQuery, SourceFailed) as error:
                if isinstance(error, SourceFailed) and "reason" not in error.details:
                    raise
                again = [
                    *messages,
                    {"role": "assistant", "content": reply},
                    {"role": "user", "content": REPAIR.substitute(error=error.message)},
                ]
                if count_tokens(again) > self.settings.input_budget:
                    raise
                return await self._run(await self._write(again, temperature))
        except LeadlineError as error:
            return error

    async def _write(self, messages: list[Message], temperature: float) -> str:
        completion = await self.llm.complete(
            messages, temperature=temperature, max_tokens=self.settings.max_output_tokens
        )
        # Repair would make a cut-off query look whole, with its last filters missing.
        if completion.cut_off:
            raise ModelFailed(self.desk.say("model_cut_off"))
        return str(completion.message.get("content") or "")

    async def _run(self, reply: str) -> QueryResult:
        try:
            intent = Intent.model_validate(json_repair.loads(reply))
        except ValidationError as error:
            raise InvalidInput.of(error) from None
        if intent.sql:
            require_data(intent.sql)
            return await self.desk.run_sql(intent.sql)
        if intent.query is None:
            raise NotUnderstood((intent.decline or "")[:500], unknown_words=[], suggestions=[])
        return await self.desk.run(*await checked_and_corrected(intent.query, self.desk))

    def _labelled(self, result: QueryResult) -> QueryResult:
        result.read_by = "model"
        result.notes.append(self.desk.say("read_by_model" if result.query else "sql_by_model"))
        return result

    def _no_majority(self, results: list[QueryResult], failures: list[LeadlineError]) -> LeadlineError:
        say = self.desk.say
        if len(failures) > 1:
            is_nonsense = isinstance(failures[-1], InvalidInput | InvalidQuery)
            return (
                NotUnderstood(say("model_gave_up", reason=failures[-1].message), unknown_words=[], suggestions=[])
                if is_nonsense
                else failures[-1]
            )
        readings = [result.query.model_dump(mode="json", exclude_defaults=True) for result in results if result.query]
        return NotUnderstood(say("no_agreement"), unknown_words=[], suggestions=[], queries=readings)


def _content(result: QueryResult) -> tuple[int, list[tuple[str, ...]]]:
    """Equal for the same rows, whatever the order of rows and columns."""

    def cell(value: object) -> str:
        return f"{value:.13g}" if isinstance(value, float) else _MIDNIGHT.sub("", str(value))

    columns = [[cell(value) for value in column] for column in zip(*result.rows, strict=True)]
    return result.total_rows, sorted(zip(*sorted(columns, key=sorted), strict=True))
