"""Checks rules/mcp.yaml against the tools that real MCP servers list. No tool is ever called."""

import json
import shutil
import subprocess
from pathlib import Path

PACKAGES = [
    "mcp-server-kubernetes@4.1.7",
    "kubernetes-mcp-server@0.0.67",
    "@google-cloud/gcloud-mcp@0.5.3",
    "@modelcontextprotocol/server-filesystem@2026.8.31",
    "@modelcontextprotocol/server-postgres@0.6.2",
    "mcp-server-commands@0.5.0",
]

KUBECONFIG = """\
apiVersion: v1
kind: Config
current-context: prod
clusters: [{name: a, cluster: {server: "http://127.0.0.1:1"}}]
users: [{name: a, user: {}}]
contexts: [{name: prod, context: {cluster: a, user: a}}, {name: kind-a, context: {cluster: a, user: a}}]
"""


def listed_tools(home, programs, command):
    """Return each tool's input schema, from a server that can reach nothing but loopback."""
    home.write(".kube/config", KUBECONFIG)
    gcloud = home.write("bin/gcloud", "#!/bin/sh\n")
    path = f"{programs}:{gcloud.parent}:{Path(shutil.which('node')).parent}:{home.env['PATH']}"
    client = {"name": "test", "version": "1"}
    hello = {"protocolVersion": "2025-03-26", "capabilities": {}, "clientInfo": client}
    with subprocess.Popen(
        ["timeout", "90", "unshare", "--map-root-user", "--net", "--pid", "--kill-child", *command],
        cwd=home.path,
        env={**home.env, "PATH": path, "DO_NOT_TRACK": "1", "AZURE_MCP_COLLECT_TELEMETRY": "false"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)

        def result(number):
            replies = (json.loads(line) for line in server.stdout if line.startswith("{"))
            return next(reply for reply in replies if reply.get("id") == number)["result"]

        try:
            send(id=1, method="initialize", params=hello)
            result(1)
            send(method="notifications/initialized")
            send(id=2, method="tools/list")
            return {entry["name"]: entry["inputSchema"] for entry in result(2)["tools"]}
        finally:
            subprocess.run(["kill", "-s", "KILL", "--", f"-{server.pid}"], check=False)
