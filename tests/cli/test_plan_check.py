import gzip
import html
import io
import json
import re
import warnings
import zipfile

import pytest
from harness import FIXTURES
from plan_files import Change, archive, binary_plan, field, message

PLANS = FIXTURES / "plans"
READABLE = sorted(path.stem for path in PLANS.glob("*.tfplan") if path.stem != "encrypted")
# The rules of critical and high findings about resources. Every other fixture has none.
EXPECTED = {
    "plan.stateful-destroy": """db-delete db-replace destroy module-for-each errored gcp-sql-delete
        azure-group-delete k8s-pvc-delete terraform-0.13""",
    "plan.protection-removed": "deletion-protection-off force-destroy-on",
    "plan.open-port": "sg-open-22",
    "plan.unknown-value": "cidr-unknown",
    "plan.public-access": "public-access-block-removed",
    "plan.iam-wildcard": "iam-wildcard iam-wildcard-deferred",
    "plan.runs-code": "local-exec external-data",
    "plan.runs-action": "action-invoke",
}


def fixture(name):
    path = PLANS / name
    return (
        path.read_bytes() if path.exists() else gzip.decompress((PLANS / f"{name}.gz").read_bytes())
    )


def rate(home, content, *options, cwd="."):
    home.write(f"{cwd}/tfplan", content)
    done = home.run("plan-check", "--json", *options, "tfplan", cwd=cwd)
    assert done.returncode in (0, 3, 4), done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("name", READABLE)
def test_binary_and_json_twins_agree(home, name):
    binary = rate(home, fixture(f"{name}.tfplan"))
    twin = rate(home, fixture(f"{name}.json"))
    assert binary["findings"] == twin["findings"]
    assert binary["changes"] == twin["changes"]
    rules = {f["rule"] for f in binary["findings"] if f["address"] and f["severity"] != "info"}
    assert rules == {rule for rule, names in EXPECTED.items() if name in names.split()}


def two_plans_in_one():
    with warnings.catch_warnings(action="ignore"):
        return archive([("tfplan", message([])), ("tfplan", message([]))])


def bomb(size):
    """Return a zip whose directory claims `size` bytes for its 70 kB of deflated zeros."""
    data = archive([("tfplan", bytes(1 << 20))])
    at = data.rindex(b"PK\1\2") + 24
    return data[:at] + size.to_bytes(4, "little") + data[at + 4 :]


