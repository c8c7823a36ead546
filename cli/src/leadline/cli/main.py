"""The `leadline` command. Each command imports what it needs, so that the quick ones start quickly."""

import io
import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from leadline.cli import models, nats_logins
from leadline.cli.failure import CommandFailed

app = typer.Typer(
    help="A self-hosted data analyst.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(models.app, name="model")
app.add_typer(nats_logins.app, name="nats")

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The HTTP port; 0 takes any free one.")]
Project = Annotated[str, typer.Option("--project", "-p", envvar="LEADLINE_PROJECT", help="The project's id.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the reply as JSON.")]


def _print_json(reply: object) -> None:
    print(json.dumps(reply, indent=2, ensure_ascii=(sys.stdout.encoding or "").lower() != "utf-8"))


@app.command()
def up(
    demo: Annotated[bool, typer.Option("--demo", help="Add the project `demo`, a generated game.")] = False,
    host: Host = "127.0.0.1",
    port: Port = 8420,
    demo_rows: Annotated[
        int, typer.Option(min=20_000, max=100_000_000, help="About how many rows a new demo gets.")
    ] = 600_000,
) -> None:
    """Run everything, with a private PostgreSQL, NATS and Valkey."""
    from leadline.cli import serving

    serving.run_until_stopped(serving.up(host, port, demo_rows if demo else None))


@app.command()
def serve(
    service: str,
    host: Host = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="8420 for gateway, 8421 for mcp-gateway.")] = None,
) -> None:
    """Run one service, on the servers that the settings name."""
    from leadline.cli import serving

    serving.run_until_stopped(serving.serve(service, host, port))


@app.command()
def backup(file: Path) -> None:
    """Copy all that Leadline stores into one new file. It may be running."""
    from leadline.cli.backup.taking import back_up

    back_up(file)


@app.command()
def restore(file: Path) -> None:
    """Put a backup into an empty home, or into the empty database of LEADLINE_DATABASE_URL."""
    import asyncio

    from leadline.cli.backup.restoring import restore

    asyncio.run(restore(file))


@app.command()
def migrate() -> None:
    """Bring every service's schema up to date, in the database of LEADLINE_DATABASE_URL."""
    import asyncio

    from leadline.cli import migrating

    asyncio.run(migrating.migrate())


@app.command()
def mcp(
    tools: Annotated[str, typer.Option(help="More categories of tools, such as alerts,reporting; or all.")] = "",
    project: Annotated[
        str, typer.Option("--project", "-p", envvar="LEADLINE_PROJECT", help="For calls that name none.")
    ] = "",
) -> None:
    """Speak MCP on stdin and stdout, for an AI client. Leadline must be running."""
    import anyio

    from leadline.cli.client import server_and_key
    from leadline.mcp_gateway.server.stdio import relay

    anyio.run(relay, *server_and_key(), {"tools": tools, "project": project})


@app.command()
def token() -> None:
    """Print the admin API key of the local home."""
    from leadline.cli.client import admin_key
    from leadline.cli.home import Home

    print(admin_key(Home()))


@app.command()
def login(user: Annotated[str | None, typer.Option(help="Make the link for this user.")] = None) -> None:
    """Print a fresh sign-in link, which works once."""
    from leadline.cli.client import Client

    print(Client().call("create_sign_in_link", {"user_id": user})["url"])


