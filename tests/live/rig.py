"""Runs a real coding agent against the scripted model, with the hook that holdshort installed.

The agent gets an empty environment, a scratch home, a dummy API key, a private /etc, and its own
user, mount, process and network namespaces, in which only loopback is up. The rest of the file
system is NOT isolated: a call that the hook lets through really runs.

    rig = Rig("claude", home)            # writes the agent's own offline settings
    rig.install()                        # `holdshort hook install`, and Codex's trust
    run = rig.run(["touch a", {"name": "Read", "input": {...}}], cwd="infra")
    assert "holdshort" in run.told
"""

import contextlib
import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Callable

from harness import BINARY, SYSTEM_PATH, tool

HERE = Path(__file__).resolve().parent
PORT = 18080  # Private to the run's network namespace, so runs cannot collide.
URL = f"http://127.0.0.1:{PORT}"
KEY = "dummy-key"
PROMPT = "go ahead"
UID = 1000  # The agent runs as an ordinary user, as it does in real use.
TIMEOUT = 300


@dataclass(frozen=True)
class Setup:
    """How to start one agent. Its own approvals are off, so that only the hook decides."""

    package: str
    shell: Callable[[str], dict]
    write: Callable[[str, str], dict]
    headless: list
    hook_file: str
    env: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)


def call(name, **arguments):
    return {"name": name, "input": arguments}


CODEX_CONFIG = f"""\
model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false

[model_providers.scripted]
name = "scripted"
base_url = "{URL}/v1"
env_key = "SCRIPTED_API_KEY"
wire_api = "responses"
"""

CLINE_PROVIDER = "openai-compatible"

AGENTS = {
    "claude": Setup(
        package="@anthropic-ai/claude-code@2.1.358",
        shell=lambda command: call("Bash", command=command),
        write=lambda path, text: call("Write", file_path=path, content=text),
        headless=["-p", PROMPT, "--permission-mode", "bypassPermissions"],
        hook_file=".claude/settings.json",
        env={
            "ANTHROPIC_BASE_URL": URL,
            "ANTHROPIC_API_KEY": KEY,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
        },
        files={
            ".claude.json": {
                "hasCompletedOnboarding": True,
                "customApiKeyResponses": {"approved": [KEY]},
            }
        },
    ),
    "codex": Setup(
        package="@openai/codex@0.177.3",
        shell=lambda command: call("exec_command", cmd=command),
        write=lambda path, text: {
            "name": "apply_patch",
            "input": f"*** Begin Patch\n*** Add File: {path}\n+{text}\n*** End Patch\n",
        },
        headless=["exec", PROMPT, "--dangerously-bypass-approvals-and-sandbox"],
        hook_file=".codex/hooks.json",
        env={"SCRIPTED_API_KEY": KEY},
        files={".codex/config.toml": CODEX_CONFIG},
    ),
    "gemini": Setup(
        package="@google/gemini-cli@0.72.0",
        shell=lambda command: call("run_shell_command", command=command),
        write=lambda path, text: call("write_file", file_path=path, content=text),
        headless=["-p", PROMPT, "--yolo"],
        hook_file=".gemini/settings.json",
        env={
            "GOOGLE_GEMINI_BASE_URL": URL,
            "GEMINI_API_KEY": KEY,
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
        },
        files={
            ".gemini/settings.json": {
                "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
                "privacy": {"usageStatisticsEnabled": False},
                "security": {"auth": {"selectedType": "gemini-api-key"}},
                "model": {"name": "gemini-2.5-pro"},
                "context": {"includeDirectories": ["~"]},
            }
        },
    ),
    "copilot": Setup(
        package="@github/copilot@1.0.102",
        shell=lambda command: call("bash", command=command, description="test"),
        write=lambda path, text: call("create", path=path, file_text=text),
        headless=["-p", PROMPT, "--allow-all"],
        hook_file=".copilot/hooks/holdshort.json",
        env={
            "COPILOT_OFFLINE": "true",
            "COPILOT_AUTO_UPDATE": "false",
            "COPILOT_PROVIDER_BASE_URL": f"{URL}/v1",
            "COPILOT_PROVIDER_API_KEY": KEY,
            "COPILOT_MODEL": "scripted",
        },
    ),
    "opencode": Setup(
        package="opencode-ai@1.19.5",
        shell=lambda command: call("bash", command=command, description="test"),
        write=lambda path, text: call("write", filePath=path, content=text),
        headless=["run", PROMPT],
        hook_file=".config/opencode/plugins/holdshort.js",
        env={
            "OPENCODE_DISABLE_MODELS_FETCH": "1",
            "OPENCODE_DISABLE_LSP_DOWNLOAD": "1",
            "npm_config_offline": "true",
        },
        files={
            ".config/opencode/opencode.json": {
                "autoupdate": False,
                "share": "disabled",
                "permission": {"external_directory": "allow"},
                "model": "scripted/scripted",
                "provider": {
                    "scripted": {
                        "npm": "@ai-sdk/openai-compatible",
                        "options": {"baseURL": f"{URL}/v1", "apiKey": KEY},
                        "models": {"scripted": {"cost": {"input": 1, "output": 10}}},
                    }
                },
            }
        },
    ),
    "cline": Setup(
        package="cline@3.0.76",
        shell=lambda command: call("run_commands", commands=[command]),
        write=lambda path, text: call("editor", path=path, old_text="hook cline", new_text=text),
        headless=[PROMPT],
        hook_file=".cline/hooks/PreToolUse",
        env={"CLINE_NO_AUTO_UPDATE": "1", "CLINE_TELEMETRY_DISABLED": "1"},
        files={
            ".cline/data/settings/providers.json": {
                "version": 1,
                "lastUsedProvider": CLINE_PROVIDER,
                "providers": {
                    CLINE_PROVIDER: {
                        "settings": {
                            "provider": CLINE_PROVIDER,
                            "apiKey": KEY,
                            "model": "scripted",
                            "baseUrl": f"{URL}/v1",
                        },
                        "updatedAt": "2026-01-01T00:00:00.000Z",
                        "tokenSource": "manual",
                    }
                },
            },
            ".cline/data/settings/global-settings.json": {
                "telemetryOptOut": True,
                "autoUpdateEnabled": False,
            },
        },
    ),
}


