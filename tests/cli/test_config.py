"""Layers, trust, and configs as people save them."""

import hashlib
import json
import shutil

import pytest
from harness import FIXTURES, TIERED_CONFIG, claude_answer

DESTROY = "terraform destroy"
SANDBOX = "infra/envs/sandbox"
STAGING = "infra/envs/staging"
PROD = "infra/envs/prod"


def error_of(home, text):
    home.configure(text)
    done = home.run("check", "ls")
    assert done.returncode == 2
    return done.stdout + done.stderr


def test_lower_tiers_count_only_once_trusted(home):
    home.write("infra/.holdshort.yaml", TIERED_CONFIG)
    home.write(f"{SANDBOX}/main.tf", "")
    untrusted = home.check(DESTROY, SANDBOX)
    assert untrusted["verdict"] == "block"
    assert "holdshort trust" in untrusted["message"]
    assert home.run("trust", cwd="infra").returncode == 2
    assert home.verdict(DESTROY, SANDBOX) == "block"
    assert home.run("trust", "--yes", cwd=SANDBOX).returncode == 0
    assert home.verdict(DESTROY, SANDBOX) == "allow"


def test_an_untrusted_file_still_protects(home):
    home.write("x/.holdshort.yaml", "environments: [{name: a, tier: protected, match: {paths: .}}]")
    assert home.verdict("frobnicate", "x") == "ask"


@pytest.mark.parametrize(
    ("old", "new", "cwd", "verdict"),
    [
        ("tier: standard", "tier: disposable", STAGING, "ask"),
        ("tier: disposable", "tier: protected", SANDBOX, "block"),
    ],
)
def test_the_stricter_of_file_and_trusted_copy_applies(home, old, new, cwd, verdict):
    home.infra()
    home.write("infra/.holdshort.yaml", TIERED_CONFIG.replace(old, new))
    decision = home.check(DESTROY, cwd)
    assert decision["verdict"] == verdict
    assert "differs from its trusted copy" in decision["message"]
    shown = home.run("trust", "--yes", cwd="infra").stdout.splitlines()
    assert [line[0] for line in shown if line[0] in "+-"] == ["-", "+"]
    assert "differs" not in home.check(DESTROY, cwd)["message"]


def test_a_harmless_edit_stops_nothing(home):
    home.infra()
    home.write("infra/.holdshort.yaml", "# a comment\n" + TIERED_CONFIG)
    assert home.verdict(DESTROY, SANDBOX) == "allow"


def test_removing_a_trusted_file_does_not_lift_it(home):
    home.infra(config=TIERED_CONFIG.replace("envs/prod", "envs/main"))
    home.write("infra/envs/main/main.tf", "")
    (home.path / "infra/.holdshort.yaml").unlink()
    assert home.verdict("frobnicate", "infra/envs/main") == "ask"
    assert "Forgot" in home.run("trust", "--yes", cwd="infra").stdout
    assert home.verdict("frobnicate", "infra/envs/main") == "allow"


def test_worktrees_share_trust_and_forgeries_do_not(home):
    home.infra()
    home.git("infra", "worktree", "add", "-q", "../side")
    assert home.verdict(DESTROY, "side/envs/sandbox") == "allow"
    shutil.copytree(home.path / "side", home.path / "forged")
    assert home.verdict(DESTROY, "forged/envs/sandbox") == "block"


def test_trusted_files_trust_for_a_hash(home):
    home.write("infra/.holdshort.yaml", TIERED_CONFIG)
    home.write(f"{SANDBOX}/main.tf", "")
    home.configure(f"trusted_files: [{hashlib.sha256(TIERED_CONFIG.encode()).hexdigest()}]")
    assert home.verdict(DESTROY, SANDBOX) == "allow"


@pytest.mark.parametrize(
    "relaxation",
    [
        "mode: observe",
        "strict: false\ndefault_tier: disposable",
        "verdicts: {destroy: allow}",
        "aliases: {terraform: echo}",
        "trusted_commands: [terraform]",
    ],
)
def test_a_repository_cannot_relax(home, relaxation):
    home.infra(config=TIERED_CONFIG + relaxation)
    assert claude_answer(home.hook(home.event(DESTROY, "infra")))[0] == "block"


def test_a_repository_can_tighten(home):
    home.configure("mode: observe")
    home.infra(config=TIERED_CONFIG + "mode: enforce\nverdicts: {destroy: {standard: block}}")
    assert claude_answer(home.hook(home.event(DESTROY, STAGING)))[0] == "block"
    assert claude_answer(home.hook(home.event(f"cd {STAGING} && {DESTROY}")))[0] == "block"
    assert claude_answer(home.hook(home.event(DESTROY)))[0] == "allow"


