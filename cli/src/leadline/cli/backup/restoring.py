"""`leadline restore`, only ever into an empty home or database."""

import json
import shutil
from contextlib import AsyncExitStack
from dataclasses import asdict
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from pydantic import SecretStr, ValidationError

from leadline.cli.backup import archive, dumps
from leadline.cli.backup.archive import Manifest, given
from leadline.cli.failure import CommandFailed
from leadline.cli.home import Home, Secrets
from leadline.cli.terminal import progress, say
from leadline.query.files.access import FileServer
from leadline.runtime.secrets import Vault

# The query service then brings each model into line with its tables.
_UNSETTLE = "UPDATE query.file_stores SET unsettled_by = coalesce(unsettled_by, 'admin')"


async def restore(source: Path) -> None:
    home = Home()
    try:
        with ZipFile(source) as zipped, home.locked():
            manifest = _checked(zipped, source)
            key = given("secret_key") or manifest.keys.get("secret_key")
            if not key or archive.check_of(key) != manifest.key_check:
                raise CommandFailed("Set LEADLINE_SECRET_KEY to the key that this backup was made under.")
            await _restore(zipped, manifest, home, Vault(SecretStr(key)))
    except BadZipFile:
        raise CommandFailed(f"{source} is not a backup of Leadline, or it is damaged.") from None
    except OSError as error:
        raise CommandFailed(f"Cannot restore {source}: {error}") from None
    say(f"Restored the backup of {manifest.taken_at:%Y-%m-%d %H:%M} UTC. Start Leadline to use it.")


def _checked(zipped: ZipFile, source: Path) -> Manifest:
    if archive.MANIFEST not in zipped.namelist() or zipped.testzip():
        raise BadZipFile
    try:
        return Manifest.model_validate_json(zipped.read(archive.MANIFEST))
    except ValidationError:
        raise CommandFailed(f"{source} is not a backup that this version of Leadline can read.") from None


async def _restore(zipped: ZipFile, manifest: Manifest, home: Home, vault: Vault) -> None:
    if (home.path / "postgres" / "data").exists():
        raise CommandFailed(f"{home.path} has data already. Set LEADLINE_HOME to a new folder.")
    if (url := given("database_url")) and await archive.holds_leadline(url):
        raise CommandFailed("The database of LEADLINE_DATABASE_URL has Leadline's data already. Name an empty one.")
    _take_keys(manifest, home)
    async with AsyncExitStack() as undo:
        if url:
            await _fill(zipped, manifest, url, vault)
        else:
            undo.callback(shutil.rmtree, home.path / "postgres", ignore_errors=True)
            async with archive.private_postgres(home) as private:
                await _fill(zipped, manifest, private, vault)
        undo.pop_all()
    # `extract` keeps a name within the folder.
    for name in zipped.namelist():
        if name.partition("/")[0] in archive.FOLDERS and not (home.path / name).exists():
            zipped.extract(name, home.path)


def _take_keys(manifest: Manifest, home: Home) -> None:
    """A home's own key may be the only one to a database elsewhere."""
    keys, path = {name: key for name, key in manifest.keys.items() if name in archive.KEYS}, home.path / "secrets.json"
    if not path.exists():
        home.write(path, json.dumps(asdict(Secrets(**keys)), indent=2))
    elif not keys.items() <= asdict(home.secrets()).items():
        raise CommandFailed(f"{home.path} has keys of its own. Set LEADLINE_HOME to a new folder.")


async def _fill(zipped: ZipFile, manifest: Manifest, url: str, vault: Vault) -> None:
    """Leadline's own data comes last, so that it is there only if all else is."""
    server = FileServer(given("files_url") or url, vault)
    if taken := await archive.present(server.url, manifest.stores):
        raise CommandFailed(f"The server has this backup's {', '.join(taken)} already. Drop those, or use another.")
    async with AsyncExitStack() as undo:
        for number, store in enumerate(manifest.stores, 1):
            progress(f"Restoring loaded files, project {number} of {len(manifest.stores)}")
            undo.push_async_callback(server.drop, store)
            await server.create(store)
            await dumps.load(dumps.in_database(server.url, store), zipped, f"{store}.dump")
        progress("Restoring Leadline's own data")
        await dumps.load(url, zipped, archive.STATE, "--no-privileges")
        undo.pop_all()
    await archive.fetch(url, _UNSETTLE)
