"""`leadline model`: the semantic model as a file, its versions, and other tools' models."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from leadline.cli.failure import CommandFailed

app = typer.Typer(help="Show, check, change, import and export a project's semantic model.", no_args_is_help=True)

Json = dict[str, Any]
Project = Annotated[str, typer.Option("--project", "-p", envvar="LEADLINE_PROJECT", help="The project's id.")]
Preview = Annotated[bool, typer.Option("--preview", help="Only say what would change.")]

_MAX_BYTES = 32_000_000
_MAX_CHANGES = 40
_GENERATED = {"target", "dbt_packages", "dbt_modules", "node_modules", "logs", "venv"}


def _call(operation: str, project: str, **fields: object) -> Json:
    from leadline.cli.client import Client

    return Client().call(operation, {"project_id": project, **fields})


def _read(path: Path) -> str:
    """As YAML's own rules say: UTF-8, or UTF-16 with a byte order mark."""
    import yaml

    try:
        with path.open("rb") as file:
            if len(content := file.read(_MAX_BYTES + 1)) > _MAX_BYTES:
                raise CommandFailed(f"{path} is over {_MAX_BYTES:,} bytes, which is too large for a model.")
        return content.decode(yaml.reader.Reader(content).encoding or "utf-8").removeprefix("\ufeff")
    except OSError as error:
        raise CommandFailed(f"Cannot read {path}: {error.strerror}.") from None
    except yaml.YAMLError as error:
        raise CommandFailed(f"{path} is not UTF-8 text; save it as UTF-8. {str(error).splitlines()[0]}") from None


def _model_files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    for folder, inner, names in os.walk(path):
        inner[:] = sorted(name for name in inner if name not in _GENERATED and not name.startswith("."))
        wanted = (name for name in sorted(names) if name.lower().endswith((".yml", ".yaml", ".json")))
        yield from (Path(folder, name) for name in wanted if name not in ("manifest.json", "catalog.json"))


def _list(title: str, lines: list[str], style: str | None = None) -> None:
    from leadline.cli.terminal import say

    if lines:
        say(title, "bold")
    for line in lines:
        say(f"  {line}", style)


def _report(revision: Json, otherwise: str = "Nothing was saved.") -> None:
    from leadline.cli.terminal import say

    changes = [f"{change['action']} {change['place']}" for change in revision["changes"]]
    more = [f"and {len(changes) - _MAX_CHANGES} more"] if len(changes) > _MAX_CHANGES else []
    _list("Changes:", changes[:_MAX_CHANGES] + more)
    _list("Not carried over:", _omissions(revision.get("omitted", [])), "yellow")
    _list("Out of use until the model or the data is mended:", revision["broken"], "yellow")
    _list("Notes:", revision["notes"])
    say(f"The model is at version {revision['version']}." if revision["saved"] else otherwise)


def _omissions(omitted: list[Json]) -> list[str]:
    return [f"{item['place']}: {item['reason']}" for item in omitted]


@app.command()
def show(project: Project, version: Annotated[int | None, typer.Option(help="By default, the newest.")] = None) -> None:
    """Print the model's YAML, exactly as it was saved."""
    sys.stdout.buffer.write(_call("get_semantic_model", project, version=version)["yaml"].encode())


@app.command()
def check(
    project: Project, file: Annotated[Path | None, typer.Argument(help="By default, the saved model.")] = None
) -> None:
    """Check a model against today's data. The exit status is 1 if anything is wrong or out of use."""
    text = _read(file) if file else _call("get_semantic_model", project)["yaml"]
    revision = _call("check_semantic_model", project, yaml=text, file_name=file.name if file else "the saved model")
    _report(revision, "The model does not fit the data." if revision["broken"] else "The model fits the data.")
    raise typer.Exit(bool(revision["broken"]))


@app.command()
def apply(
    file: Path,
    project: Project,
    version: Annotated[int | None, typer.Option(help="The version that you edited. A newer one is a conflict.")] = None,
) -> None:
    """Check a model, and save it as the newest version."""
    saved = _call("apply_semantic_model", project, yaml=_read(file), file_name=file.name, version=version)
    _report(saved | {"saved": True, "changes": [], "notes": []})


