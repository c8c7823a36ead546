"""The `leadline` command. Each command imports what it needs, so that the quick ones start quickly."""

import io
import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from leadline.cli.failure import CommandFailed

app = typer.Typer(
    help="A self-hosted data analyst.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The HTTP port; 0 takes any free one.")]
Project = Annotated[str, typer.Option("--project", "-p", envvar="LEADLINE_PROJECT", help="The project's id.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the reply as JSON.")]


def _print_json(reply: object) -> None:
    print(json.dumps(reply, indent=2, ensure_ascii=False))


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
def serve(service: str, host: Host = "127.0.0.1", port: Port = 8420) -> None:
    """Run one service, on the servers that the settings name."""
    from leadline.cli import serving

    serving.run_until_stopped(serving.serve(service, host, port))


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
        bool, typer.Option("--replace", help="Allow another database, or a draft over an edited model.")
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


@app.command()
def ask(
    project: Project,
    question: Annotated[list[str] | None, typer.Argument(help="With none, a prompt opens.")] = None,
    as_json: AsJson = False,
    also: Annotated[list[str] | None, typer.Option(help="Ask this project too; repeatable.")] = None,
    sql: Annotated[bool, typer.Option("--sql", help="Show the SQL too.")] = False,
    now: Annotated[str | None, typer.Option(help="An ISO time that stands in for the clock.")] = None,
) -> None:
    """Ask a question. The exit status is 0 for an answer, 1 for an error and 3 for a clarification."""
    from leadline.cli import terminal
    from leadline.cli.client import Client

    client = Client()
    request: dict[str, Any] = {
        "project_id": project,
        "now": now,
        "target_project_ids": [project, *also] if also else [],
    }

    def turn(message: str) -> str:
        reply = client.send("POST", "/agent/chat", json=request | {"message": message})
        request["session_id"] = reply["session_id"]
        if as_json:
            _print_json(reply)
        elif reply["status"] == "error":
            terminal.progress(f"Error: {reply['error']}")
        else:
            terminal.show_answer(reply, sql)
        return str(reply["status"])

    if question:
        raise typer.Exit({"success": 0, "error": 1}.get(turn(" ".join(question)), 3))
    import readline  # noqa: F401  (gives the prompt line editing and history)

    try:
        while True:
            if message := input(f"{project}> ").strip():
                turn(message)
    except (EOFError, KeyboardInterrupt):
        print()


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


@app.command("eval")
def evaluate(
    file: Annotated[Path, typer.Argument(help="A YAML list of cases, each with a question and its sql or rows.")],
    project: Annotated[str | None, typer.Option("--project", "-p", help="For cases that name none.")] = None,
    model: Annotated[bool, typer.Option(help="Let a language model read what the parser cannot.")] = True,
) -> None:
    """Score questions by comparing result sets. The exit status is 1 if any is wrong or fails."""
    from leadline.cli import scoring, terminal
    from leadline.cli.client import Client

    cases, client, scores = scoring.read_cases(file), Client(), []
    for case in cases:
        scores.append(score := scoring.score(client, case, project, model))
        if score.verdict != "right":
            terminal.say(f"{score.verdict}: {case.question}\n    {score.detail}")
    terminal.say(scoring.tally(scores), "bold")
    raise typer.Exit(any(score.verdict in ("wrong", "failed") for score in scores))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except CommandFailed as failure:
        from leadline.cli.terminal import progress

        progress(f"Error: {failure}")
        sys.exit(1)
