"""PostgreSQL, Valkey, nats-server and a font, fetched on first use into a cache that all homes share."""

import asyncio
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock

from leadline.cli.failure import CommandFailed
from leadline.cli.terminal import progress

POSTGRES_MAJOR = 18
"""A data folder belongs to one major version."""


def _cache() -> Path:
    # Under root, PostgreSQL runs as another user, who cannot enter root's own cache.
    default = platformdirs.site_cache_path if os.geteuid() == 0 else platformdirs.user_cache_path
    return Path(os.environ.get("LEADLINE_PROGRAMS") or default("leadline")).absolute()


@contextmanager
def _fetching() -> Iterator[Path]:
    """One fetch at a time, readable by all, with a scratch folder."""
    umask = os.umask(0o022)
    with ExitStack() as stack:
        stack.callback(os.umask, umask)
        scratch = _cache() / "scratch"
        try:
            _cache().mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(_cache() / "fetch.lock"))
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir(exist_ok=True)
        except OSError as error:
            raise CommandFailed(
                f"Cannot write to {_cache()} ({error.strerror}). Set LEADLINE_PROGRAMS to another folder."
            ) from None
        # After Ctrl-C a download may still be writing here. The next fetch clears what is left.
        stack.callback(shutil.rmtree, scratch, ignore_errors=True)
        yield scratch


async def conda_programs() -> Path:
    """The folder that holds `postgres` and `valkey-server`."""
    return await from_conda_forge(
        f"postgresql-{POSTGRES_MAJOR}",
        [f"postgresql {POSTGRES_MAJOR}.*", "valkey-server"],
        f"PostgreSQL {POSTGRES_MAJOR} and Valkey",
        "Check the network, or set LEADLINE_DATABASE_URL and LEADLINE_REDIS_URL to servers of your own.",
    )


async def from_conda_forge(folder: str, packages: list[str], title: str, advice: str = "Check the network.") -> Path:
    """Gives the folder of their programs."""
    prefix = _cache() / folder
    complete = prefix / ".complete"
    if not complete.exists():
        with _fetching() as scratch:
            if not complete.exists():
                shutil.rmtree(prefix, ignore_errors=True)
                progress(f"Fetching {title} from conda-forge into {prefix} (first use only)")
                try:
                    await _install(packages, prefix, scratch)
                except Exception as error:  # rattler's errors share no base class
                    raise CommandFailed(f"Could not fetch {title} from conda-forge: {error}\n{advice}") from None
                complete.touch()
    return prefix / "bin"


async def _install(packages: list[str], prefix: Path, scratch: Path) -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"],
        packages,
        gateway=rattler.Gateway(cache_dir=scratch / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    progress(f"Downloading {len(records)} packages, {sum(r.size or 0 for r in records) / 2**20:.0f} MiB")
    await rattler.install(records, prefix, cache_dir=scratch / "packages", show_progress=True)


async def nats_server() -> Path:
    if found := shutil.which("nats-server"):
        return Path(found)
    program = _cache() / "nats-server"
    if not program.exists():
        if not shutil.which("apt-get"):
            raise _no_nats("it is not on PATH")
        with _fetching() as scratch:
            if not program.exists():
                progress(f"Fetching nats-server from the system's packages into {_cache()} (first use only)")
                try:
                    files = await asyncio.to_thread(_unpack_debian_package, scratch, "nats-server")
                except CommandFailed as error:
                    raise _no_nats(str(error)) from None
                next(files.glob("usr/*bin/nats-server")).replace(program)
    return program


def font_folder() -> Path:
    return _cache() / "fonts"


async def fonts() -> Path:
    """A folder with a font for Chinese in charts. It is tried for once, since all else works without it."""
    folder = font_folder()
    if not folder.exists() and shutil.which("apt-get"):
        try:
            with _fetching() as scratch:
                if not folder.exists():
                    progress(f"Fetching a Chinese font from the system's packages into {folder} (first use only)")
                    try:
                        files = await asyncio.to_thread(_unpack_debian_package, scratch, "fonts-wqy-microhei")
                    except CommandFailed:
                        folder.mkdir()
                        raise
                    (files / "usr/share").replace(folder)
        except CommandFailed as error:
            progress(f"No Chinese font was fetched: {error}\nFor Chinese charts in mail, see LEADLINE_FONTS.")
    return folder


def _unpack_debian_package(scratch: Path, name: str) -> Path:
    """With package lists of its own, which need no root and cannot be stale."""
    (scratch / "lists" / "partial").mkdir(parents=True)
    apt = ["apt-get", "-q", "-o", f"Dir::State::Lists={scratch / 'lists'}", "-o", f"Dir::Cache={scratch}"]
    try:
        # One broken repository fails the update, while the one that matters may be fine.
        subprocess.run([*apt, "update"], capture_output=True, check=False)
        subprocess.run([*apt, "download", name], cwd=scratch, capture_output=True, check=True, text=True)
        [package] = scratch.glob(f"{name}_*.deb")
        subprocess.run(["dpkg-deb", "-x", package, scratch / "files"], capture_output=True, check=True, text=True)
    except subprocess.CalledProcessError as error:
        raise CommandFailed(error.stderr.strip()) from None
    return scratch / "files"


def _no_nats(reason: str) -> CommandFailed:
    return CommandFailed(
        f"Leadline needs nats-server 2.9 or later, and could not get it: {reason}.\n"
        "Install it with your package manager (on macOS, `brew install nats-server`), or set LEADLINE_NATS_URL."
    )
