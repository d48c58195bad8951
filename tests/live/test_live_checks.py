"""Live identity and live state against moto, and that nothing else opens a socket."""

import json
import shutil
import subprocess

from harness import BINARY, FIXTURES, SYSTEM_PATH, TIERED_CONFIG, tool

MOTO_ACCOUNT = "123456789012"
START_MOTO = """
set -e
ip link set lo up
moto_server -H 127.0.0.1 -p 5000 >moto.log 2>&1 &
server=$!
python -c '
import socket, time
while socket.socket().connect_ex(("127.0.0.1", 5000)):
    time.sleep(0.2)'
judge() { "$HOLDSHORT" check --json --cwd "$1" "$2" >"$HOME/$3.json" || true; }
"""
BACKEND = """\
terraform {
  backend "s3" {
    bucket         = "state"
    key            = "shop.tfstate"
    use_path_style = true
  }
}
resource "terraform_data" "marker" {}
"""


def beside_moto(home, script):
    """Run a script where only loopback is up. Each `judge DIR COMMAND NAME` gives a decision."""
    programs = [
        tool("conda", "moto=5.1.22", "flask", "flask-cors", "awscli=2.36.47"),
        tool("conda", "opentofu=1.11.5"),
    ]
    env = {
        **home.env,
        "PATH": ":".join(map(str, [*programs, SYSTEM_PATH, "/usr/sbin:/sbin"])),
        "HOLDSHORT": str(BINARY),
        "AWS_ENDPOINT_URL": "http://127.0.0.1:5000",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_REGION": "us-east-1",
        "AWS_MAX_ATTEMPTS": "1",
        "CHECKPOINT_DISABLE": "1",
    }
    home.write(".aws/credentials", "[default]\naws_access_key_id = a\naws_secret_access_key = b\n")
    command = ["unshare", "--map-root-user", "--net", "--pid", "--kill-child", "sh", "-c"]
    options = {"cwd": home.path, "env": env, "capture_output": True, "text": True, "timeout": 600}
    done = subprocess.run([*command, START_MOTO + script], **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return {path.stem: json.loads(path.read_text()) for path in home.path.glob("*.json")}


def test_the_real_account_is_a_signal_that_only_tightens(home):
    account = f"  - {{name: main, tier: protected, match: {{aws_accounts: ['{MOTO_ACCOUNT}']}}}}\n"
    home.infra(config=TIERED_CONFIG + account)
    home.configure("")
    found = beside_moto(
        home,
        """
        aws sts get-caller-identity
        judge infra/envs/sandbox 'tofu destroy' offline
        echo 'preflight: {live_identity: true}' >.config/holdshort/config.yaml
        judge infra/envs/sandbox 'tofu destroy' live
        judge infra/envs/sandbox 'AWS_ENDPOINT_URL=http://127.0.0.1:1 tofu destroy' diverted
        kill $server
        wait
        judge infra/envs/sandbox 'tofu destroy' absent
        """,
    )
    verdicts = {name: decision["verdict"] for name, decision in found.items()}
    assert verdicts == {"offline": "allow", "live": "block", "diverted": "block", "absent": "allow"}
    assert f"AWS account {MOTO_ACCOUNT} (as AWS says)" in found["live"]["message"]


def test_local_state_is_compared_with_the_remote_state(home):
    home.infra()
    home.write("infra/envs/prod/main.tf", BACKEND)
    home.configure("preflight: {live_state: true, stale_state: false}")
    found = beside_moto(
        home,
        """
        cd infra/envs/prod
        python -c 'import boto3; boto3.client("s3", "us-east-1").create_bucket(Bucket="state")'
        tofu init && tofu apply -auto-approve
        tofu state pull >old.tfstate
        judge . 'tofu plan' same
        tofu apply -auto-approve -replace terraform_data.marker
        judge . 'tofu plan' behind
        sed -i 's/"lineage": *"/&x/' old.tfstate
        judge . 'tofu plan' foreign
        """,
    )
    assert found["same"]["verdict"] == "allow"
    assert found["behind"]["verdict"] == found["foreign"]["verdict"] == "ask"
    assert "is at serial 1, and the remote state at 2" in found["behind"]["message"]
    assert "another lineage" in found["foreign"]["message"]


def test_with_the_default_config_no_command_opens_a_socket(home):
    prod = home.infra() / "envs/prod"
    shutil.copy(FIXTURES / "plans/db-delete.tfplan", prod / "tfplan")
    home.write(".claude/settings.json", "{}")
    line = "frobnicate; rm -rf envs; aws s3 rb s3://a; terraform -chdir=envs/prod apply tfplan"
    commands = [
        *("init", "trust --yes", "mode enforce", "hook claude", "hook install --agent gemini"),
        *("hosts", "doctor", "doctor --boundary", "selftest", "rules list", "log", "verify"),
        *("report", "suggest", "scan", "approve", "sync", "team status", "telemetry status"),
        *("plan-check envs/prod/tfplan", "apply envs/prod/tfplan", "hook remove --agent gemini"),
    ]
    trace = home.path / "trace"
    for arguments in [*map(str.split, commands), ["check", line], ["explain", line]]:
        command = ["strace", "-f", "-e", "trace=%network,execve", "-o", trace, BINARY, *arguments]
        event = json.dumps(home.event(line, "infra")).encode()
        subprocess.run(
            command, cwd=home.path / "infra", env=home.env, input=event, capture_output=True
        )
        assert "execve(" in trace.read_text()
        assert "socket(" not in trace.read_text(), arguments
