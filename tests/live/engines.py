"""Runs the real Terraform, OpenTofu and Terragrunt with no network but loopback."""

import subprocess

from harness import SYSTEM_PATH, tool

PACKAGES = {
    "terraform": "terraform=1.15.5",
    "tofu": "opentofu=1.11.5",
    "terragrunt": "terragrunt=1.0.6",
}
OFFLINE = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up; exec "$@"', "sh"]


def environment(home, *programs):
    folders = [str(tool("conda", PACKAGES[name])) for name in programs]
    path = ":".join([*folders, SYSTEM_PATH, "/usr/sbin", "/sbin"])
    return {**home.env, "PATH": path, "CHECKPOINT_DISABLE": "1"}


def offline(command, cwd, env, check=True):
    done = subprocess.run(
        [*OFFLINE, *map(str, command)],
        cwd=cwd,
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done
