"""What the words of a message or of a fact say, with no model and no data."""

import functools
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from leadline.analysis.language import Phrases, read_words
from leadline.analysis.tokens import normalise, words_of
from leadline.contracts.memory import Fact, FactType, Scope
from leadline.contracts.wire import Language
from leadline.supervisor.memory.keywords import terms

PHRASES = Phrases(Path(__file__).parent / "text")
_WORDS = read_words(Path(__file__).parent / "words.yaml")
_COMMON = set().union(*map(terms, _WORDS["common_words"].split()))
_LASTING = {"remember", "always"}
_EDGES = " ,:;.。!、"
_FRAME = "|".join(f"(?P<{name}>{'|'.join(patterns)})" for name, patterns in _WORDS["frames"].items())
_LEADING = re.compile(f"(?:{_FRAME})(?:(?<![a-z])|(?![a-z]))[{_EDGES}]*", re.IGNORECASE)
_TRAILING = re.compile(f"[ ,](?:{_FRAME})$", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.;!] |[。;!]")
_CLAUSE_END = re.compile(r"[,.;!] |[,。;!](?!\d)")
_LONGEST_COMMAND = 600
_TRIED_CUTS = 3


@dataclass(frozen=True)
class Statement:
    value: str
    scope: Scope
    is_sure: bool
    """Whether it is a fact even if it is neither a restriction nor a definition."""
    is_default: bool
    """Whether a bare value or period is meant as a restriction. After "remember that" it may be just news."""
    question: str = ""
    """What the same message goes on to ask."""


def tidied(text: str) -> str:
    return " ".join(normalise(text).split()).strip(_EDGES)


def _whole(patterns: list[str], text: str) -> re.Match[str] | None:
    matches = (re.fullmatch(pattern, text, re.IGNORECASE) for pattern in patterns)
    return next(filter(None, matches), None) if len(text) <= _LONGEST_COMMAND else None


def _has(kind: str, text: str) -> bool:
    return any(re.search(pattern, text, re.IGNORECASE) for pattern in _WORDS[kind])


def _unframed(text: str) -> tuple[str, set[str | None]]:
    frames: set[str | None] = set()
    while match := _LEADING.match(text):
        if frames - {"polite"} and _adds_a_value(match[0], text[match.end() :]):
            break
        text = text[match.end() :]
        frames.add(match.lastgroup)
    # "Revenue from now on" is a question, so a frame at the end counts only with a restriction.
    while (match := _TRAILING.search(text)) and (frames or restriction_in(text[: match.start()])):
        if _adds_a_value(match[0], text[: match.start()]):
            break
        text = text[: match.start()].strip(_EDGES)
        frames.add(match.lastgroup)
    return text, frames - {"polite"}


def _adds_a_value(word: str, rest: str) -> bool:
    """The "also" of "also Android" does, and that of "also exclude tests" is only a joint."""
    is_a_joint = restriction_in(rest) or subject_of(rest) or _LEADING.match(rest) or rest.startswith("that ")
    return word.strip(_EDGES).lower() == "also" and not is_a_joint


def _scope(frames: set[str | None]) -> Scope:
    if "conversation" in frames:
        return "conversation"
    return "all_projects" if "all_projects" in frames else "project" if frames & _LASTING else "conversation"


def scope_of(value: str, message: str) -> Scope:
    """Of a fact that is quoted from a message: no wider than the words of its own sentence ask."""
    sentences = re.split(r"[.!?] |[。!?]", tidied(message))
    own = next((text for text in sentences if _spaced(tidied(value)) in _spaced(text)), tidied(message))
    starts = (at for at in range(len(own)) if not re.fullmatch("[a-zA-Z]{2}", own[max(at - 1, 0) : at + 1]))
    matches = filter(None, (_LEADING.match(own, at) for at in starts))
    return _scope({match.lastgroup for match in matches if not _ends_negated(_spaced(own[: match.start()]))})


def statement_in(message: str) -> Statement | None:
    text, frames = _unframed(tidied(message).rstrip("?"))
    if not (frames and text):
        return None
    is_asked = tidied(message).endswith("?") and not _has("polite_request", tidied(message))
    value, question = _without_question(text.removeprefix("that "), is_asked)
    if _has("question", value) or "?" in value or (is_asked and not question):
        return None
    is_sure = bool(frames & set(_WORDS["sure_frames"]) or restriction_in(value) or subject_of(value))
    # "In all projects, revenue" is a question.
    if frames == {"all_projects"} and not restriction_in(value):
        return None
    return Statement(value, _scope(frames), is_sure, frames != {"remember"}, question)


def _without_question(text: str, is_asked: bool) -> tuple[str, str]:
    for end in (*_SENTENCE_END.finditer(text), *_CLAUSE_END.finditer(text)):
        value, rest = text[: end.start()], text[end.end() :].strip()
        if is_asked or sounds_like_a_question(rest):
            return value, rest
    return text, ""