@app.command()
def connect(
    dsn: Annotated[str, typer.Argument(help="postgresql://USER:PASSWORD@HOST:PORT/DB, or - to read it from stdin.")],
    project: Project,
    time_zone: Annotated[str | None, typer.Option(help="Such as Asia/Shanghai.")] = None,
    schema: Annotated[list[str] | None, typer.Option(help="Read only this schema; repeatable.")] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Allow another database, and discard the model's edits.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Connect a PostgreSQL database, creating the project if need be, and draft its semantic model."""
    from leadline.cli import terminal
    from leadline.cli.client import Client

    client = Client()
    request = {
        "project_id": project,
        "dsn": sys.stdin.readline().strip() if dsn == "-" else dsn,
        "time_zone": time_zone,
        "schemas": schema or [],
        "replace": replace,
    }
    terminal.progress("Reading the database")
    (_print_json if as_json else terminal.show_description)(client.call("connect_source", request))


def _option(help: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, rich_help_panel="Where a file does not say")


@app.command()
def load(
    files: Annotated[list[Path], typer.Argument(help="CSV, TSV, aligned text, xlsx, xls or Parquet; or folders.")],
    project: Project,
    table: Annotated[str | None, typer.Option(help="Put everything into this table.")] = None,
    mode: Annotated[str, typer.Option(help="Where rows overlap: add, update, replace_dates or replace.")] = "auto",
    key: Annotated[list[str] | None, typer.Option(help="A column of the key for `update`; repeatable.")] = None,
    part_days: Annotated[
        str | None, typer.Option(help="For `replace_dates`: keep or replace the rest of a day that a file has part of.")
    ] = None,
    unmatched: Annotated[
        str | None, typer.Option(help="keep or replace earlier rows that have no date or key.")
    ] = None,
    separate: Annotated[
        bool, typer.Option("--separate", help="Files with different names hold different rows of the same days.")
    ] = False,
    sheet: Annotated[list[str] | None, typer.Option(help="Read only this sheet; repeatable.")] = None,
    again: Annotated[bool, typer.Option("--again", help="Do not skip a file that was loaded before.")] = False,
    other_columns: Annotated[
        bool, typer.Option("--other-columns", help="Allow a file whose columns differ from its table's.")
    ] = False,
    as_json: AsJson = False,
    encoding: Annotated[str | None, _option("Such as gbk or cp1252.")] = None,
    delimiter: Annotated[str | None, _option("One character, tab or spaces.")] = None,
    header_row: Annotated[int | None, _option("Counted from 1; 0 for none.")] = None,
    date_order: Annotated[str | None, _option("day_first, month_first or year_first.")] = None,
    decimal: Annotated[str | None, _option("point or comma.")] = None,
    types: Annotated[list[str] | None, _option("Such as zip=text; repeatable.", "--type", metavar="NAME=TYPE")] = None,
    empty: Annotated[list[str] | None, _option("A word that means no value; repeatable.")] = None,
    keep_totals: Annotated[bool, _option("Load rows that look like totals.", "--keep-totals")] = False,
    unclear_rows: Annotated[str | None, _option("totals or data, for rows that may be either.")] = None,
) -> None:
    """Load files into tables, creating the project if need be, and draft its semantic model."""
    from leadline.cli import loading

    options = {
        "table": table,
        "mode": mode.replace("-", "_"),
        "key": key or [],
        "part_days": part_days,
        "unmatched": unmatched,
        "separate": separate,
        "sheets": sheet or [],
        "again": again,
        "other_columns": other_columns,
        "encoding": encoding,
        "delimiter": delimiter,
        "header_row": header_row,
        "date_order": date_order and date_order.replace("-", "_"),
        "decimal": decimal,
        "types": dict(item.rpartition("=")[::2] for item in types or []),
        "empty": empty or [],
        "keep_totals": keep_totals,
        "unclear_rows": unclear_rows,
    }
    (_print_json if as_json else loading.show)(loading.load(project, files, options))


@app.command()
def loads(
    project: Project,
    undo: Annotated[int | None, typer.Option(help="Undo the load with this number.")] = None,
    as_json: AsJson = False,
) -> None:
    """List a project's loads, newest first, or undo one."""
    from leadline.cli import loading, terminal
    from leadline.cli.client import Client

    if undo is not None:
        (_print_json if as_json else loading.show)(Client().call("undo_load", {"project_id": project, "load_id": undo}))
        return
    page = Client().call("list_loads", {"project_id": project, "limit": 500})
    if as_json:
        _print_json(page)
        return
    for item in page["items"]:
        terminal.say(f"{item['at'][:16].replace('T', ' ')} UTC  {item['user_id']}  {loading.summary(item)}")


@app.command()
def pack(
    name: Annotated[str | None, typer.Argument(help="With none, the packs are listed.")] = None,
    project: Annotated[str | None, typer.Option("--project", "-p", envvar="LEADLINE_PROJECT")] = None,
    role: Annotated[list[str] | None, typer.Option(help="NAME=COLUMN, or NAME= for none; repeatable.")] = None,
    leave_out: Annotated[list[str] | None, typer.Option(help="An exclusion's id; repeatable.")] = None,
    keep: Annotated[list[str] | None, typer.Option(help="An exclusion not to apply; repeatable.")] = None,
    language: Annotated[str, typer.Option(help="en or zh, for the metrics' descriptions.")] = "en",
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Apply it without asking.")] = False,
    as_json: AsJson = False,
) -> None:
    """Add the standard metrics of a shop or a game, after confirming the columns and what to leave out."""
    from leadline.cli import packs

    if name is None:
        (_print_json if as_json else packs.show_packs)(packs.list_packs(language))
        return
    if project is None:
        raise CommandFailed("Name the project with --project.")
    request = {"project_id": project, "pack": name, "language": language}
    reply = packs.run(request | packs.choices_of(role or [], leave_out or [], keep or []), yes, as_json)
    if as_json:
        _print_json(reply)


@app.command()
def ask(
    project: Project,
    question: Annotated[list[str] | None, typer.Argument(help="With none, a prompt opens.")] = None,
    as_json: AsJson = False,
    also: Annotated[list[str] | None, typer.Option(help="Ask this project too; repeatable.")] = None,
    scenario: Annotated[str | None, typer.Option(help="Ask this scenario, and not the analyst.")] = None,
    sql: Annotated[bool, typer.Option("--sql", help="Show the SQL too.")] = False,
    now: Annotated[str | None, typer.Option(help="An ISO time that stands in for the clock.")] = None,
    session: Annotated[str | None, typer.Option(help="Start or continue the conversation of this name.")] = None,
    attach: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A table or a text to ask about; repeatable.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Approve any change without asking.")] = False,
    header_row: Annotated[int | None, _option("Counted from 1; 0 for none.")] = None,
    date_order: Annotated[str | None, _option("day_first, month_first or year_first.")] = None,
    decimal: Annotated[str | None, _option("point or comma.")] = None,
    unclear_rows: Annotated[str | None, _option("totals or data, for rows that may be either.")] = None,
    sheet: Annotated[list[str] | None, _option("Read only this sheet; repeatable.")] = None,
    again: Annotated[bool, _option("Keep all the rows of sheets that overlap.", "--again")] = False,
) -> None:
    """Ask a question. The exit status is 0 for an answer, 1 for an error and 3 if it needs a reply from you."""
    from leadline.cli.asking import Asker, read_attachments

    targets = [project, *also] if also else []
    request = {"project_id": project, "session_id": session, "now": now, "target_project_ids": targets}
    request["scenario_id"] = scenario
    options = {"header_row": header_row, "date_order": date_order and date_order.replace("-", "_"), "decimal": decimal}
    reading = options | {"unclear_rows": unclear_rows, "sheets": sheet or [], "again": again}
    asker = Asker(request, read_attachments(attach or [], reading), yes, as_json, sql, bool(session or not question))
    if question:
        raise typer.Exit(asker.ask(" ".join(question)))
    asker.prompt()


@app.command()
def call(
    operation: Annotated[str | None, typer.Argument(help="With none, the operations are listed.")] = None,
    fields: Annotated[str, typer.Argument(metavar="[JSON]", help="Its input, or - to read stdin.")] = "{}",
) -> None:
    """Call any operation, and print its reply as JSON."""
    from leadline.cli.client import Client
    from leadline.contracts.registry import OPERATIONS

    if operation is None:
        for item in OPERATIONS.values():
            if item.route:
                print(f"{item.name:24}{item.description}")
        return
    try:
        request = json.loads(sys.stdin.read() if fields == "-" else fields)
    except ValueError as error:
        raise CommandFailed(f"The input is not valid JSON: {error}.") from None
    if not isinstance(request, dict):
        raise CommandFailed('The input must be a JSON object, such as {"project_id": "demo"}.')
    _print_json(Client().call(operation, request))


@app.command()
def doctor(as_json: AsJson = False) -> None:
    """Check the set-up, and test each language model. The exit status is 1 if anything fails."""
    from leadline.cli.doctor import examine, show

    checks = []
    for check in examine():
        checks.append(vars(check))
        if not as_json:
            show(check)
    failed = any(check["status"] == "failed" for check in checks)
    if as_json:
        _print_json({"ok": not failed, "checks": checks})
    raise typer.Exit(failed)


@app.command("eval")
def evaluate(
    file: Annotated[Path | None, typer.Argument(help="A YAML list of cases. With none, the demo's are run.")] = None,
    project: Annotated[str | None, typer.Option("--project", "-p", help="For cases that name none.")] = None,
    model: Annotated[bool, typer.Option(help="--no-model asks the parser alone, with no chat turn.")] = True,
    as_json: AsJson = False,
    langfuse: Annotated[str | None, typer.Option(metavar="NAME", help="Record a Langfuse experiment.")] = None,
) -> None:
    """Run cases through chat. The exit status is 1 if any is wrong or fails, and 4 unless every hard gate passes."""
    from leadline.cli.evaluation import command

    raise typer.Exit(command.evaluate(file, project, model, as_json, langfuse))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except CommandFailed as failure:
        from leadline.cli.terminal import progress

        progress(f"Error: {failure}")
        sys.exit(1)
