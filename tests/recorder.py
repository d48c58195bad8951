"""The calls of a stand-in, `rec`, as (directory, arguments): in a real run, and in the trace."""

import json
import subprocess

RECORDER = """#!/bin/sh
printf '%s\\037' "$PWD" "$@" >>"$LOG"; printf '\\036' >>"$LOG"
"""


def really_called(home, line, env=None):
    """Run a line in work/, with only the home's bin/ on PATH."""
    home.write("bin/rec", RECORDER)
    log = home.write("log", "")
    env = {"PATH": str(home.path / "bin"), "HOME": str(home.path), "LOG": str(log), **(env or {})}
    subprocess.run(["/bin/sh", "-c", line], cwd=home.path / "work", env=env, capture_output=True)
    records = (record.split("\x1f")[:-1] for record in log.read_text().split("\x1e")[:-1])
    return [(fields[0], tuple(fields[1:])) for fields in records]


def traced(home, line):
    """A call with an unknown word has None for its arguments."""
    done = home.run("explain", "--json", line, cwd="work")
    calls = [call for call in json.loads(done.stdout)["trace"] if call["argv"][:1] == ["rec"]]
    return [(call["cwd"], tuple(call["argv"][1:]) if call["known"] else None) for call in calls]
