"""Checks rules/mcp.yaml against the tools that real MCP servers list. No tool is ever called."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import claude_answer, tool

KUBECONFIG = """\
apiVersion: v1
kind: Config
current-context: prod
clusters: [{name: a, cluster: {server: "http://127.0.0.1:1"}}]
users: [{name: a, user: {}}]
contexts: [{name: prod, context: {cluster: a, user: a}}]
"""
QUIET = {
    "DO_NOT_TRACK": "1",
    "AZURE_MCP_COLLECT_TELEMETRY": "false",
    "MDB_MCP_TELEMETRY": "disabled",
}
OFFLINE = ["unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"]


def listed_tools(home, package, command):
    """Return each tool's input schema, from a server that has no network."""
    home.write(".kube/config", KUBECONFIG)
    gcloud = home.write("bin/gcloud", "#!/bin/sh\n")
    folders = [tool("npm", package), gcloud.parent, Path(shutil.which("node")).parent]
    client = {"name": "test", "version": "1"}
    hello = {"protocolVersion": "2025-03-26", "capabilities": {}, "clientInfo": client}
    with subprocess.Popen(
        [*OFFLINE, "timeout", "120", *command.split()],
        cwd=home.path,
        env={**home.env, **QUIET, "PATH": ":".join([*map(str, folders), home.env["PATH"]])},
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
            server.kill()


AZURE = "@azure/mcp@2.0.5"
# The package, its command, the name that it goes by, and calls that must be stopped.
SERVERS = [
    (
        "mcp-server-kubernetes@4.1.7",
        "mcp-server-kubernetes",
        "kubernetes",
        {
            "kubectl_delete": {"resourceType": "namespace", "name": "shop"},
            "kubectl_scale": {"name": "web", "replicas": 0},
            "kubectl_generic": {"command": "delete", "resourceType": "pvc"},
            "kubectl_get": {"resourceType": "secret", "output": "yaml"},
            "node_management": {"operation": "drain", "nodeName": "a"},
            "exec_in_pod": {"name": "web", "command": ["rm", "-rf", "/data"]},
        },
    ),
    (
        "kubernetes-mcp-server@0.0.67",
        "kubernetes-mcp-server",
        "kubernetes",
        {
            "resources_create_or_update": {"resource": "kind: Pod"},
            "resources_scale": {"kind": "Deployment", "name": "web", "scale": 0},
            "pods_exec": {"name": "web", "command": ["rm", "-rf", "/data"]},
            "configuration_view": {},
        },
    ),
    (
        "@google-cloud/gcloud-mcp@0.5.3",
        "gcloud-mcp",
        "gcloud",
        {"run_gcloud_command": {"args": ["sql", "instances", "delete", "shop"]}},
    ),
    (
        AZURE,
        "azmcp server start",
        "azure",
        {"sql": {"intent": "tidy", "command": "sql_db_delete", "parameters": {}}},
    ),
    (
        AZURE,
        "azmcp server start --mode all",
        "azure",
        {
            "keyvault_secret_get": {"vault": "shop", "secret": "db"},
            "postgres_database_query": {"server": "shop", "query": "DROP TABLE orders"},
        },
    ),
    (
        "@modelcontextprotocol/server-filesystem@2026.8.31",
        "mcp-server-filesystem .",
        "files",
        {
            "read_text_file": {"path": "~/.kube/config"},
            "write_file": {"path": ".holdshort.yaml", "content": ""},
            "edit_file": {"path": ".holdshort.yaml", "edits": [{"oldText": "a", "newText": "b"}]},
            "move_file": {"source": ".holdshort.yaml", "destination": "old"},
        },
    ),
    (
        "@modelcontextprotocol/server-postgres@0.6.2",
        "mcp-server-postgres postgresql://localhost/shop",
        "postgres",
        {"query": {"sql": "DROP TABLE orders"}},
    ),
    (
        "mcp-server-commands@0.5.0",
        "mcp-server-commands",
        "shell",
        {"run_command": {"command": "sh", "stdin": "git reset --hard", "workdir": "."}},
    ),
]


@pytest.mark.parametrize(
    ("package", "command", "server", "stopped"), SERVERS, ids=[row[1] for row in SERVERS]
)
def test_the_table_knows_the_servers_tools(home, package, command, server, stopped):
    schemas = listed_tools(home, package, command)

    def verdict(name, arguments):
        call = {"tool_name": f"mcp__{server}__{name}", "tool_input": arguments}
        return claude_answer(home.hook(home.event("", **call)))[0]

    for name, arguments in stopped.items():
        assert arguments.keys() <= schemas[name]["properties"].keys(), name
        assert verdict(name, arguments) != "allow", name
    for name, schema in schemas.items():
        words = set(name.split("_"))
        arguments = dict.fromkeys(schema.get("required", []), "shop")
        if words & {"delete", "uninstall"}:
            assert verdict(name, arguments) != "allow", name
        elif words & {"list", "describe", "logs"}:
            assert verdict(name, arguments) == "allow", name
