from pathlib import Path

from leadline.analysis.language import Phrases, Say
from leadline.contracts.errors import InvalidFile, LeadlineError, TooLarge
from leadline.knowledge.reading.parts import Reading, Unreadable

PHRASES = Phrases(Path(__file__).parent / "text")
_MOST_PAGES_NAMED = 30


def refusal(problem: Unreadable, name: str, say: Say) -> LeadlineError:
    [cause] = problem.args
    return (TooLarge if cause.startswith("too_") else InvalidFile)(say(cause, name=name), cause=cause)


def notes_on(reading: Reading, say: Say) -> list[str]:
    pages = reading.picture_pages
    named = say("comma").join(map(str, pages[:_MOST_PAGES_NAMED])) + "…" * (len(pages) > _MOST_PAGES_NAMED)
    return [say("pages_without_text", pages=named)] if pages else []