UNREADABLE = {
    "encrypted": lambda: fixture("encrypted.tfplan"),
    "remote service": lambda: '{"remote_plan_format": 1, "run_id": "run-1", "hostname": "a"}',
    "truncated": lambda: fixture("db-delete.tfplan")[:-30],
    "damaged": lambda: archive([("tfplan", message([]))], zipfile.ZIP_STORED).replace(
        b"1.15", b"1.16"
    ),
    "follows other data": lambda: fixture("noop.tfplan") + fixture("db-delete.tfplan"),
    "same name": two_plans_in_one,
    "not a saved plan": lambda: archive([("readme", "")]),
    "action that holdshort does not know": lambda: binary_plan([Change("a_b.c", {}, {}, 11)]),
    "valid address": lambda: binary_plan([Change("", {}, None)]),
    "format version 4": lambda: binary_plan([], version=4),
    "damaged list": lambda: archive([("tfplan", message([]) + field(3, b"\xff"))]),
    "512 MiB": lambda: bomb(600 << 20),
    "zip bomb": lambda: bomb(400 << 20),
    "empty": lambda: "",
    "not what `show -json` prints": lambda: '{"format_version": "1.0", "values": {}}',
    "one JSON document": lambda: '{"type": "version"}\n{"type": "planned_change"}\n',
    "neither": lambda: 'resource "a_b" "c" {}',
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_what_cannot_be_read_is_critical_and_says_why(home, cause):
    result = rate(home, UNREADABLE[cause]())
    (finding,) = result["findings"]
    assert (result["verdict"], finding["severity"]) == ("block", "critical")
    assert cause in finding["evidence"]


@pytest.mark.parametrize(("more", "rule"), [(0, "plan.stateful-destroy"), (1, "plan.unreadable")])
def test_the_limit_on_an_inflated_plan(home, more, rule):
    changes = message([Change("aws_kms_key.a", {}, None)])
    plan = io.BytesIO()
    with zipfile.ZipFile(plan, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as members:
        members.writestr("tfplan", changes)
        members.writestr("tfconfig/m-/padding.tf", b"#" * ((512 << 20) - len(changes) + more))
    assert rate(home, plan.getvalue())["findings"][0]["rule"] == rule


def test_stored_members_and_json_as_editors_save_it(home):
    changes = [Change("aws_kms_key.a", {}, None)]
    stored = archive([("tfplan", message(changes)), ("tfschemas", "new")], zipfile.ZIP_STORED)
    assert rate(home, stored)["changes"]["delete"] == 1
    text = json.dumps(json.loads(fixture("db-delete.json")), indent="\t").replace("\n", "\r\n")
    assert (
        rate(home, "\ufeff" + text)["findings"] == rate(home, fixture("db-delete.json"))["findings"]
    )


@pytest.mark.parametrize("form", ["text", "json", "markdown", "sarif"])
def test_no_secret_is_printed(home, form):
    for name in ("sensitive", "sensitive-tofu", "db-replace", "s3-backend", "gcp-sql-delete"):
        home.write("main.tf", 'terraform {\n backend "gcs" {}\n}')
        done = home.run("plan-check", "--format", form, "--cwd", ".", PLANS / f"{name}.tfplan")
        assert done.stdout
        assert "dummy" not in (done.stdout + done.stderr).lower()


@pytest.mark.parametrize(
    ("plan", "options", "status"),
    [
        ("create-only", "--tier protected", 0),
        ("sg-open-22", "--tier protected", 4),
        ("sg-open-22", "--tier protected --fail-on block", 0),
        ("sg-open-22", "--tier standard", 0),
        ("db-delete", "--tier protected --fail-on block", 3),
        ("db-delete", "--tier protected --fail-on never", 0),
        ("db-delete", "--tier standard", 4),
        ("db-delete", "--tier disposable", 0),
        ("forget-tofu", "--tier disposable", 4),
        ("db-delete", "", 3),
        ("db-delete", "--tier prod", 2),
        ("db-delete", "--fail-on always", 2),
        ("db-delete", "--json --sarif", 2),
        ("db-delete", "--cwd missing", 2),
        ("missing", "", 2),
    ],
)
def test_exit_status(home, plan, options, status):
    done = home.run("plan-check", *options.split(), PLANS / f"{plan}.tfplan")
    assert done.returncode == status, done.stderr
    assert bool(done.stderr) == (status == 2)


def test_the_folder_and_trust_decide_the_tier(home):
    home.write(
        "ci/.holdshort.yaml", "environments: [{name: lab, tier: disposable, match: {paths: [lab]}}]"
    )
    home.write("ci/lab/main.tf", 'resource "a_b" "c" {}')
    home.write("ci/lab/tfplan", fixture("destroy.tfplan"))
    untrusted = home.run("plan-check", "lab/tfplan", cwd="ci")
    assert untrusted.returncode == 3
    assert "--trust-config" in untrusted.stderr
    assert home.run("plan-check", "--trust-config", "lab/tfplan", cwd="ci").returncode == 0
    assert home.run("plan-check", "--trust-config", "--cwd", "ci/lab", "tfplan").returncode == 0
    piped = fixture("destroy.json").decode()
    assert home.run("plan-check", "--trust-config", "-", cwd="ci/lab", stdin=piped).returncode == 0
    assert home.run("plan-check", "lab/tfplan", cwd="ci").returncode == 3


def test_names_stay_text(home):
    address = 'aws_kms_key.a["`|<img src=x> [a](b) @team *x* _y_ {0} \x1b[2J\n::error::"]'
    home.write("tfplan", binary_plan([Change(address, {}, None)]))
    text, markdown, sarif = (
        home.run("plan-check", "--format", form, "tfplan").stdout
        for form in ("text", "markdown", "sarif")
    )
    assert "\x1b" not in text + markdown
    assert "\n::" not in text + markdown
    (row,) = [line for line in markdown.splitlines() if line.startswith("| critical")]
    cell = re.fullmatch(" <code>(.*)</code> ", row.split("|")[2]).group(1)
    assert not re.search(r"[`<>\[\]@*]| _", cell)
    assert html.unescape(cell).startswith(address[:50])
    result = json.loads(sarif)["runs"][0]["results"][0]
    assert r"\[a\](b)" in result["message"]["text"]
    assert "{{0}}" in result["message"]["text"]
    assert result["locations"][0]["logicalLocations"] == [{"fullyQualifiedName": address}]


def test_sarif_points_at_the_block(home):
    home.infra()
    home.write("infra/envs/prod/my db.tf", '\n\nresource "aws_db_instance" "orders" {}\n')
    done = home.run("plan-check", "--sarif", PLANS / "db-replace.tfplan", cwd="infra/envs/prod")
    (run,) = json.loads(done.stdout)["runs"]
    (result,) = run["results"]
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == [result["ruleId"]]
    assert result["level"] == "error"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "envs/prod/my%20db.tf"},
        "region": {"startLine": 3},
    }


def test_markdown_fits_in_a_comment(home):
    home.write("tfplan", binary_plan([Change(f"aws_kms_key.a[{i}]", {}, None) for i in range(900)]))
    markdown = home.run("plan-check", "--markdown", "tfplan").stdout
    assert len(markdown) < 65000
    assert "more; `--json` lists them all" in markdown


def test_a_changed_lock_file_is_found_unless_switched_off(home):
    home.write("infra/envs/prod/.terraform.lock.hcl", "# one\n")
    home.infra()
    plan, folder = fixture("noop.tfplan"), "infra/envs/prod"
    assert rate(home, plan, cwd=folder)["findings"] == []
    home.write(f"{folder}/.terraform.lock.hcl", "# another\n")
    assert [f["rule"] for f in rate(home, plan, cwd=folder)["findings"]] == ["preflight.lockfile"]
    assert home.verdict("terraform apply tfplan", folder) == "ask"
    assert home.verdict("terraform plan", folder) == "allow"
    home.configure("preflight: {lockfile: false}")
    assert home.verdict("terraform apply tfplan", folder) == "allow"
