"""What the notifier's handlers and transports work with."""

from dataclasses import dataclass

import httpx

from leadline.contracts.errors import InvalidInput
from leadline.notifier.destinations import MailServer
from leadline.runtime.drawing import Painter
from leadline.runtime.secrets import Vault
from leadline.runtime.settings import Settings
from leadline.runtime.urls import Guard


def operators_mail_server(settings: Settings) -> MailServer | None:
    try:
        return MailServer.of(settings.smtp_url.get_secret_value(), settings.smtp_from) if settings.smtp_url else None
    except InvalidInput as error:
        raise InvalidInput(f"LEADLINE_SMTP_URL or LEADLINE_SMTP_FROM is wrong. {error.message}") from None


@dataclass(frozen=True)
class Desk:
    settings: Settings
    vault: Vault
    guard: Guard
    painter: Painter
    mail_server: MailServer | None

    def link_to_log(self, project_id: str) -> str:
        return str(httpx.URL(f"{self.settings.public_url.rstrip('/')}/channels", params={"project": project_id}))
