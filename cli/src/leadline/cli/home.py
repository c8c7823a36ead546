"""LEADLINE_HOME: the local stack's data, logs and generated secrets."""

import json
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from leadline.cli.failure import CommandFailed


def _password() -> str:
    return secrets.token_hex(32)


@dataclass(frozen=True, repr=False)
class Secrets:
    admin_key: str = field(default_factory=lambda: f"ll_{secrets.token_urlsafe(32)}")
    secret_key: str = field(default_factory=_password)
    postgres: str = field(default_factory=_password)
    nats: str = field(default_factory=_password)
    valkey: str = field(default_factory=_password)


@dataclass
class RunState:
    """What `leadline up` last started, so that other commands find it and the next start can clean up."""

    url: str = ""
    ports: dict[str, int] = field(default_factory=dict)
    processes: dict[str, tuple[int, float]] = field(default_factory=dict)
    """By name: the process id and its start time, since ids are reused."""


class Home:
    def __init__(self, path: Path | None = None) -> None:
        self.path = (path or Path(os.environ.get("LEADLINE_HOME") or "~/.leadline")).expanduser().absolute()

    def folder(self, name: str) -> Path:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self.path / name).mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise CommandFailed(
                f"Cannot use {self.path} ({error.strerror}). Set LEADLINE_HOME to a folder that you can write to."
            ) from None
        return self.path / name

    def secrets(self) -> Secrets:
        path = self.path / "secrets.json"
        if not path.exists():
            if (self.path / "postgres" / "data").exists():
                raise CommandFailed(f"{path} is missing, and the data there needs it. Restore it from a backup.")
            # A link never overwrites, so two first commands at once agree on one set.
            draft = self._draft(json.dumps(asdict(Secrets()), indent=2))
            with suppress(FileExistsError):
                path.hardlink_to(draft)
            draft.unlink()
        return Secrets(**json.loads(path.read_bytes()))

    def state(self) -> RunState:
        try:
            return RunState(**json.loads((self.path / "run.json").read_bytes()))
        except FileNotFoundError:
            return RunState()

    def save(self, state: RunState) -> None:
        self.write(self.path / "run.json", json.dumps(asdict(state), indent=2))

    def write(self, path: Path, content: str) -> None:
        """Whole or not at all, and readable by the owner alone."""
        self._draft(content).replace(path)

    def is_running(self) -> bool:
        try:
            with self.locked(wait=0):
                return False
        except CommandFailed:
            return self.path.is_dir()

    @contextmanager
    def locked(self, wait: float = 0.5) -> Iterator[None]:
        """The system releases the lock when its holder dies, however that happens."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.folder("") / "up.lock")
        try:
            lock.acquire(timeout=wait)
        except Timeout:
            where = f" at {url}" if (url := self.state().url) else ""
            raise CommandFailed(
                f"Leadline is already running{where} with the home {self.path}. "
                "Stop it first, or set LEADLINE_HOME to another folder."
            ) from None
        try:
            yield
        finally:
            lock.release()

    def _draft(self, content: str) -> Path:
        with tempfile.NamedTemporaryFile("w", dir=self.folder(""), delete=False) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        return Path(file.name)
