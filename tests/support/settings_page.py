"""Writes docs/settings.md from the settings' own declarations."""

from pathlib import Path

from leadline.runtime.settings import Settings

PAGE = Path(__file__).parents[2] / "docs" / "settings.md"
OF_COMMANDS = {
    "HOME": ("`~/.leadline`", "The [local stack's](running.md#the-local-stack) folder."),
    "PROGRAMS": ("`~/.cache/leadline`; for root, `/var/cache/leadline`", "Where fetched programs are kept."),
    "NATS_PUBLIC_PORT": (
        "",
        "Has the private NATS listen on this port at every address, for [event clients](events.md).",
    ),
    "URL": ("the local home's", "A remote server."),
    "TOKEN": ("the local home's", "An API key of that server."),
    "PROJECT": ("", "The default for `--project`."),
}
_BOUNDS = {
    "gt": "above {:,}",
    "ge": "from {:,}",
    "lt": "below {:,}",
    "le": "up to {:,}",
    "min_length": "{} characters or more",
}
_TEMPLATE = """# Settings

Each is an environment variable that starts with `LEADLINE_`, and an empty one counts as unset. A service with a wrong
setting does not start, and names it. `make docs` writes this page from the code.

## Services

| Name | Default | Range | Meaning |
|---|---|---|---|
{services}

## Commands

| Name | Default | Meaning |
|---|---|---|
{commands}

## Other programs' variables

`OTEL_*` and `LANGFUSE_*` set up [tracing](observability.md), and `FORWARDED_ALLOW_IPS` names the
[proxies to believe](accounts.md).
"""


def _default(field):
    if field.is_required():
        return "required by `serve`"
    if isinstance(value := field.get_default(call_default_factory=True), bool):
        return f"`{str(value).lower()}`"
    return f"{value:,}" if isinstance(value, int | float) else f"`{value}`" if value else ""


def _range(field):
    limits = {name: getattr(rule, name) for rule in field.metadata for name in _BOUNDS if hasattr(rule, name)}
    return " ".join(_BOUNDS[name].format(value) for name, value in limits.items())


def _row(name, *cells):
    return f"| `{name}` | {' | '.join(' '.join(cell.split()) for cell in cells)} |"


def page():
    fields = Settings.model_fields.items()
    services = [_row(name.upper(), _default(field), _range(field), field.description or "") for name, field in fields]
    commands = [_row(name, *cells) for name, cells in OF_COMMANDS.items()]
    return _TEMPLATE.format(services="\n".join(services), commands="\n".join(commands))


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
