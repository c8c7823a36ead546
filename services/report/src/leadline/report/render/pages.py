"""A report as one HTML file, as Markdown, and as a message for channels."""

import re
from functools import cache
from itertools import groupby
from pathlib import Path
from urllib.parse import urlencode
from uuid import UUID
from zoneinfo import ZoneInfo

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from leadline.contracts.messages import Attachment, Message
from leadline.contracts.reports import Card, Report, ShownTable
from leadline.report.wording import PHRASES, Words

_SPARK_WIDTH, _SPARK_HEIGHT, _SPARK_MARGIN = 64, 24, 3
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~$!#]|^\s*[-+=]|(?<=^\d)[.)](?= )|:(?=//)")
_LONG_LABEL = 28
_MOST_CHARTS = 8
_LONGEST_LINE = 4000
_UNSAFE_IN_NAMES = re.compile(r'[\x00-\x1f\\/:*?"<>|]+')


def _as_markdown(value: object) -> object:
    return (
        _MARKDOWN.sub(lambda match: f"{match[0][:-1]}\\{match[0][-1]}", " ".join(value.split()))
        if type(value) is str
        else value
    )


def _fenced(code: str) -> Markup:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", code)), default=0))
    return Markup(f"{fence}sql\n{code}\n{fence}")


def _spark(values: list[float | None]) -> list[tuple[float, float]]:
    known = [(at, value) for at, value in enumerate(values) if value is not None]
    if len(known) < 3 or values[-1] is None:
        return []
    low, high, first = min(value for _, value in known), max(value for _, value in known), known[0][0]
    # A small wobble must not fill the height as a collapse would.
    span = max(high - low, abs(high) / 5) or 1
    across, up = (size - 2 * _SPARK_MARGIN for size in (_SPARK_WIDTH, _SPARK_HEIGHT))
    return [
        (
            round(_SPARK_MARGIN + across * (at - first) / (len(values) - 1 - first), 1),
            round(_SPARK_HEIGHT / 2 - up * (value - (high + low) / 2) / span, 1),
        )
        for at, value in known
    ]


def _is_wide(table: ShownTable, kind: str) -> bool:
    longest = max(sum(map(len, row.cells[: table.labels])) for row in table.rows)
    return longest > _LONG_LABEL or len(table.headings) > (3 if kind == "table" else 5)


@cache
def _templates(is_html: bool) -> Environment:
    """Whatever is put into a template is escaped for its format."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=is_html,
        finalize=None if is_html else _as_markdown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.tests["wide"] = _is_wide
    environment.filters |= {"spark": _spark, "fenced": _fenced}
    return environment


def period_line(report: Report) -> str:
    say = PHRASES[report.language]
    if not (report.period and report.baseline):
        return say("all_the_data")
    return say("against", period=Words(say).days(report.period), baseline=Words(say).days(report.baseline))


def full_title(report: Report) -> str:
    days = Words(PHRASES[report.language]).days(report.period) if report.period else None
    return " · ".join(filter(None, (report.title, days)))


def file_name(report: Report, suffix: str) -> str:
    days = dict.fromkeys((report.period.start, report.period.end)) if report.period else ()
    title = _UNSAFE_IN_NAMES.sub(" ", report.title).strip(" .")[:80]
    return f"{'-'.join(title.split()) or 'report'}{''.join(f'_{day}' for day in days)}.{suffix}"


def _card_notes(cards: list[Card]) -> dict[str, list[str]]:
    """Each with the figures that it is about, or with none if it is about all."""
    notes: dict[str, list[str]] = {}
    for card in cards:
        for note in card.notes:
            notes.setdefault(note, []).append(card.label)
    return {note: [] if len(labels) == len(cards) else labels for note, labels in notes.items()}


def _render(name: str, report: Report, **more: object) -> str:
    home = report.url.rpartition("/reports?")[0]
    written = (report.finished_at or report.created_at).astimezone(ZoneInfo(report.time_zone))
    numbered = list(enumerate(report.sections))
    groups = [
        (kind, list(run))
        for kind, run in groupby(numbered, lambda item: "missing" if item[1].missing else item[1].kind)
    ]
    questions = {
        text: f"{home}/?{urlencode({'project': report.project_id, 'ask': text})}" for text in report.drill_downs
    }
    return (
        _templates(name.endswith(".html"))
        .get_template(name)
        .render(
            report=report,
            say=PHRASES[report.language],
            full_title=full_title(report),
            projects=" · ".join(report.project_ids),
            period=period_line(report),
            written=f"{written:%Y-%m-%d %H:%M}",
            card_notes=_card_notes(report.cards),
            groups=groups,
            questions={
                text: Markup.escape(link) if name.endswith(".html") else Markup(link)
                for text, link in questions.items()
            },
            **more,
        )
    )


def as_html(report: Report, drawn: dict[int, str]) -> str:
    """`drawn` has the SVG of each section that has a chart, by its place."""
    return _render("report.html", report, drawn={at: Markup(svg) for at, svg in drawn.items()})


def as_markdown(report: Report) -> str:
    return _render("report.md", report)


def as_message(report: Report, message_id: UUID) -> Message:
    say = PHRASES[report.language]
    charts = dict([(f"chart{at}", s.chart) for at, s in enumerate(report.sections) if s.chart][:_MOST_CHARTS])
    figures = [
        say("figure_line", label=card.label, value=" ".join(filter(None, (card.shown, card.unit))))
        + (say("figure_change", change=card.change.shown) if card.change else "")
        for card in report.cards
    ]
    lines = [*report.scope, *report.notes, *report.summary, *figures, *(action.text for action in report.actions)]
    fields = {"id", "project_id", "source", "source_id", "title", "period", "baseline", "scope", "summary", "url"}
    data = report.model_dump(mode="json", include=fields)
    data["figures"] = [
        c.model_dump(mode="json", include={"metric", "label", "unit", "value", "baseline", "change_rate"})
        for c in report.cards
    ]
    return Message(
        id=message_id,
        kind="report",
        about=report.source_id if report.source == "alert" else report.id,
        language=report.language,
        title=full_title(report),
        lines=[line[:_LONGEST_LINE] for line in lines],
        link=report.url,
        html=_render("mail.html", report, charts=charts),
        charts=charts,
        attachments=[Attachment(name=file_name(report, "html"), media_type="text/html", text=report.html_content)],
        data=data,
    )
