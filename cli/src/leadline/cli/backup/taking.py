"""`leadline backup`, whether or not Leadline is running."""

import asyncio
import os
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

from leadline.cli.backup import archive, dumps
from leadline.cli.backup.archive import Manifest, given
from leadline.cli.failure import CommandFailed
from leadline.cli.home import Home
from leadline.cli.stack import servers
from leadline.cli.terminal import progress, say


@asynccontextmanager
async def _database(home: Home) -> AsyncIterator[str]:
    running = servers.of_running_home(home) if home.is_running() else {}
    if url := given("database_url") or running.get("database_url"):
        yield url
    elif (home.path / "postgres" / "data").exists():
        with home.locked():
            async with archive.private_postgres(home) as url:
                yield url
    else:
        raise CommandFailed(f"There is no data in {home.path}. Set LEADLINE_HOME, or LEADLINE_DATABASE_URL.")


def back_up(target: Path) -> None:
    """Written beside its place and then renamed, so that a file of that name is always whole."""
    home = Home()
    if target.exists():
        raise CommandFailed(f"{target} exists already. Choose another name.")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=f".{target.name}.") as folder:
            (draft := Path(folder, target.name)).touch(0o600)
            with draft.open("wb") as file:
                with ZipFile(file, "w", strict_timestamps=False) as zipped:
                    manifest = asyncio.run(_write(zipped, home))
                    _add_folders(zipped, home)
                file.flush()
                os.fsync(file.fileno())
            draft.rename(target)
    except OSError as error:
        raise CommandFailed(f"Cannot write the backup to {target}: {error}") from None
    say(f"Backed up to {target}, {target.stat().st_size / 2**20:,.1f} MiB.")
    if "secret_key" in manifest.keys:
        say("It holds the key to every stored password, so keep it as you would keep those.", "dim")
    else:
        say("It is unusable without LEADLINE_SECRET_KEY, which it does not hold.", "dim")


def _add_folders(zipped: ZipFile, home: Home) -> None:
    for name in archive.FOLDERS:
        folder = Path(given(name) or home.path / name)
        for path in filter(Path.is_file, sorted(folder.rglob("*"))):
            zipped.write(path, f"{name}/{path.relative_to(folder)}")


async def _write(zipped: ZipFile, home: Home) -> Manifest:
    async with _database(home) as url:
        generated = asdict(home.secrets()) if (home.path / "secrets.json").exists() else {}
        keys = {name: key for name, key in generated.items() if name in archive.KEYS and not given(name)}
        if not (key := given("secret_key") or keys.get("secret_key")):
            raise CommandFailed("Set LEADLINE_SECRET_KEY too, so that a restore can tell whether it has the right one.")
        taken_at, stores = datetime.now(UTC), await _dump_all(zipped, url)
    check = archive.check_of(key)
    manifest = Manifest(version=version("leadline"), taken_at=taken_at, stores=stores, key_check=check, keys=keys)
    zipped.writestr(archive.MANIFEST, manifest.model_dump_json(indent=2))
    return manifest


async def _dump_all(zipped: ZipFile, url: str) -> list[str]:
    """Leadline's own data comes first. A load that ends meanwhile is then only ahead of its model, as after a crash."""
    if not await archive.holds_leadline(url):
        raise CommandFailed("Leadline has stored nothing in this database. Check LEADLINE_DATABASE_URL.")
    progress("Copying Leadline's own data")
    files_url = given("files_url") or url
    await dumps.dump(url, zipped, archive.STATE)
    listed = await archive.fetch(url, "SELECT name, unsettled_by IS NULL FROM query.file_stores")
    stores = await archive.present(files_url, [name for name, _ in listed])
    if missing := [name for name, is_settled in listed if is_settled and name not in stores]:
        raise CommandFailed(f"The loaded files in {missing[0]} are not on this server. Set LEADLINE_FILES_URL.")
    for number, store in enumerate(stores, 1):
        progress(f"Copying loaded files, project {number} of {len(stores)}")
        await dumps.dump(dumps.in_database(files_url, store), zipped, f"{store}.dump")
    return stores