@app.command()
def history(project: Project) -> None:
    """List the model's versions, newest first."""
    from leadline.cli.terminal import say

    page: Json = {"next_cursor": None}
    while "items" not in page or page["next_cursor"]:
        page = _call("list_model_versions", project, cursor=page["next_cursor"], limit=500)
        for item in page["items"]:
            say(f"{item['version']:>4}  {item['at'][:16].replace('T', ' ')} UTC  {item['author_id']}  {item['reason']}")


@app.command()
def undo(project: Project, to: Annotated[int | None, typer.Option(help="By default, the one before.")] = None) -> None:
    """Save an earlier version as the newest."""
    _report(_call("restore_semantic_model", project, to_version=to))


@app.command()
def redraft(project: Project, preview: Preview = False) -> None:
    """Draft again after a schema change. Edits are kept, and what broke is named."""
    _report(_call("redraft_semantic_model", project, preview=preview))


@app.command("import")
def import_(
    paths: Annotated[list[Path], typer.Argument(help="Ossie or dbt files, or folders of them.")],
    project: Project,
    preview: Preview = False,
) -> None:
    """Add an Apache Ossie or dbt semantic model, creating the project if need be."""
    from leadline.cli.terminal import say

    files = [
        {"name": str(file), "text": _read(file)} for file in dict.fromkeys(f for p in paths for f in _model_files(p))
    ]
    if not files:
        raise CommandFailed(f"There is no .yml, .yaml or .json file in {', '.join(map(str, paths))}.")
    imported = _call("import_semantic_model", project, files=files, preview=preview)
    say(f"From {imported['format']}: {imported['tables']} table(s) and {imported['metrics']} metric(s).", "bold")
    _report(imported)


@app.command()
def export(
    project: Project, output: Annotated[Path | None, typer.Option("--output", "-o", help="By default, stdout.")] = None
) -> None:
    """Write the model as Apache Ossie. What other tools will not get from it is listed on stderr."""
    from leadline.cli.terminal import progress

    exported = _call("export_semantic_model", project)
    try:
        (output.write_bytes if output else sys.stdout.buffer.write)(exported["yaml"].encode())
    except OSError as error:
        raise CommandFailed(f"Cannot write {output or 'it'}: {error.strerror}.") from None
    for line in _omissions(exported["omitted"]):
        progress(f"Not carried over: {line}")


@app.command()
def suggest(
    project: Project,
    table: Annotated[list[str] | None, typer.Option(help="Only for this table; repeatable.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Accept them all.")] = False,
) -> None:
    """Have the language model propose descriptions, synonyms and metrics, and accept some."""
    from leadline.cli.terminal import say

    offered = _call("suggest_model_changes", project, tables=table or [])["suggestions"]
    numbered = {str(n): item for n, item in enumerate(offered, 1)}
    for n, item in numbered.items():
        tests = [f"where {test['field']} {test['op']} {test['values']}" for test in item["filters"]]
        synonyms = item["synonyms"] and f"also called {', '.join(item['synonyms'])}"
        parts = (item["formula"] and f"= {item['formula']}", *tests, item["description"], synonyms)
        say(f"{n:>3}. {item['target']}: {'; '.join(filter(None, parts))}")
    answer = "all" if yes or not offered else typer.prompt("Accept which (numbers, all or none)", "none")
    chosen = {"all": list(numbered), "none": []}.get(answer.strip().lower(), answer.replace(",", " ").split())
    if unknown := [n for n in chosen if n not in numbered]:
        raise CommandFailed(f"There is no suggestion '{unknown[0]}'. Nothing was saved.")
    if chosen:
        _report(_call("accept_model_suggestions", project, suggestions=[numbered[n] for n in dict.fromkeys(chosen)]))
    else:
        say("Nothing was saved." if offered else "The language model has nothing to suggest.")
