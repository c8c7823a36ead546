import re

import httpx
import kubernetes_validate
import pytest
from cloudcoil.models.keda.v1alpha1 import ScaledObject

from leadline.cli.serving import SERVICES
from support.deployed.definitions import named, of_workload
from support.deployed.processes import processes_in
from support.stack import Api, eventually

pytestmark = pytest.mark.deploy

NODES = [f"nats-{number}.nats" for number in range(3)]


@pytest.fixture(scope="module")
def plain(checkout):
    return checkout.manifests()


@pytest.fixture(scope="module")
def scaled(checkout, plain):
    path = checkout.folder / "deploy/k8s/kustomization.yaml"
    path.write_text(path.read_text().replace("# components:", "components:"))
    return checkout.manifests()


def of_kind(manifests, *kinds):
    return [each for each in manifests if each["kind"] in kinds]


def pods(manifests):
    workloads = of_kind(manifests, "Deployment", "StatefulSet", "Job")
    return {each["metadata"]["name"]: each["spec"]["template"] for each in workloads}


def selects(selector, pod):
    labels = pod["metadata"]["labels"]
    return selector.get("matchLabels", {}).items() <= labels.items() and all(
        labels.get(each["key"]) in each["values"] for each in selector.get("matchExpressions", [])
    )


@pytest.mark.parametrize("version", ["1.31", "1.37"])
def test_every_manifest_fits_its_schema(plain, scaled, version):
    for manifest in plain + [each for each in scaled if each not in plain]:
        if manifest["kind"] == "ScaledObject":
            assert ScaledObject.model_validate(manifest).model_dump(by_alias=True, exclude_unset=True) == manifest
        else:
            assert kubernetes_validate.validate(manifest, version, strict=True) == version
    with pytest.raises(kubernetes_validate.ValidationError):
        kubernetes_validate.validate(named(plain, "Service", "nats") | {"spec": {"port": 1}}, version, strict=True)


def test_every_pod_is_restricted_and_has_resources(plain):
    for name, pod in pods(plain).items():
        context, [container] = pod["spec"]["securityContext"], pod["spec"]["containers"]

        assert context["runAsNonRoot"] and context["runAsUser"] and context["seccompProfile"], name
        assert container["securityContext"] == {
            "allowPrivilegeEscalation": False,
            "readOnlyRootFilesystem": True,
            "capabilities": {"drop": ["ALL"]},
        }
        assert container["resources"]["requests"].keys() == {"cpu", "memory"} and container["resources"]["limits"]
        assert re.search(r":\d", container["image"]), name


@pytest.mark.parametrize("service", SERVICES)
def test_a_service_has_probes_and_a_budget(plain, service):
    [container] = pods(plain)[service]["spec"]["containers"]
    budget = named(plain, "PodDisruptionBudget", service)["spec"]

    assert container["args"][:2] == ["serve", service] and f"/leadline-{service}:" in container["image"]
    assert {"startupProbe", "livenessProbe", "readinessProbe"} <= container.keys()
    assert [name for name, pod in pods(plain).items() if selects(budget["selector"], pod)] == [service]


def test_the_ingress_leads_to_the_gateways_ports(plain):
    [rule] = named(plain, "Ingress", "leadline")["spec"]["rules"]
    reached = {}
    for path in rule["http"]["paths"]:
        service = named(plain, "Service", path["backend"]["service"]["name"])["spec"]
        [port] = [
            each["targetPort"]
            for each in service["ports"]
            if each["name"] == path["backend"]["service"]["port"]["name"]
        ]
        [pod] = [pod for pod in pods(plain).values() if selects({"matchLabels": service["selector"]}, pod)]
        [container] = pod["spec"]["containers"]
        assert {"name": port, "containerPort": int(container["args"][-1])} in container["ports"]
        reached[path["path"]] = container["args"][1]

    assert reached == {"/": "gateway", "/mcp": "mcp-gateway"}


def test_only_those_that_need_a_server_may_reach_it(plain):
    def callers(target, port):
        policies = [each["spec"] for each in of_kind(plain, "NetworkPolicy")]
        rules = [
            rule
            for each in policies
            if selects(each["podSelector"], pods(plain)[target])
            for rule in each.get("ingress", [])
        ]
        peers = [
            peer for rule in rules if {"port": port} in rule["ports"] for peer in rule["from"] if "podSelector" in peer
        ]
        return {name for name, pod in pods(plain).items() if any(selects(peer["podSelector"], pod) for peer in peers)}

    assert named(plain, "NetworkPolicy", "nothing-but-dns")["spec"]["podSelector"] == {}
    assert callers("chroma", 8000) == {"knowledge"}
    assert callers("postgres", 5432) == {*SERVICES, "migrate"}
    assert callers("valkey", 6379) == callers("nats", 4222) == set(SERVICES)
    assert (callers("nats", 6222), callers("nats", 8222)) == ({"nats"}, set())


@pytest.mark.timeout(1800)
async def test_the_pods_commands_and_variables_make_a_leadline_on_three_nats_nodes(checkout, scaled, builder, tmp_path):
    workloads = {each["metadata"]["name"]: each for each in of_kind(scaled, "Deployment", "StatefulSet", "Job")}

    def pod(host):
        return of_workload(scaled, workloads["nats" if host in NODES else host], host, tmp_path)

    async with processes_in(tmp_path, builder) as processes:
        servers = ["postgres", "valkey", "chroma", *NODES]
        for host in servers:
            await processes.start(pod(host))
        await processes.ready(*servers)
        assert "query is up to date" in await processes.run(pod("migrate"))
        for service in SERVICES:
            await processes.start(pod(service))
        await processes.ready(*SERVICES)

        async with Api(
            processes.url("gateway", 8420), checkout.secrets("deploy/k8s/secrets.env")["LL_ADMIN_KEY"]
        ) as admin:
            await admin.load("sales", {"orders.csv": "region,amount\nNorth,3\nSouth,4\n"})
            assert (await admin.chat("sales", "total amount"))["results"][0]["rows"] == [[7]]

        async def work_stream():
            """As KEDA reads it."""
            async with httpx.AsyncClient(trust_env=False) as client:
                seen = (await client.get(f"{processes.url(NODES[0], 8222)}/jsz?consumers=true&config=true")).json()
            streams = [
                (account["name"], each)
                for account in seen["account_details"]
                for each in account.get("stream_detail", [])
            ]
            return [(account, each) for account, each in streams if each["name"] == "leadline_work"]

        [(account, stream)] = await eventually(work_stream)
        consumers = {(account, stream["name"], each["name"]) for each in stream["consumer_detail"]}
        assert stream["config"]["num_replicas"] == 3
        for scaling in (each["spec"] for each in of_kind(scaled, "ScaledObject")):
            assert "replicas" not in workloads[scaling["scaleTargetRef"]["name"]]["spec"]
            for trigger in (each["metadata"] for each in scaling["triggers"]):
                assert (trigger["account"], trigger["stream"], trigger["consumer"]) in consumers
