"""Follows the Dockerfile with no engine. A stage is a folder, and this machine's Python stands in for the base image.

The last stage's RUN steps need root and change the system, so only their syntax is checked.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from string import Template

from docker.utils.build import exclude_paths

ROOT = Path(__file__).parents[3]


@dataclass
class Image:
    root: Path
    variables: dict = field(default_factory=lambda: {"PATH": os.defpath})
    folder: str = "/"
    user: str = "root"
    entrypoint: list = field(default_factory=list)

    def path(self, inside):
        return self.root / os.path.normpath(Path(self.folder, inside)).lstrip("/")

    def moved(self, text):
        """With the Dockerfile's own absolute paths leading into the folder."""
        return re.sub(r"(?<![\w./])/(?=(opt|source|wheel|home)\b)", f"{self.root}/", text)

    @property
    def python(self):
        return shutil.which("python", path=self.variables["PATH"])


def _stages():
    """By name, each stage's base and its steps. The last has no name."""
    text = re.sub(r"(?m)^#.*\n", "", (ROOT / "Dockerfile").read_text("utf-8")).replace("\\\n", " ")
    stages = {}
    for verb, rest in (line.split(maxsplit=1) for line in text.splitlines() if line.strip()):
        if verb == "FROM":
            base, _, name = rest.partition(" AS ")
            stages[name] = base, (steps := [])
        else:
            steps.append((verb, rest))
    return stages


class Builder:
    def __init__(self, folder):
        self._folder, self._stages, self._built = folder, _stages(), {}
        self._context = Image(folder / "context")
        for name in exclude_paths(str(ROOT), (ROOT / ".dockerignore").read_text("utf-8").split()):
            if (ROOT / name).is_file():
                self._copy(ROOT / name, self._context.path(name))
        (folder / "base").mkdir()
        (folder / "base" / "python").symlink_to(Path(sys.executable).resolve())

    def build(self, arguments, stage=""):
        base, steps = self._stages[stage]
        own = {name: arguments.get(name, "") for verb, name in steps if verb == "ARG"}
        key = "-".join([stage or "image", *own.values()])
        if key not in self._built:
            image = Image(self._folder / key, {"PATH": f"{self._folder / 'base'}:{os.defpath}"})
            if base in self._stages:
                image.variables = dict(self.build(arguments, base).variables)
            image.root.mkdir()
            for verb, rest in steps:
                self._step(image, verb, rest, own, runs=bool(stage))
            self._built[key] = image
        return self._built[key]

    def _step(self, image, verb, rest, arguments, runs):
        match verb:
            case "ENV":
                for name, _, value in (pair.partition("=") for pair in shlex.split(rest)):
                    image.variables[name] = Template(image.moved(value)).substitute(image.variables)
            case "WORKDIR":
                image.folder = rest
                image.path(".").mkdir(parents=True, exist_ok=True)
            case "COPY" if rest.startswith("--from="):
                stage, source, target = rest.removeprefix("--from=").split()
                image.path(target).parent.mkdir(parents=True, exist_ok=True)
                image.path(target).symlink_to(self.build(arguments, stage).path(source))
            case "COPY":
                *sources, target = rest.split()
                for source in sources:
                    self._copy(self._context.path(source), image.path(target) / source)
            case "RUN":
                # The machine's own variables say how to reach a package index.
                outside = {name: value for name, value in os.environ.items() if not re.match("PYTHON|VIRTUAL_", name)}
                command = ["sh", "-c" if runs else "-nc", image.moved(rest)]
                subprocess.run(command, cwd=image.path("."), env=outside | image.variables | arguments, check=True)
            case "USER":
                image.user = rest
            case "ENTRYPOINT":
                image.entrypoint = json.loads(rest)
            case _:
                assert verb == "ARG", f"{verb} is not followed"

    @staticmethod
    def _copy(source, target):
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copytree(source, target, dirs_exist_ok=True) if source.is_dir() else shutil.copy(source, target)