def test_an_inner_file_cannot_lower_an_outer_label(home):
    home.infra()
    inner = 'environments: [{name: x, tier: disposable, match: {paths: "**"}}]'
    home.write(f"{STAGING}/.holdshort.yaml", inner)
    home.run("trust", "--yes", cwd=STAGING)
    assert home.verdict(DESTROY, STAGING) == "ask"


def test_the_team_policy_is_a_floor(home):
    home.infra()
    home.write(".local/state/holdshort/team/policy.yaml", "verdicts: {destroy: {standard: block}}")
    home.configure("mode: observe\nverdicts: {destroy: allow}")
    assert claude_answer(home.hook(home.event(DESTROY, STAGING)))[0] == "block"


@pytest.mark.parametrize(
    ("config", "command", "cwd", "verdict"),
    [
        ("verdicts: {destroy: {standard: allow}}", DESTROY, STAGING, "allow"),
        ("strict: false", DESTROY, "infra", "ask"),
        ("strict: false\ndefault_tier: disposable", DESTROY, "infra", "allow"),
        ("presets: never-ask", DESTROY, STAGING, "block"),
        ("aliases: {tf: terraform}", "tf destroy", PROD, "block"),
        ("strict_shapes: true", "for x in a; do ls $x; done", PROD, "ask"),
        ("strict_shapes: true", "bash -c ls", PROD, "ask"),
        ("strict_shapes: true", "ls | wc -l && terraform plan", PROD, "allow"),
        ("strict_shapes: true", "for x in a; do ls $x; done", STAGING, "allow"),
        ("", "AWS_PROFILE=shop-prod terraform destroy", SANDBOX, "block"),
        ("name_hints: false", "AWS_PROFILE=shop-prod terraform destroy", SANDBOX, "allow"),
    ],
)
def test_user_settings(home, config, command, cwd, verdict):
    home.infra()
    home.configure(config)
    assert home.verdict(command, cwd) == verdict


def test_a_relative_user_path_starts_at_the_repository(home):
    home.configure('environments: [{name: d, tier: disposable, match: {paths: "home/**"}}]')
    home.write("repo/home/main.tf", "")
    home.commit("repo")
    assert home.verdict(DESTROY, "repo/home") == "allow"
    assert home.verdict(DESTROY, "repo") == "block"


def test_trusted_commands_excuse_only_the_unknown(home):
    home.write("infra/bin/lint", b"\x7fELF").chmod(0o755)
    home.write("infra/bin/down", "#!/bin/sh\nfrobnicate\nterraform destroy\n")
    home.infra(config=TIERED_CONFIG + "trusted_commands: [./bin/*, frob, 'widget test']")
    for command in ("../../bin/lint", "frob --all", "widget test unit"):
        assert home.verdict(command, PROD) == "allow"
    for command in ("widget deploy", "./frob", "curl -so ../../bin/lint x.test; ../../bin/lint"):
        assert home.verdict(command, PROD) == "ask"
    for command in ("../../bin/down", "frob terraform destroy"):
        assert home.verdict(command, PROD) == "block"


def test_applygate_files_are_read(home):
    home.write(".config/applygate/config.yaml", "mode: observe\naliases: {tf: terraform}\n")
    theirs = "mode: observe\nplan_gate: {max_destroy: {protected: 0}, show_timeout: 20s}\n"
    home.write("infra/.applygate.yaml", TIERED_CONFIG + theirs)
    home.write(f"{SANDBOX}/main.tf", "")
    home.write(f"{PROD}/main.tf", "")
    assert home.run("trust", "--yes", cwd="infra").returncode == 0
    assert home.verdict("tf destroy", SANDBOX) == "allow"
    decision = home.check("tf destroy", PROD)
    assert (decision["verdict"], decision["mode"]) == ("block", "observe")
    assert home.verdict("for x in a; do ls; done", PROD) == "ask"
    home.configure("strict_shapes: false")
    assert home.verdict("for x in a; do ls; done", PROD) == "allow"


