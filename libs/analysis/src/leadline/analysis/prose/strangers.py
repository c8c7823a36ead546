"""An unknown word that stands where a label would is a label that no result has: "tablet revenue", 安卓的收入."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from leadline.analysis.prose.marks import Mark
from leadline.analysis.prose.vocabulary import listed
from leadline.analysis.tokens import words_of

_BEFORE_A_NAME = listed("before_a_name")
_NO_NAME = re.compile(r"[a-z]+(?:ed|ing|ly)|[A-Z][a-z]+ly|[a-z]{1,2}|[A-Z]")
"""A verb, an adverb, or too little."""
_NOTHING = Mark("")


def mark_strangers(marks: list[Mark], is_known: Callable[[str], bool]) -> None:
    for _, group in groupby(marks, key=lambda mark: mark.has("break", "and")):
        stretch = list(group)
        is_labelled = any(mark.has("label") for mark in stretch)
        for run in _unknown_runs(stretch):
            text = (" " if run[0].text.isascii() else "").join(mark.text for mark in run)
            # Beside a label of the results, which says whose number it is, only a proper name can gainsay that.
            is_proper = run[0].at > 0 and text.istitle() and len(text) > 4
            if (is_labelled and not is_proper) or _NO_NAME.fullmatch(text):
                continue
            if _is_in_a_labels_place(marks, run) and not is_known(text):
                run[-1].kinds, run[-1].label, run[-1].text = {"label"}, tuple(words_of(text)), text


def _unknown_runs(marks: list[Mark]) -> Iterator[list[Mark]]:
    """Each word. In Chinese it is a stretch of characters, of which some may be words alone, as 日 in 日本 is."""

    def key(mark: Mark) -> int | None:
        if not mark.has("word") or mark.cited or mark.text in _BEFORE_A_NAME:
            return None
        return -1 if len(mark.text) == 1 and not mark.text.isascii() else mark.at

    runs = (list(run) for kind, run in groupby(marks, key) if kind is not None)
    return (run for run in runs if any(mark.kinds == {"word"} for mark in run))


def _is_in_a_labels_place(marks: list[Mark], run: list[Mark]) -> bool:
    def meant(others: list[Mark]) -> list[Mark]:
        return [*(mark for mark in others if mark.has("link") or not mark.has("filler", "sign")), _NOTHING, _NOTHING]

    before, after = meant(marks[: run[0].at][::-1]), meant(marks[run[-1].at + 1 :])
    following = next((mark for mark in after if not _is_between(mark)), _NOTHING)
    lead = next((mark for mark in before if not mark.has("noun", "word") or mark.has("metric", "plain")), _NOTHING)
    is_a_subject = lead is _NOTHING or lead.has("break", "and", "date")
    if len(run) == len(run[0].text) == 1:
        # One character is more often a verb, unless it opens the clause, as in 老用户收入.
        return is_a_subject and following.has("metric")
    is_an_object = before[0].text.lower() in _BEFORE_A_NAME or (
        before[0].has("later", "of", "open", "by") and before[1].has("metric")
    )
    is_given = after[0].has("is", "share", "up", "down") or (after[0].has("colon") and after[1].has("number"))
    is_given |= after[0].has("word") and after[1].has("number", "metric")
    return is_an_object or following.has("metric") or (is_a_subject and is_given)


def _is_between(mark: Mark) -> bool:
    """What may part a name from its metric, as in 安卓上周共获得收入."""
    return mark.has("date", "total", "average") or (mark.has("plain") and not mark.text.isascii())
