"""Containers as the Compose file and the manifests define them, once their own tools have read them."""

import base64
import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from leadline.cli.stack import programs
from support.deployed.images import ROOT


@dataclass
class Container:
    host: str
    image: str
    entrypoint: list | None
    arguments: list
    variables: dict
    mounts: dict = field(default_factory=dict)
    """By path within: a file or folder of ours, or None for an empty folder."""
    check: list | tuple | None = None
    """That it is ready: a command, or a port and a path."""
    grace: float = 10


class Checkout:
    """A copy of the files that deploy Leadline, with newly generated secrets."""

    def __init__(self, folder, tools):
        self.folder, self._tools = folder, tools
        shutil.copy(ROOT / "docker-compose.yml", folder)
        shutil.copytree(ROOT / "deploy", folder / "deploy", ignore=shutil.ignore_patterns("secrets.env"))
        for file in (".env", "deploy/k8s/secrets.env"):
            self.run("deploy/secrets.sh", file)

    @classmethod
    async def at(cls, folder):
        packages = ["docker-compose", "kustomize"]
        return cls(folder, await programs.from_conda_forge("deploy-tools", packages, "Compose and Kustomize"))

    def run(self, *command):
        variables = {"PATH": f"{self._tools}:{os.defpath}", "HOME": str(self.folder)}
        done = subprocess.run(command, cwd=self.folder, env=variables, capture_output=True, text=True, check=False)
        assert (done.returncode, done.stderr) == (0, ""), done.stderr
        return done.stdout

    def secrets(self, file=".env"):
        return dict(line.split("=", 1) for line in (self.folder / file).read_text().splitlines())

    def compose(self, *options):
        """`config` asks nothing of an engine."""
        return json.loads(self.run("docker-compose", *options, "config", "--format", "json").replace("$$", "$"))

    def manifests(self, folder="deploy/k8s"):
        return list(yaml.safe_load_all(self.run("kustomize", "build", folder)))


def of_compose(name, service):
    test = service.get("healthcheck", {}).get("test")
    return Container(
        name,
        service["image"],
        service.get("entrypoint"),
        service.get("command") or [],
        service.get("environment", {}),
        {
            each["target"]: Path(each["source"]) if each["type"] == "bind" else None
            for each in service.get("volumes", [])
        },
        test and (["sh", "-c", test[1]] if test[0] == "CMD-SHELL" else test[1:]),
        _seconds(service.get("stop_grace_period", "10s")),
    )


def _seconds(duration):
    return sum(int(number) * {"m": 60, "s": 1}[unit] for number, unit in re.findall(r"(\d+)([ms])", duration))


def named(manifests, kind, name):
    [found] = [each for each in manifests if (each["kind"], each["metadata"]["name"]) == (kind, name)]
    return found


def of_workload(manifests, workload, host, folder):
    """One of its pods. The files of its ConfigMaps are written into the folder."""
    pod = workload["spec"]["template"]["spec"]
    [container] = pod["containers"]
    variables, mounts = {}, {}

    def expanded(text):
        return re.sub(r"\$\((\w+)\)", lambda match: variables[match[1]], text)

    for source in container.get("envFrom", []):
        variables |= named(manifests, "ConfigMap", ref["name"])["data"] if (ref := source.get("configMapRef")) else {}
    for each in container.get("env", []):
        match each:
            case {"valueFrom": {"secretKeyRef": {"name": name, "key": key}}}:
                variables[each["name"]] = base64.b64decode(named(manifests, "Secret", name)["data"][key]).decode()
            case {"valueFrom": {"fieldRef": {"fieldPath": "metadata.name"}}}:
                variables[each["name"]] = host.partition(".")[0]
            case _:
                variables[each["name"]] = expanded(each["value"])
    maps = {volume["name"]: volume["configMap"]["name"] for volume in pod.get("volumes", []) if "configMap" in volume}
    for mount in container.get("volumeMounts", []):
        mounts[mount["mountPath"]] = files = folder / maps[mount["name"]] if mount["name"] in maps else None
        # A pod that is starting may be reading them.
        if files and not files.exists():
            files.mkdir()
            for name, content in named(manifests, "ConfigMap", files.name)["data"].items():
                (files / name).write_text(content)
    command, arguments = ([*map(expanded, container.get(key, []))] for key in ("command", "args"))
    grace = pod.get("terminationGracePeriodSeconds", 30)
    return Container(host, container["image"], command or None, arguments, variables, mounts, _check(container), grace)


def _check(container):
    match container.get("readinessProbe"):
        case {"httpGet": {"port": name, "path": path}}:
            return next(port["containerPort"] for port in container["ports"] if port["name"] == name), path
        case {"exec": {"command": command}}:
            return command
    return None
