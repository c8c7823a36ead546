"""The scenario files: Leadline's own, and those of the user's folder, read again when that changes."""

import functools
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

import structlog
import yaml
from pydantic import ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from leadline.analysis.yaml_tree import Mistake, Place, mistakes_in, read_tree, syntax_problem
from leadline.contracts.errors import InvalidFile
from leadline.contracts.registry import OPERATIONS
from leadline.contracts.scenarios import ANALYTICS, Scenario
from leadline.supervisor import outside
from leadline.supervisor.scenarios.shapes import mistakes_in_schema

log = structlog.get_logger(__name__)

_PRESETS = Path(__file__).parent / "presets"
_MAX_BYTES = 200_000
_QUOTE_IT = "this must be text. Put quotes around a line that has a colon"
_Stamp = tuple[Path, int, int]


@dataclass
class Library:
    scenarios: dict[str, Scenario]
    problems: list[str] = field(default_factory=list)


@functools.cache
def built_in() -> dict[str, Scenario]:
    return {path.stem: _read(path)[0] for path in sorted(_PRESETS.glob("*.yaml"))}


def library(own_folder: Path | None) -> Library:
    """A user's scenario takes the place of a built-in one of the same id."""
    stamps: list[_Stamp] = []
    for path in own_folder.glob("[!.]*") if own_folder else ():
        with suppress(OSError):
            if path.suffix.lower() in (".yaml", ".yml"):
                stamps.append((path, (status := path.stat()).st_ctime_ns, status.st_size))
    return _library(tuple(sorted(stamps)))


@functools.lru_cache(maxsize=1)
def _library(stamps: tuple[_Stamp, ...]) -> Library:
    found, files = Library(dict(built_in())), dict[str, str]()
    read = []
    for path, _, _ in stamps:
        try:
            read.append((path, *_read(path)))
        except InvalidFile as error:
            found.problems += error.details["problems"]
            # Its author did not mean the built-in one to run. The chat goes on, though.
            if path.stem != ANALYTICS:
                found.scenarios.pop(path.stem, None)
    # Of two files with one id, that which is named for it wins, so a copy that is being edited changes nothing.
    for path, scenario, lines in sorted(read, key=lambda each: each[0].stem != each[1].id):
        if (first := files.setdefault(scenario.id, path.name)) == path.name:
            found.scenarios[scenario.id] = scenario
        else:
            found.problems.append(Mistake(("id",), f"{first} has this id already").located(lines, path.name, ""))
    for problem in found.problems:
        log.warning("scenario file out of use", problem=problem)
    return found


def _read(path: Path) -> tuple[Scenario, dict[Place, int]]:
    lines: dict[Place, int] = {}
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise Mistake((), f"a scenario can have {_MAX_BYTES:,} bytes")
        fields = read_tree(content := path.read_bytes(), lines)
        if not isinstance(fields, dict):
            raise Mistake((), "it must have keys, such as `id: my_assistant`")
        if ("output", "schema") in lines:
            # Only here is there no declared type to tell a number from its text.
            fields["output"]["schema"] = YAML(typ="safe", pure=True).load(content)["output"]["schema"]
        scenario = Scenario.model_validate(fields)
        if not (mistakes := mistakes_of(scenario)):
            return scenario, lines
        problems = [each.located(lines, path.name, "the file") for each in mistakes]
    except ValidationError as error:
        problems = [each.located(lines, path.name, "the file") for each in mistakes_in(error)]
        problems = [each.replace("Input should be a valid string", _QUOTE_IT) for each in problems]
    except Mistake as mistake:
        problems = [mistake.located(lines, path.name, "the file")]
    except yaml.reader.ReaderError as error:
        line = content[: error.position].count(b"\n") + 1
        problems = [f"{path.name}, line {line}: this is not text in UTF-8. Save the file in that encoding."]
    except (yaml.YAMLError, YAMLError) as error:
        problems = [syntax_problem(error, path.name)]
    except Exception as error:  # No file may take the others with it, whatever a library makes of it.
        problems = [f"{path.name}: it cannot be read ({getattr(error, 'strerror', error)})"]
    raise InvalidFile("\n".join(problems), problems=problems[:10])


def mistakes_of(scenario: Scenario) -> list[Mistake]:
    """Those that the types alone do not show."""
    mistakes = mistakes_in_schema(scenario.output.json_schema) if scenario.output.json_schema is not None else []
    tools = [name for name, operation in OPERATIONS.items() if operation.tool]
    for at, name in enumerate(scenario.tools):
        # An outside server's tools come and go with its connection.
        if name not in tools and not outside.is_named(name):
            near = "".join(f"; did you mean {each}?" for each in get_close_matches(name, tools, 1))
            mistakes.append(Mistake(("tools", at), f"there is no tool '{name[:80]}'{near}"))
    if scenario.is_an_analyst:
        plain = Scenario(id=scenario.id)
        unused = (key for key in ("rag", "tools", "output") if getattr(scenario, key) != getattr(plain, key))
        mistakes += [Mistake((key,), "an analyst has every tool and writes prose, so leave this out") for key in unused]
        if scenario.agent.adapter != "native":
            mistakes.append(Mistake(("agent", "adapter"), "an analyst runs on the native loop only"))
    elif scenario.id == ANALYTICS:
        mistakes.append(Mistake(("agent", "kind"), f"'{ANALYTICS}' is the chat's own scenario, and must be an analyst"))
    return mistakes