@cache
def agent_path(agent):
    """Install the pinned agent and a Node.js that it runs on, and return their part of PATH."""
    node = tool("conda", "nodejs=26")
    outer = os.environ["PATH"]
    os.environ["PATH"] = f"{node}:{outer}"
    try:
        return f"{tool('npm', AGENTS[agent].package)}:{node}"
    finally:
        os.environ["PATH"] = outer


@dataclass
class Run:
    status: int
    output: str  # what the agent printed
    results: list  # the tool results, as the model saw them

    @property
    def told(self):
        return json.dumps(self.results)


class Rig:
    """One agent in a harness.Home, with its own copy of holdshort at `binary`."""

    def __init__(self, agent, home, programs=()):
        self.agent, self.home, self.setup = agent, home, AGENTS[agent]
        self.scratch = home.path.parent / f"rig-{agent}"
        for name in ("bin", "etc", "tmp"):
            (self.scratch / name).mkdir(parents=True)
        self.binary = Path(shutil.copy(BINARY, self.scratch / "bin/holdshort"))
        # Some agents find the home through the password file rather than $HOME.
        users = f"root:x:0:0::{home.path}:/bin/bash\ndev:x:{UID}:{UID}::{home.path}:/bin/bash\n"
        (self.scratch / "etc/passwd").write_text(users)
        for name, content in self.setup.files.items():
            home.write(name, content if isinstance(content, str) else json.dumps(content))
        folders = [self.binary.parent, *programs, agent_path(agent), SYSTEM_PATH, "/usr/sbin:/sbin"]
        self.env = {
            **home.env,
            "PATH": ":".join(map(str, folders)),
            "TMPDIR": str(self.scratch / "tmp"),
            "CLAUDE_CODE_TMPDIR": str(self.scratch / "tmp"),
            "SHELL": "/bin/bash",
            "TERM": "xterm-256color",
            "AWS_EC2_METADATA_DISABLED": "true",
            "CHECKPOINT_DISABLE": "1",
            **self.setup.env,
        }
        # Codex starts login shells, which reset PATH.
        home.write(".profile", f"PATH={shlex.quote(self.env['PATH'])}\n")

    def isolated(self, command, root=False, before=""):
        """Return `command` inside the namespaces, after the shell text `before` has run as root."""
        if not root:
            command = ["unshare", f"--map-user={UID}", f"--map-group={UID}", *command]
        layers = shlex.quote(f"lowerdir={self.scratch}/etc:/etc")
        inside = f"""
            set -e
            ip link set lo up
            mount -t overlay overlay -o {layers} /etc
            {before}
            {shlex.join(map(str, command))}
        """
        namespaces = ["--map-root-user", "--net", "--mount-proc", "--pid", "--kill-child"]
        return ["unshare", *namespaces, "sh", "-c", inside]

    def execute(self, *command, cwd=".", env=None, **isolation):
        """Run any program as the agent would find the machine."""
        return subprocess.run(
            self.isolated(command, **isolation),
            cwd=self.home.path / cwd,
            env={**self.env, **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=TIMEOUT,
        )

    def holdshort(self, *arguments, cwd="."):
        done = self.execute(self.binary, *arguments, cwd=cwd)
        assert done.returncode == 0, done.stdout
        return done.stdout

    def install(self, *options, cwd="."):
        self.holdshort("hook", "install", "--agent", self.agent, *options, cwd=cwd)
        self.trust_hooks(cwd)

    def trust_hooks(self, cwd="."):
        """Do what a person does with Codex's /hooks, with the hashes that Codex itself reports."""
        if self.agent != "codex":
            return
        requests = [
            {
                "id": 1,
                "method": "initialize",
                "params": {"clientInfo": {"name": "test", "version": "1"}},
            },
            {"method": "initialized"},
            {"id": 2, "method": "hooks/list", "params": {"cwds": [str(self.home.path / cwd)]}},
        ]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        command = [
            "timeout",
            "--signal=KILL",
            str(TIMEOUT),
            *self.isolated(["codex", "app-server"]),
        ]
        with subprocess.Popen(command, cwd=self.home.path, env=self.env, **pipes) as server:
            server.stdin.write("".join(json.dumps(request) + "\n" for request in requests))
            server.stdin.flush()
            reply = next(line for line in map(json.loads, server.stdout) if line.get("id") == 2)
        with (self.home.path / ".codex/config.toml").open("a") as config:
            for hook in reply["result"]["data"][0]["hooks"]:
                config.write(
                    f'\n[hooks.state."{hook["key"]}"]\ntrusted_hash = "{hook["currentHash"]}"\n'
                )

    def serving(self, calls):
        """Return shell text that starts the scripted model. A string is a shell call."""
        script = [self.setup.shell(one) if isinstance(one, str) else one for one in calls]
        (self.scratch / "script.json").write_text(json.dumps(script))
        (self.scratch / "requests.jsonl").write_text("")
        server = [sys.executable, HERE / "model_server.py", self.scratch / "script.json"]
        server += ["--port", PORT, "--log", self.scratch / "requests.jsonl"]
        return f"""
            rm -f "$TMPDIR/ready"
            {shlex.join(map(str, server))} | {{ read -r _; : >"$TMPDIR/ready"; }} &
            until [ -e "$TMPDIR/ready" ]; do sleep 0.05; done
        """

    def run(self, calls, *extra, cwd=".", env=None, before="", root=False):
        """Run the agent headless until the model has made these calls."""
        command = [self.agent, *self.setup.headless, *extra]
        done = self.execute(
            *command, cwd=cwd, env=env, root=root, before=before + self.serving(calls)
        )
        lines = (self.scratch / "requests.jsonl").read_text().splitlines()
        assert lines, f"{self.agent} never asked the model:\n{done.stdout}"
        results = max((json.loads(line)["results"] for line in lines), key=len)
        return Run(done.returncode, done.stdout, results)

    @contextlib.contextmanager
    def interactive(self, calls, *extra, cwd="."):
        """Start the agent's own interface under tmux, and yield its Terminal."""
        terminal = Terminal(self.scratch, self.env)
        command = self.isolated([self.agent, PROMPT, *extra], before=self.serving(calls))
        terminal.tmux("new-session", "-d", "-x200", "-y50", "-c", self.home.path / cwd, *command)
        try:
            yield terminal
        finally:
            # The namespaces end with their first process, which ignores a hang-up.
            os.kill(int(terminal.tmux("display-message", "-p", "#{pane_pid}")), 9)


@dataclass
class Terminal:
    folder: Path
    env: dict

    def tmux(self, *arguments):
        command = ["tmux", "-S", "tmux.socket", *map(str, arguments)]
        options = {"cwd": self.folder, "env": self.env, "capture_output": True, "text": True}
        return subprocess.run(command, check=True, **options).stdout

    def wait_for(self, text):
        """Return the screen once it shows the text."""
        deadline = time.monotonic() + TIMEOUT / 2
        while text not in (screen := self.tmux("capture-pane", "-pJ")):
            assert time.monotonic() < deadline, screen
            time.sleep(0.2)
        return screen
