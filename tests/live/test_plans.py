"""Fresh plans from the real Terraform, OpenTofu and Terragrunt."""

import json

import pytest
from engines import OFFLINE, PACKAGES, environment, offline
from harness import BINARY, ROOT, tool
from rig import Rig
from terminal import converse

PROD = "infra/envs/prod"
MARKER = 'resource "terraform_data" "marker" {}\n'
PROVISIONED = """
resource "terraform_data" "migrate" {
  for_each = toset(["a.b[\\"c\\"]"])
  provisioner "local-exec" { command = "touch migrated" }
}
"""


class Folder:
    def __init__(self, home, engine, *others):
        self.home, self.engine, self.path = home, engine, home.infra() / "envs/prod"
        self.env = environment(home, engine, *others)
        self.env["PATH"] += f":{BINARY.parent}"

    def run(self, *arguments, check=True):
        return offline([self.engine, *arguments], self.path, self.env, check)

    def rate(self, name):
        return json.loads(self.home.run("plan-check", "--json", name, cwd=PROD).stdout)

    def apply(self, answer):
        return converse([*OFFLINE, BINARY, "apply", "tfplan"], self.path, self.env, answer)[0]

    def resources(self):
        return self.run("state", "list").stdout.split()


@pytest.mark.parametrize("engine", ["terraform", "tofu"])
def test_plans_are_rated_applied_and_refused(home, engine):
    folder = Folder(home, engine, *({"terraform", "tofu"} - {engine}))
    folder.run("plan", "-out=tfplan")
    assert home.verdict(f"{engine} apply tfplan", PROD) == "allow"
    assert folder.apply(None) == 0
    assert folder.resources() == ["terraform_data.marker"]
    assert folder.apply(None) == 1  # the engine's own refusal of a stale plan

    home.write(f"{PROD}/main.tf", MARKER + PROVISIONED)
    folder.run("plan", "-out=tfplan")
    home.write(f"{PROD}/plan.json", folder.run("show", "-json", "tfplan").stdout)
    (finding,) = folder.rate("tfplan")["findings"]
    assert (finding["rule"], finding["address"]) == (
        "plan.runs-code",
        r'terraform_data.migrate["a.b[\"c\"]"]',
    )
    assert folder.rate("plan.json")["findings"] == [finding]
    assert folder.apply("yes") == 4
    assert not (folder.path / "migrated").exists()
    assert folder.apply("production") == 0
    assert (folder.path / "migrated").exists()

    folder.run("plan", "-destroy", "-out=tfplan")
    assert home.verdict(f"{engine} apply tfplan", PROD) == "block"
    assert folder.apply("production") == 3
    assert len(folder.resources()) == 2

    folder.run("workspace", "new", "other")
    assert "plan.other-workspace" in [item["rule"] for item in folder.rate("tfplan")["findings"]]


def test_terragrunts_plans_are_found(home):
    home.write(f"{PROD}/terragrunt.hcl", "")
    unit = Folder(home, "terragrunt", "tofu")
    unit.run("plan", "-out=tfplan")
    assert not (unit.path / "tfplan").exists()
    assert home.check("terragrunt apply tfplan", PROD)["findings"] == []
    assert unit.apply(None) == 0
    unit.run("run", "--all", "--non-interactive", "--out-dir", "plans", "--", "plan", "-destroy")
    result = home.check("terragrunt run --all --out-dir plans apply", PROD)
    assert result["verdict"] == "block"
    assert "terraform_data.marker" in result["message"]


def test_the_before_hook_stops_terragrunt(home):
    home.write("infra/root.hcl", (ROOT / "examples/ci/root.hcl").read_text())
    home.write(f"{PROD}/terragrunt.hcl", 'include { path = find_in_parent_folders("root.hcl") }')
    unit = Folder(home, "terragrunt", "tofu")
    unit.run("plan")
    assert home.verdict("terragrunt apply", PROD) == "allow"
    unit.run("apply")
    unit.run("plan", "-destroy")
    assert home.verdict("terragrunt apply", PROD) == "block"
    stopped = unit.run("apply", check=False)
    assert stopped.returncode != 0
    assert "terraform_data.marker" in stopped.stdout + stopped.stderr
    assert unit.resources() == ["terraform_data.marker"]


def test_an_agents_terragrunt_is_stopped_only_in_production(home):
    rig = Rig("claude", home, [tool("conda", PACKAGES[name]) for name in ("terragrunt", "tofu")])
    folders = [f"infra/envs/{name}" for name in ("prod", "sandbox")]
    for folder in folders:
        home.write(f"{folder}/terragrunt.hcl", "")
    home.infra()
    for folder in folders:
        assert rig.execute("terragrunt", "apply", "-auto-approve", cwd=folder).returncode == 0
    rig.install()
    destroy = "terragrunt run --all destroy --non-interactive --working-dir "
    run = rig.run([destroy + "envs", destroy + "envs/sandbox"], cwd="infra")
    assert "production" in json.dumps(run.results[0])
    states = [rig.execute("terragrunt", "state", "list", cwd=folder).stdout for folder in folders]
    assert ["terraform_data.marker" in state for state in states] == [True, False]
