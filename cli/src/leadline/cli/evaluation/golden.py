"""The demo's golden cases. The demo restricts nobody, so those about access get a small project of their own."""

from pathlib import Path

from leadline.cli import loading
from leadline.cli.client import Client
from leadline.cli.evaluation.cases import Case, read_cases
from leadline.cli.failure import CommandFailed

DEMO, ACCESS = "demo", "demo-access"
_ACCESS_NAME = "Access checks of leadline eval (generated data)"
FILES = Path(__file__).parents[1] / "demo" / "golden"


def prepare(client: Client) -> list[Case]:
    """The demo's data ends when Leadline last started, so the cases' clock is set to that day."""
    projects = client.call("whoami", {})["roles"]
    if DEMO not in projects:
        raise CommandFailed("With no file, the demo's cases are run. Start Leadline with `leadline up --demo`.")
    [[today]] = client.call("query_data", {"project_id": DEMO, "sql": "SELECT max(logged_in_at)::date FROM logins"})[
        "rows"
    ]
    _install_access(client)
    cases = read_cases(FILES / "cases.yaml")
    for case in cases:
        case.project, case.now = case.project or DEMO, f"{today}T12:00:00"
        for turn in case.turns:
            turn.sql = turn.sql and turn.sql.replace("CURRENT_DATE", f"DATE '{today}'")
    return cases


def _install_access(client: Client) -> None:
    project = client.call("create_project", {"project_id": ACCESS, "name": _ACCESS_NAME, "exist_ok": True})
    if project["name"] != _ACCESS_NAME:
        raise CommandFailed(f"The project '{ACCESS}' is one of your own, and the demo's cases need that id.")
    loading.load(ACCESS, [FILES / "tickets.csv"], {"table": "tickets", "mode": "replace"})
    client.call("apply_semantic_model", {"project_id": ACCESS, "yaml": (FILES / "model.yaml").read_text("utf-8")})
