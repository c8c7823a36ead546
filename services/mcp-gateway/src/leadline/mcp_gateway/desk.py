"""What the handlers work with."""

from dataclasses import dataclass

from leadline.mcp_gateway.client.links import Links
from leadline.runtime.secrets import Vault
from leadline.runtime.settings import Settings


@dataclass(frozen=True)
class Desk:
    settings: Settings
    vault: Vault
    links: Links
