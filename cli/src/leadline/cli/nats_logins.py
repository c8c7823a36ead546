"""`leadline nats`: logins for programs that exchange events with Leadline."""

from typing import Annotated

import typer

app = typer.Typer(help="NATS logins for programs that exchange events with Leadline.", no_args_is_help=True)


@app.command()
def login(name: str) -> None:
    """Print the URL of a login to the local home's NATS, making it if need be. set_event_client gives it its rights."""
    from leadline.cli.home import Home
    from leadline.cli.stack import logins

    print(logins.add(Home(), name))


@app.command()
def logout(name: str) -> None:
    """Remove a login from the local home's NATS, and end its connections."""
    from leadline.cli.home import Home
    from leadline.cli.stack import logins

    logins.remove(Home(), name)


@app.command()
def accounts(names: Annotated[list[str] | None, typer.Argument(help="The outside logins.")] = None) -> None:
    """Print the `accounts` block for a NATS server of your own."""
    from leadline.cli.stack.accounts import for_own_server

    print(for_own_server(names or []))
