import subprocess
import tomllib

import pytest
from packaging.requirements import Requirement

from leadline.cli.serving import SERVICES
from leadline.cli.stack.accounts import for_own_server
from support.deployed import imports
from support.deployed.images import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
ADAPTERS = [f"leadline.supervisor.scenarios.adapters.{name}" for name in ("langgraph", "openai_agents")]
HEAVY = {
    "chromadb": {"knowledge"},
    "duckdb": {"query"},
    "mcp": {"mcp-gateway"},
    "vl_convert": {"gateway", "notifier", "report"},
    "rattler": set(),
    "pytest": set(),
}


def names(requirements):
    return {Requirement(each).name for each in requirements if isinstance(each, str)}


def missing_in(image, package, *optional):
    command = [image.python, "-I", "-B", imports.__file__, package, *optional]
    return subprocess.run(command, env=image.variables, stdout=subprocess.PIPE, text=True, check=True).stdout


def test_plain_pip_installs_all_that_the_images_have():
    groups = [PROJECT["dependency-groups"][name] for name in ("runtime", "cli", *SERVICES)]

    assert set().union(*map(names, groups)) == names(PROJECT["project"]["dependencies"]) - {"py-rattler"}


def test_the_servers_accounts_are_those_that_the_command_prints():
    assert (ROOT / "deploy/servers/nats-accounts.conf").read_text("utf-8") == for_own_server([]) + "\n"


@pytest.mark.deploy
@pytest.mark.parametrize("service", SERVICES)
def test_an_image_has_all_that_its_service_could_import_and_nothing_heavy_of_anothers(builder, service):
    image = builder.build({"SERVICE": service})
    [packages] = image.path("/opt/leadline").glob("lib/*/site-packages")

    assert missing_in(image, f"leadline.{service.replace('-', '_')}", *ADAPTERS) == ""
    assert {name for name in HEAVY if (packages / name).exists()} == {name for name in HEAVY if service in HEAVY[name]}
    assert image.user == "10001:10001"
    size = sum(path.stat().st_size for path in packages.rglob("*"))
    print(f"\n{service}: {len([*packages.glob('*.dist-info')])} packages, {size / 1e6:.0f} MB")


@pytest.mark.deploy
def test_the_supervisor_can_be_built_with_its_adapters(builder):
    assert missing_in(builder.build({"SERVICE": "supervisor-adapters"}), "leadline.supervisor") == ""


@pytest.mark.deploy
def test_a_missing_dependency_would_be_noticed(builder):
    missing = missing_in(builder.build({"SERVICE": "cli"}), "leadline.notifier")

    assert "'aiosmtplib'" in missing and "'jinja2'" in missing
    assert "vl_convert" in missing_in(builder.build({"SERVICE": "cli"}), "leadline.runtime")


@pytest.mark.deploy
def test_no_secret_or_test_is_sent_to_the_engine(builder):
    source = builder.build({}, "wheel").path("/source")

    assert {path.name for path in source.iterdir()} - {"Dockerfile", ".dockerignore"} == {
        "README.md",
        "pyproject.toml",
        "uv.lock",
        "cli",
        "libs",
        "services",
    }
    assert not [*source.glob("*/*/tests")]