@dataclass(frozen=True)
class Cut:
    first: str
    rest: str
    ends_a_sentence: bool


def cuts(text: str) -> list[Cut]:
    """Where a command may end and a question begin. Later commas come first, since a command may have a list."""
    sentences = list(_SENTENCE_END.finditer(text))[:_TRIED_CUTS]
    commas = [end for end in _CLAUSE_END.finditer(text) if end[0].startswith(",")][:_TRIED_CUTS]
    found = (Cut(text[: end.start()], text[end.end() :].strip(), end in sentences) for end in sentences + commas[::-1])
    return [cut for cut in found if cut.first and cut.rest and not restriction_in(cut.rest)]


def sounds_like_a_question(text: str) -> bool:
    return _has("question", text) or (_has("request", text) and not restriction_in(text))


def asks(kind: str, message: str) -> str | None:
    """For `recall`, `forget_all` and `forget`: None, or else what the message names."""
    match = _whole(_WORDS[kind], tidied(message).rstrip("?"))
    return match and (match[1].strip("\"'「」 ") if match.groups() else "")


def _reworded(kind: str, value: str) -> str | None:
    for form, patterns in _WORDS[kind].items():
        if match := _whole(patterns, value):
            return str(form).format(match[1].strip())
    return None


def restriction_in(value: str) -> str | None:
    """As the parser is asked it."""
    return _reworded("restrictions", value)


def wordings_for_the_parser(value: str, is_default: bool) -> list[str]:
    if restriction := restriction_in(value):
        # The parser has "orders over 100", and no "only" before a table's name.
        bare = _whole(_WORDS["only"], restriction)
        return [restriction, *(bare.groups() if bare else ())]
    if widening := _reworded("widenings", value):
        return [widening]
    return [match[1].strip() if (match := _whole(_WORDS["defaults"], value)) else value] if is_default else []


def subject_of(value: str) -> str | None:
    """What a definition defines."""
    return match[1].strip("\"'「」 ") if (match := _whole(_WORDS["definitions"], value)) else None


def type_of(value: str) -> FactType:
    if subject_of(value):
        return "metric_definition"
    return "threshold" if _has("thresholds", value) else "preference" if _has("preferences", value) else "business_rule"


def may_last(message: str) -> bool:
    return _has("lasting", normalise(message))


def _spaced(text: str) -> str:
    return f" {' '.join(words_of(text))} "


def _ends_negated(before: str) -> bool:
    own_clause = re.split(r"[,.;:!?。]", before)[-1].replace(" ' ", "'")
    return _has("negation", own_clause) or _has("negation", own_clause.replace(" ", ""))


def is_grounded(value: str, message: str) -> bool:
    """Whether the user said just this, and meant it to last."""
    before, found, _ = _spaced(message).partition(_spaced(tidied(value)))
    return bool(found) and may_last(message) and not _ends_negated(before)


@functools.lru_cache(maxsize=4096)
def _telling(text: str) -> frozenset[str]:
    return frozenset(term for term in terms(text) - _COMMON if not term.isdigit())


def may_restrict(fact: Fact) -> bool:
    """Whether code cannot apply it, though it may be meant to change every number."""
    if fact.standing or _telling(subject_of(fact.value) or ""):
        return False
    adds_a_range = _reworded("widenings", fact.value) and _has("thresholds", fact.value)
    return bool(fact.names_a_value or restriction_in(fact.value) or adds_a_range)


def touched(facts: Iterable[Fact], text: str) -> list[Fact]:
    """Of those that code cannot apply. A restriction bears on every question, and a definition on those that use it."""
    own = [fact for fact in facts if not fact.standing]
    present = terms(text) if own else set()

    def touches(fact: Fact) -> bool:
        if (subject := subject_of(fact.value)) and _telling(subject):
            return _telling(subject) <= present
        return bool(_telling(fact.value) & present) or may_restrict(fact)

    return [fact for fact in own if touches(fact)]


def left_to_the_model(facts: Iterable[Fact], language: Language) -> list[str]:
    """Notes for a result that a model asked for."""
    return [PHRASES[language]("left_to_the_model", value=fact.value) for fact in facts if may_restrict(fact)]


def named(facts: list[Fact], words: str) -> list[Fact]:
    """Those that are exactly these words, or else those that have them all."""
    forms = {tuple(words_of(text)) for text in (words, restriction_in(words)) if text}
    if exact := [fact for fact in facts if forms & {tuple(words_of(fact.value)), tuple(words_of(fact.standing))}]:
        return exact
    wanted = terms(words) - _COMMON

    def words_for(fact: Fact) -> set[str]:
        return terms(f"{fact.value} {fact.understood} {_WORDS['type_words'][fact.fact_type]}")

    return [fact for fact in facts if wanted and wanted <= words_for(fact)]
