"""A message as a mail: text, HTML with its charts inline, and attachments."""

import re
from collections.abc import Mapping
from datetime import datetime
from email import policy
from email.message import EmailMessage, MIMEPart
from email.utils import format_datetime
from pathlib import Path
from typing import cast

import jinja2

from leadline.contracts.messages import Message
from leadline.notifier.transports.fitting import link_of, shortened
from leadline.notifier.wording import PHRASES

_TEMPLATE: jinja2.Template = jinja2.Template(
    Path(__file__).with_name("letter.html").read_text("utf-8"), autoescape=True
)


def _header(text: str) -> str:
    """The library would decode an encoded word in it, line breaks included."""
    return " ".join("".join(each if each.isprintable() else " " for each in text).split()).replace("=?", "= ?")


def _html(message: Message, pictures: Mapping[str, bytes]) -> str:
    if message.html is None:
        # A PNG has its width at this place, and is drawn at twice the size.
        widths = {name: int.from_bytes(png[16:20]) // 2 for name, png in pictures.items()}
        return _TEMPLATE.render(message=message, widths=widths, link=link_of(message), say=PHRASES[message.language])
    html = message.html
    for name in message.charts.keys() - pictures.keys():
        html = re.sub(rf"""<img\b[^>]*["']cid:{re.escape(name)}["'][^>]*>""", "", html)
    return html


def compose(message: Message, pictures: Mapping[str, bytes], sender: str, to: list[str], date: datetime) -> bytes:
    mail = EmailMessage(policy.SMTP.clone(cte_type="7bit"))
    mail["From"] = f"Leadline <{sender}>"
    mail["To"] = ", ".join(to)
    mail["Subject"] = shortened(_header(message.title), 250)
    mail["Date"] = format_datetime(date)
    mail["Message-ID"] = f"<{message.id}@{sender.partition('@')[2]}>"
    mail["Auto-Submitted"] = "auto-generated"
    mail.set_content("\n\n".join(filter(None, [message.title, "\n".join(message.lines), link_of(message)])))
    mail.add_alternative(_html(message, pictures), subtype="html")
    page = cast(MIMEPart, mail.get_body(("html",)))
    for name, png in pictures.items():
        label = _header(name)
        page.add_related(png, "image", "png", cid=f"<{label}>", disposition="inline", filename=f"{label}.png")
    for attachment in message.attachments:
        known = re.match(r"([\w.+-]+)/([\w.+-]+)", attachment.media_type, re.ASCII)
        main, sub = known.groups() if known else ("application", "octet-stream")
        name, params = _header(attachment.name), {"charset": "utf-8"}
        mail.add_attachment(attachment.text.encode(), maintype=main, subtype=sub, filename=name, params=params)
    return mail.as_bytes()
