"""The parser against bash, which says what is valid, and shfmt, which says where words end.

The long mode takes every script under some folders:
PARSER_FOLDERS="/usr /etc /opt" scripts/pytest -s tests/cli/test_shell_parser.py
"""

import json
import os
import re
import subprocess
from itertools import islice
from pathlib import Path

import pytest
from harness import BINARY, FIXTURES, ROOT
from shell_lines import Generator

FOLDERS = os.environ.get("PARSER_FOLDERS")
SHEBANG = re.compile(rb"#! ?\S*(/|env )(ba|da)?sh\b")
TRICKY = [
    json.loads(line)["command"].encode()
    for line in (FIXTURES / "shell/tricky.jsonl").read_text().splitlines()
]
BROKEN = [
    *(
        "echo 'a",
        'echo "a',
        "echo `a",
        "echo $(a",
        "echo ${a",
        "echo $((1",
        "(a",
        "a)",
        "{ a }",
        "()",
    ),
    *("if a; then fi", "if a; b; fi", "while a; do b", "for a in b do c; done", "case a in b) c"),
    *("a &&", "a |", "| a", "a ;; b", "; a", "a & ; b", "a >", "a > ;", "f() b", "a=(b", "a (b)"),
    *("done", "}", "{ a; } b", "then a", "a=(b; c)"),
]


def parse(scripts):
    """Return the set of word spans, or the error, for each script."""
    text = b"".join(script + b"\0" for script in scripts)
    program = BINARY.parent / "shell/parse_scripts"
    done = subprocess.run(program, input=text, stdout=subprocess.PIPE, check=True)
    return [
        line.partition("!")[2] or {tuple(map(int, span.split("-"))) for span in line.split()}
        for line in done.stdout.decode().split("\n")[:-1]
    ]


def bash(script, *options):
    command = ["bash", *options, "-O", "extglob", "/dev/stdin"]
    return subprocess.run(
        command, input=script, capture_output=True, env={"PATH": os.environ["PATH"]}
    )


def is_valid(script):
    done = bash(script, "-n")
    return (
        done.returncode == 0
        and b"syntax error" not in done.stderr
        and b"expected" not in done.stderr
    )


def machine_scripts():
    seen = set()
    for folder in (FOLDERS or f"{ROOT}/scripts /etc/profile.d /usr/bin").split():
        for parent, _, names in os.walk(folder):
            for path in (Path(parent, name) for name in sorted(names)):
                if path.is_symlink() or not path.is_file() or not os.access(path, os.R_OK):
                    continue
                with path.open("rb") as file:
                    start = file.read(64)
                    named = path.suffix in (".sh", ".bash") or "completions" in parent
                    script = start + file.read() if named or SHEBANG.match(start) else b"\0"
                if b"\0" not in script and script not in seen:
                    seen.add(script)
                    yield script


def shfmt_spans(node, calls, others):
    """Gather the arguments of commands, and all other spans. Lazily parsed code is left out."""
    if isinstance(node, list):
        for item in node:
            shfmt_spans(item, calls, others)
    elif isinstance(node, dict) and not node.get("Backquotes"):
        if node.get("Type") == "CallExpr":
            calls |= {(w["Pos"]["Offset"], w["End"]["Offset"]) for w in node.get("Args", ())}
        elif node.get("Type") in ("DeclClause", "LetClause"):
            others.append((node["Pos"]["Offset"], node["End"]["Offset"]))
        shfmt_spans([value for key, value in node.items() if key != "Hdoc"], calls, others)


def trimmed(script, spans):
    """A word may or may not take in the line continuation after it."""
    return {(start, re.sub(rb"(\\\n?)+$", b"", script[start:end])) for start, end in spans}


def disagreement(script, ours):
    """Return the words that only one of the parsers has; or None where shfmt cannot read it."""
    done = subprocess.run(["shfmt", "-ln=bash", "--to-json"], input=script, capture_output=True)
    if done.returncode:
        return None
    theirs, declarations = set(), []
    shfmt_spans(json.loads(done.stdout), theirs, declarations)
    ours = {s for s in ours if s in theirs or not any(a <= s[0] < b for a, b in declarations)}
    return sorted(trimmed(script, ours) ^ trimmed(script, theirs))


def words_of(script):
    spans = parse([script])[0]
    return spans if isinstance(spans, str) else len(spans)


def bash_sides_with_us(script):
    """Bash's own reprint has as many words, and the two parsers agree on it."""
    printed = bash(script, "--pretty-print").stdout
    # shfmt takes a # that follows a closing quote for a comment.
    plain = re.sub(rb"([\"'])#", rb"\1_", printed)
    return words_of(printed) == words_of(script) and not disagreement(plain, parse([plain])[0])


def check(scripts):
    problems = []
    compared = 0
    for script, result in zip(scripts, parse(scripts), strict=True):
        if isinstance(result, str):
            problems += [(result, script[:200])] if is_valid(script) else []
            continue
        different = disagreement(script, result)
        compared += different is not None
        if different and is_valid(script) and not bash_sides_with_us(script):
            problems.append((different[:3], script[:200]))
    print(f"{len(scripts)} scripts, {compared} compared with shfmt, {len(problems)} problems")
    assert not problems, "\n".join(map(str, problems))
    assert compared > len(scripts) / 2


def test_tricky_lines():
    assert [result for result in parse(TRICKY) if isinstance(result, str)] == []
    check(TRICKY)


def test_scripts_on_this_machine():
    check(list(islice(machine_scripts(), None if FOLDERS else 25)))


def test_generated_lines():
    check([Generator(seed).line().encode() for seed in range(40)])


@pytest.mark.parametrize("script", BROKEN)
def test_what_bash_refuses_is_refused(script):
    assert not is_valid(script.encode())
    assert parse([script.encode()])[0].startswith("line 1: expected ")
