"""`leadline load`: sends files, shows how far they have come, and asks what the server cannot decide."""

import json
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from leadline.cli.client import Client, Json
from leadline.cli.failure import CommandFailed
from leadline.cli.terminal import progress, say
from leadline.contracts.limits import MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES, TABLE_SUFFIXES, UPLOAD_TOO_LARGE

_SHOWN_ASIDE = 10
_STAGES = {"reading": "Reading", "copying": "Copying", "checking": "Checking", "modelling": "Drafting the model"}


def find_files(paths: list[Path]) -> list[Path]:
    """A folder stands for the tables in it, in the order in which people number them."""
    files = []
    for path in paths:
        if not path.is_dir():
            files.append(path)
            continue
        inside = [p for p in path.rglob("*") if p.is_file() and not re.search(r"(^|/)(\.|~\$)", _within(p, path))]
        inside.sort(key=lambda p: re.sub(r"\d+", lambda number: number[0].zfill(20), str(p)))
        if not (tables := [item for item in inside if item.suffix.lower() in TABLE_SUFFIXES]):
            raise CommandFailed(f"{path} has no file that ends in {', '.join(TABLE_SUFFIXES)}.")
        if others := [_within(item, path) for item in inside if item not in tables]:
            progress(f"Left out, as not named like a table: {', '.join(others[:5])}{', …' if others[5:] else ''}")
        files += tables
    return files


def _within(path: Path, folder: Path) -> str:
    return path.relative_to(folder).as_posix()


def load(project: str, paths: list[Path], options: Json) -> Json:
    client, files = Client(), find_files(paths)
    base = f"/v1/projects/{quote(project, safe='')}"
    with ExitStack() as stack:
        try:
            _require_within_limits(files)
            parts = [("file", (_name(path, paths), stack.enter_context(path.open("rb")))) for path in files]
        except OSError as error:
            raise CommandFailed(f"Cannot read {error.filename}: {error.strerror}.") from None
        with _showing_progress(client, base):
            status, reply = client.attempt("POST", f"{base}/files", files=parts, data={"options": json.dumps(options)})
    while status >= 400:
        if reply.get("code") != "needs_choice" or not (sys.stdin.isatty() and sys.stderr.isatty()):
            raise CommandFailed(reply.get("message", f"status {status}"))
        for name, value in _choose(reply).items():
            options[name] = options.get(name, {}) | value if isinstance(value, dict) else value
        with _showing_progress(client, base):
            request = options | {"uploads": reply["details"]["uploads"]}
            status, reply = client.attempt("POST", f"{base}/loads", json=request)
    return reply


def _require_within_limits(files: list[Path]) -> None:
    """The server has the same limits, but would only say so after the sending."""
    if len(files) > MAX_UPLOAD_FILES or sum(path.stat().st_size for path in files) > MAX_UPLOAD_BYTES:
        raise CommandFailed(UPLOAD_TOO_LARGE)


def _name(path: Path, given: list[Path]) -> str:
    """With the folders from the one that was given, or else with its own, since they may name a day or a region."""
    top = next((folder for folder in reversed(path.parents) if folder in given), path.parent)
    return f"{top.resolve().name}/{_within(path, top)}".encode(errors="replace").decode()


def _choose(error: Json) -> Json:
    choices = error["details"]["choices"]
    progress(error["message"])
    for number, choice in enumerate(choices, 1):
        progress(f"  {number}. {choice['label']}")
    print("Which one? Anything else cancels: ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline().strip()
    if answer not in map(str, range(1, len(choices) + 1)):
        raise CommandFailed("Nothing was loaded.")
    options: Json = choices[int(answer) - 1]["options"]
    return options


@contextmanager
def _showing_progress(client: Client, base: str) -> Iterator[None]:
    """One line that changes on a terminal, and otherwise a line now and then."""
    done, is_terminal = threading.Event(), sys.stderr.isatty()

    def watch() -> None:
        while not done.wait(0.3 if is_terminal else 2):
            try:
                state = client.attempt("GET", f"{base}/load-progress")[1]
            except CommandFailed:
                return
            line = _STAGES.get(state.get("stage", ""), "Sending")
            line += f" {state['rows_done']:,} of {state['rows']:,} rows" if state.get("rows") else ""
            print(f"\r{line}\x1b[K" if is_terminal else f"{line}\n", end="", file=sys.stderr, flush=True)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join(2)
        print("\r\x1b[K" if is_terminal else "", end="", file=sys.stderr, flush=True)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def summary(load: Json) -> str:
    parts: list[Any] = load["parts"]
    source = parts[0]["file"].rpartition("/")[2] if len(parts) == 1 else f"{len(parts)} files or sheets"
    source += f" ({parts[0]['sheet']})" if len(parts) == 1 and parts[0]["sheet"] else ""
    table = f"the new table {load['table']}" if load["action"] == "create" else load["table"]
    replaced = f", in place of {_count(load['rows_removed'], 'row')}" if load["rows_removed"] else ""
    undone = " Undone." if load["undone_at"] else ""
    return f"Load {load['load_id']}: {_count(load['rows_added'], 'row')} from {source} into {table}{replaced}.{undone}"


def show(loaded: Json) -> None:
    for load in loaded["loads"]:
        say(summary(load), "bold")
        if load["undone_at"]:
            continue
        if load["action"] in ("create", "replace"):
            say("  " + ", ".join(f"{column['name']} ({column['type']})" for column in load["columns"]), "dim")
        for row in load["set_aside"][:_SHOWN_ASIDE]:
            place = ", ".join(filter(None, (row["file"] if len(load["parts"]) > 1 else "", row["sheet"], "line")))
            say(f"  Set aside, {place} {row['line']} ({row['reason']}): {' | '.join(row['cells'])[:200]}", "yellow")
        for note in load["notes"]:
            say(f"  {note}", "yellow")
    for note in loaded["notes"]:
        say(note, "yellow")
    for example in loaded["examples"][:3]:
        say(f'  leadline ask "{example}" --project {loaded["project_id"]}', "dim")
