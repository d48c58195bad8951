"""Writes records and transcripts as docs/record.md and the agents spell them, without holdshort."""

import hashlib
import json
import time
from datetime import datetime, timezone

DAY = 86400
ROTATE_SIZE = 16 << 20


def stamp(seconds_ago=0):
    moment = datetime.fromtimestamp(time.time() - seconds_ago, timezone.utc)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def compact(value):
    return json.dumps(value, separators=(",", ":"))


def entry_id(seq):
    return f"{seq * 0x9E3779B97F4B % 16**12:012x}"


def decision(command, verdict="allow", seconds_ago=0, **fields):
    return {
        "kind": "decision",
        "time": stamp(seconds_ago),
        "enforced": verdict,
        "verdict": verdict,
        "agent": "claude",
        "session": "session-1",
        "cwd": "/",
        "tool": "Bash",
        "command": command,
        **fields,
    }


def outcome(seq, result="ran", **fields):
    known = {"decision": entry_id(seq), "allowed_by": "person", "outcome": result, "user": "dev"}
    return {"kind": "outcome", "time": stamp(), **known, **fields}


def write_record(path, entries, rotate_size=ROTATE_SIZE):
    """Write the chain, its rotated files and its head."""
    path.parent.mkdir(parents=True, exist_ok=True)
    previous, seq, lines, size = "0" * 64, 0, [], 0
    for seq, entry in enumerate(entries, 1):
        if size >= rotate_size:
            path.with_name(f"{path.name}.{seq - 1:012}").write_bytes(b"".join(lines))
            lines, size = [], 0
        line = compact(
            {"v": 1, "seq": seq, "prev": previous, "id": entry_id(seq), **entry}
        ).encode()
        previous = hashlib.sha256(line).hexdigest()
        lines.append(line + b"\n")
        size += len(line) + 1
    path.write_bytes(b"".join(lines))
    head_of(path).write_text(f"holdshort-head 1 {seq:012} {size:012} {previous}\n")


def head_of(path):
    return path.with_name(path.name + ".head")


def record_files(path):
    return [*sorted(path.parent.glob(path.name + ".0*")), path]


def read_record(path):
    """Return every entry, having checked the chain independently."""
    entries, previous = [], "0" * 64
    for file in record_files(path):
        for line in file.read_bytes().splitlines():
            entries.append(json.loads(line))
            assert (entries[-1]["seq"], entries[-1]["prev"]) == (len(entries), previous)
            previous = hashlib.sha256(line).hexdigest()
    return entries


def claude_reply(name, tokens=0, command=None, cwd="/", seconds_ago=0, model="priced", **usage):
    """A line of Claude Code's transcript, with `tokens` of input and perhaps a shell call."""
    call = {
        "type": "tool_use",
        "id": f"toolu_{name}",
        "name": "Bash",
        "input": {"command": command},
    }
    message = {
        "id": f"msg_{name}",
        "model": model,
        "content": [call] if command else [],
        "usage": {"input_tokens": tokens, "output_tokens": 0, **usage},
    }
    return {
        "message": message,
        "type": "assistant",
        "timestamp": stamp(seconds_ago),
        "cwd": str(cwd),
        "sessionId": "session-1",
    }


def append_lines(path, *lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        file.writelines(compact(line) + "\n" for line in lines)
    return path


def run_json(home, *arguments, **options):
    done = home.run(*arguments, "--json", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


def logged(home, *arguments):
    done = home.run("log", "--json", *arguments)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]