@pytest.mark.parametrize(
    "saved",
    [
        TIERED_CONFIG.replace("\n", "\r\n").encode(),
        b"\xef\xbb\xbf" + TIERED_CONFIG.encode(),
        TIERED_CONFIG.encode("utf-16"),
        "---\n# notes\n" + TIERED_CONFIG + "\n\n---\n",
        TIERED_CONFIG.replace("standard", "Standard").replace("disposable", "DISPOSABLE"),
        TIERED_CONFIG.replace('["', '"./').replace('"]', '"'),
        TIERED_CONFIG.replace("name: ", "name:\t"),
        TIERED_CONFIG.replace("- {name: staging", "- &s {name: staging").replace(
            "{name: sandbox", "{<<: *s, name: sandbox"
        ),
    ],
    ids=["crlf", "bom", "utf-16", "markers", "case", "single", "tab", "anchor"],
)
def test_configs_as_people_save_them(home, saved):
    home.infra("mön dépôt [2]", saved)
    found = [home.verdict(DESTROY, f"mön dépôt [2]/envs/{name}") for name in ("staging", "sandbox")]
    assert found == ["ask", "allow"]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff[profile blue]\r\nsso_account_id = 111111111111\r\n",
        "[profile blue]\rsso_account_id = 111111111111\r",
        '[profile blue]\n\tSSO_Account_ID="111111111111"',
        "; ours\n[profile  blue]\nsso_account_id = 111111111111 # the main one\n",
    ],
)
def test_aws_configs_as_people_save_them(home, saved):
    home.write(".aws/config", saved)
    home.configure(
        "environments: [{name: a, tier: protected, match: {aws_accounts: 111111111111}}]"
    )
    assert home.check("aws s3 rb s3://a --profile blue")["actions"][0]["environment"] == "a"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("version: 1\nenviroments: []", "line 2: unknown key 'enviroments'"),
        ("version: 1\nenviroments: []", "nearest valid key is 'environments'"),
        ("preflight:\n  lockfiles: true", "nearest valid key is 'lockfile'"),
        ("environments:\n- name: a\n  tier: prod", "line 3: tier is 'prod', but must be one of"),
        ("environments:\n- tier: protected", "line 2: an environment needs a `name`"),
        ("mode: observe\nmode: enforce", "line 2: 'mode' is already set on line 1"),
        ("preflight:\n\tlockfile: true", "line 2: a tab is used for indentation"),
        ("strict: maybe", "line 1: strict must be true or false"),
        ("version: 2", "needs a later holdshort"),
        ("limits: {daily_dollars: '1,5'}", "must be a plain number"),
        ("mode: enforce\n---\nmode: observe", "line 3: a second document"),
        ("verdicts: {tamper: allow}", "tamper cannot be allowed"),
        ("presets: [plan_only]", "must be one of"),
    ],
)
def test_errors_name_the_line_and_the_cause(home, text, expected):
    assert expected in error_of(home, text)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "mode: observe # for now\r\nstrict: true\r\n",
            "mode: enforce # for now\r\nstrict: true\r\n",
        ),
        ("# mode: observe\nstrict: true", "# mode: observe\nstrict: true\nmode: enforce\n"),
        ('{strict: true, "mode": Observe}', '{strict: true, "mode": enforce}'),
        ("mode:\n", "mode: enforce\n"),
    ],
)
def test_mode_keeps_the_rest_of_the_file(home, before, after):
    path = home.configure(before)
    assert home.run("mode", "enforce").returncode == 0
    assert path.read_bytes() == after.encode()


def test_observe_mode_records_and_blocks_nothing(home):
    assert home.run("mode", "observe").stdout.startswith("observe")
    assert claude_answer(home.hook(home.event(DESTROY))) == ("allow", "")
    assert home.records()[-1]["verdict"] == "block"
    checked = home.run("check", DESTROY)
    assert checked.returncode == 3
    assert "would still run" in checked.stdout


def test_the_config_and_trust_store_of_release_0_1_open(home):
    home.configure((FIXTURES / "release-0.1/config.yaml").read_bytes())
    stored = (FIXTURES / "release-0.1/trusted.yaml").read_text()
    home.write(f".local/state/holdshort/trust{home.path}/infra/trusted.yaml", stored)
    home.write("infra/.holdshort.yaml", stored.split("\n", 1)[1])
    home.write(f"{SANDBOX}/main.tf", "")
    assert home.verdict("tf destroy", SANDBOX) == "allow"
    assert home.verdict("company-run shop-admin terraform destroy", SANDBOX) == "block"
    assert home.verdict("widgetctl delete a", SANDBOX) == "ask"
    home.hook(home.event("ls"))
    assert json.loads((home.path / "logs/holdshort.jsonl").read_text())["verdict"] == "allow"
