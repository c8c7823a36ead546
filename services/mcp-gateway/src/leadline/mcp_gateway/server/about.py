"""How Leadline introduces itself, on every transport."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

ABOUT: dict[str, Any] = {
    "name": "leadline",
    "title": "Leadline",
    "version": version("leadline"),
    "instructions": Path(__file__).with_name("instructions.md").read_text("utf-8"),
}
