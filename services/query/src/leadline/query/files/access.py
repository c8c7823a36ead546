"""Where a project's files are kept: a database of its own, read through a login that can reach no other."""

from urllib.parse import urlsplit

from leadline.query.sources.dsn import Dsn, read_dsn
from leadline.runtime.secrets import Vault

LABEL = "uploaded files"


class FileServer:
    def __init__(self, url: str, vault: Vault) -> None:
        self.url = url
        """For a user who may create databases and roles."""
        self._vault = vault

    def password(self, store: str) -> str:
        return self._vault.fingerprint(f"login {store}".encode()).hex()

    def reader(self, store: str) -> Dsn:
        """`store` names both the database and its login."""
        own, password = urlsplit(self.url), self.password(store)
        url = own._replace(netloc=f"{store}:{password}@{own.netloc.rpartition('@')[2]}", path=f"/{store}").geturl()
        return Dsn(read_dsn(url).url, LABEL, password)
