"""`leadline pack`: shows a metric pack's guesses, lets the user correct them, and applies it."""

import sys
from typing import Any

import typer

from leadline.cli import terminal
from leadline.cli.client import Client, Json
from leadline.cli.failure import CommandFailed


def choices_of(roles: list[str], leave_out: list[str], keep: list[str]) -> Json:
    if wrong := [item for item in roles if "=" not in item]:
        raise CommandFailed(f"Give --role as NAME=COLUMN, or NAME= for none, and not as '{wrong[0]}'.")
    return {
        "roles": {name: value or None for name, _, value in (item.partition("=") for item in roles)},
        "leave_out": dict.fromkeys(leave_out, True) | dict.fromkeys(keep, False),
    }


def list_packs(language: str) -> Json:
    return Client().call("list_metric_packs", {"language": language})


def show_packs(reply: Json) -> None:
    for pack in reply["packs"]:
        terminal.say(f"{pack['name']}: {pack['label']}", "bold")
        terminal.say(f"  {pack['description']}")


def run(request: Json, yes: bool, is_quiet: bool) -> Json:
    """Returns what was applied, or else the proposal."""
    client, can_ask = Client(), sys.stdin.isatty() and not is_quiet
    while not yes:
        proposal = client.call("propose_metric_pack", request)
        if not is_quiet:
            _show(proposal)
        if not can_ask:
            terminal.progress("Nothing was changed. Add --yes to apply this.")
            return proposal
        answer = typer.prompt("Apply it? Type y or n, a role's name to change it, or a number to switch it", "y")
        if answer.lower() in ("n", "no"):
            return proposal
        if answer.lower() in ("y", "yes"):
            request["version"] = proposal["version"]
            break
        _correct(request, proposal, answer)
    applied = client.call("apply_metric_pack", request)
    if not is_quiet:
        if yes:
            _show(applied["proposal"])
        terminal.say(f"Saved as version {applied['version']} of the model.", "bold")
        for example in applied["examples"]:
            terminal.say(f'  leadline ask "{example}" --project {applied["project_id"]}', "dim")
    return applied


def _correct(request: Json, proposal: Json, answer: str) -> None:
    exclusions: dict[str, Any] = {str(at): item for at, item in enumerate(proposal["exclusions"], 1)}
    names = [role["name"] for role in proposal["roles"]]
    if item := exclusions.get(answer):
        request["leave_out"][item["id"]] = not item["applies"]
    elif answer in names:
        values = {"0": None} | {
            str(n): c["value"] for n, c in enumerate(proposal["roles"][names.index(answer)]["candidates"], 1)
        }
        for number, value in values.items():
            terminal.say(f"  {number:>2}. {value or 'none'}")
        if (number := typer.prompt("Which")) in values:
            # Later roles, and the exclusions, depend on this one.
            earlier = {name: value for name, value in request["roles"].items() if name in names[: names.index(answer)]}
            request["roles"], request["leave_out"] = earlier | {answer: values[number]}, {}


def _show(proposal: Json) -> None:
    terminal.say(f"{proposal['label']}: the columns", "bold")
    for role in proposal["roles"]:
        terminal.say(f"  {role['name']:8}{role['value'] or '–'}")
    if proposal["exclusions"]:
        terminal.say("Rows to leave out", "bold")
    for at, item in enumerate(proposal["exclusions"], 1):
        mark, count = "x" if item["applies"] else " ", f"{item['rows']:,} of {item['of_rows']:,} rows"
        terminal.say(f"  {at:>2}. [{mark}] {item['label']}: {count} ({item['id']})")
    terminal.say("Metrics", "bold")
    for metric in proposal["metrics"]:
        if metric["available"]:
            terminal.say(f"  {metric['label']}: {metric['description']}")
        else:
            terminal.say(f"  {metric['label']} cannot be made. {metric['description']}", "yellow")
    for note in proposal["notes"]:
        terminal.say(note, "yellow")
