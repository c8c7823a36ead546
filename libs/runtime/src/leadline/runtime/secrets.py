"""Encryption at rest, under LEADLINE_SECRET_KEY."""

import base64
import hashlib
import hmac

from cryptography.fernet import Fernet, InvalidToken
from pydantic import SecretStr

from leadline.contracts.errors import LeadlineError


class Vault:
    def __init__(self, key: SecretStr) -> None:
        self._key = key.get_secret_value().encode()
        self._fernet = Fernet(base64.urlsafe_b64encode(hashlib.sha256(self._key).digest()))

    def seal(self, plain: bytes) -> bytes:
        return self._fernet.encrypt(plain)

    def open(self, sealed: bytes) -> bytes:
        try:
            return self._fernet.decrypt(sealed)
        except InvalidToken:
            raise LeadlineError(
                "A stored secret was encrypted with another LEADLINE_SECRET_KEY. "
                "Restore that key, or enter the secret again."
            ) from None

    def fingerprint(self, content: bytes) -> bytes:
        """Keyed, so that a weak password within the content cannot be guessed from it."""
        return hmac.digest(self._key, content, "sha256")
