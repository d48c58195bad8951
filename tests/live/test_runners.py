"""holdshort's trace against what real runners start. Their recipes only call a stand-in."""

import json
import shutil

import pytest
from harness import tool
from recorder import really_called, traced

JUSTFILE = """\
set dotenv-load
set positional-arguments
import 'more.just'
mod sub
stage := env("STAGE", "dev")
export REGION := if stage == "dev" { "near" } else if stage != "x" { "far" } else { "none" }
path := (
    "a" /
    `echo b` + '.c'
)
alias b := build

[private]
first: (build "one" "two") && last
    @rec first {{path}} $REGION $FROM_FILE {{{{x}}

build name=stage +flags="-q":  # builds
    -rec build {{ name }} \\
        {{flags}} "$1"

    rec {{quote(name + " x")}}

last $KIND="k":
    #!/usr/bin/env bash
    cd sub
    rec last $KIND "$@"

[no-cd]
here:
    rec here {{file_name(justfile_directory())}}
"""
TASKFILE = """\
version: "3"
dotenv: [.env]
includes:
  sub: {taskfile: ./sub, dir: ./sub, vars: {GIVEN: included}}
vars:
  STAGE: dev
  KIND: '{{.KIND | default "plain"}}'
  FOUND: {sh: echo found}
  LIST: x y
env: {REGION: near}
tasks:
  default:
    deps: [{task: build, vars: {STAGE: called}}]
    cmds:
      - defer: rec last $FROM_FILE
      - rec first {{.FOUND}} {{.KIND}} $REGION {{.CLI_ARGS}}
      - {for: {var: LIST}, cmd: "rec {{.ITEM}}"}
  build:
    aliases: [b]
    dir: sub
    vars: {OWN: "{{.STAGE}}-own"}
    cmd: rec build {{.OWN}} {{if eq .STAGE "dev"}}is{{else}}not{{end}}
  run-*: rec {{index .MATCH 0}} {{default "none" .MISSING}}
"""
PACKAGE = {
    "name": "top",
    "version": "1.0.0",
    "workspaces": ["sub"],
    "config": {"port": "80"},
    "scripts": {
        "prebuild": "rec before $npm_lifecycle_event",
        "build": "rec build $npm_package_config_port ${npm_config_stage:-none}",
        "postbuild": "npm test -w sub",
        "stop": "rec stop",
        "start": "rec start",
    },
}
FILES = {
    ".env": "FROM_FILE=loaded\n",
    "justfile": JUSTFILE,
    "more.just": "imported:\n    rec imported {{stage}}\n",
    "sub/mod.just": "inner word='w':\n    rec inner {{word}}\n",
    "Taskfile.yml": TASKFILE,
    "sub/Taskfile.yml": "version: '3'\ntasks:\n  inner: ['rec {{.GIVEN}}', {task: ':run-up'}]\n",
    "package.json": json.dumps(PACKAGE),
    "sub/package.json": json.dumps({"name": "sub", "scripts": {"test": "rec sub"}}),
}
LINES = [
    "just",
    "STAGE=main just",
    "just stage=x first",
    "just b",
    "just last other imported",
    "just sub inner; just sub::inner z",
    "cd sub && just here imported",
    "task",
    "task -- a 'b c'",
    "REGION=far KIND=odd task",
    "task b STAGE=main",
    "task b run-it",
    "task sub:inner",
    "npm run build --stage=main -- 'a b' --c",
    "npm restart",
    "npm test --workspaces",
    "printf 'a b\\n\"c d\" e\\nf\\n' | xargs -n 2 rec",
    "printf 'a b\\n  c\\n\\nd\\n' | xargs -I @ rec @ x@",
    "printf 'a b\\nc\\nd\\n' | xargs -L 2 rec",
    "printf 'a b\\0\\0c' | xargs -0 rec",
    "env -C sub -S 'A=1 rec \"x y\"' z",
]


@pytest.mark.parametrize("line", LINES)
def test_the_trace_is_what_the_runner_starts(home, line):
    pinned = tool("conda", "just=1.48.1", "go-task=3.51.1")
    (home.path / "bin").mkdir()
    for name in ("just", "task", "npm", "node", "sh", "bash", "env", "xargs"):
        (home.path / "bin" / name).symlink_to(shutil.which(name, path=pinned) or shutil.which(name))
    for name, text in FILES.items():
        home.write(f"work/{name}", text)
    offline = {"npm_config_offline": "true", "npm_config_update_notifier": "false"}
    real = really_called(home, line, offline)
    assert real
    assert set(traced(home, line)) == set(real)
