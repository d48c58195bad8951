"""How fast a large record and a long history are read, and what limits add to a call."""

from __future__ import annotations

import itertools
import json
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import BINARY, Home
from measuring import Job, measure, median_cpu, peak_mb
from records import (
    DAY,
    append_lines,
    claude_reply,
    outcome,
    record_files,
    run_json,
    stamp,
    write_record,
)

ENTRIES = 1_000_000
HISTORY_CALLS = 50_000
TRANSCRIPT_SIZE = 100_000_000
EVERYDAY = (Path(__file__).parent / "everyday.txt").read_text().splitlines()
STOPPED = ["git reset --hard", "terraform -chdir=envs/prod destroy"]


def command_job(home: Home, label: str, *arguments: str) -> Job:
    return Job(label, home.path, home.write("empty", ""), [BINARY, *arguments])


def hook_entries(home: Home) -> Iterator[dict[str, Any]]:
    """The hook's own entries, over and over for 90 days. One in 20 is a stop that then ran."""
    for command in [*STOPPED, *EVERYDAY]:
        home.hook(home.event(command, "infra", session_id="602b770c-5827-4ce5-b3eb-2cc6cae7d03f"))
    real = home.records()
    for entry in real:
        for key in ("v", "seq", "prev", "id"):
            del entry[key]
    stops, others = itertools.cycle(real[: len(STOPPED)]), itertools.cycle(real[len(STOPPED) :])
    for seq in range(1, ENTRIES + 1):
        if seq % 100 == 1:
            time = stamp(90 * DAY * (1 - seq / ENTRIES))
        turn = seq % 20
        entry = next(stops) if turn == 1 else outcome(seq - 1) if turn == 2 else next(others)
        yield {**entry, "time": time}


def large_record(home: Home) -> None:
    write_record(home.record_path, hook_entries(home))
    size = sum(file.stat().st_size for file in record_files(home.record_path))
    print(f"{ENTRIES:,} entries, {size / 1e6:.0f} MB:")
    for arguments in (["verify"], ["report"], ["report", "--html", "page.html"]):
        (run,) = measure(home, [command_job(home, "read", *arguments)], 1)["read"]
        if run.status:
            raise SystemExit(f"{arguments[0]} failed")
        print(
            f"  {' '.join(arguments[:2]):<14} {run.wall_us / 1e6:5.1f} s "
            f"({run.cpu_us / 1e6:.1f} s of CPU), peak {peak_mb([run]):.0f} MB"
        )


def long_history(home: Home) -> None:
    commands = itertools.cycle([*EVERYDAY, *STOPPED])
    for session in range(HISTORY_CALLS // 500):
        lines = []
        for turn in range(500):
            lines.append(claude_reply(f"{session}_{turn}", 10, next(commands), home.path / "infra"))
            lines.append({"type": "user", "message": {"content": "some output\n" * 100}})
        append_lines(home.path / f".claude/projects/infra/{session}.jsonl", *lines)
    if run_json(home, "scan")["calls"] != HISTORY_CALLS:
        raise SystemExit("scan missed calls")
    (run,) = measure(home, [command_job(home, "scan", "scan")], 1)["scan"]
    print(
        f"scan: {HISTORY_CALLS / run.wall_us * 1e6:,.0f} calls a second "
        f"({HISTORY_CALLS / run.cpu_us * 1e6:,.0f} for a second of CPU)"
    )


def long_transcript(home: Home) -> None:
    transcript = home.path / "transcript.jsonl"
    result = {"type": "user", "message": {"content": "x" * 1700}}
    turns = itertools.count()
    while not transcript.exists() or transcript.stat().st_size < TRANSCRIPT_SIZE:
        pairs = ((claude_reply(next(turns), 10, "ls"), result) for _ in range(1000))
        append_lines(transcript, *itertools.chain.from_iterable(pairs))
    event = json.dumps(home.event("git status", "infra", transcript_path=str(transcript)))
    job = Job("hook", home.path, home.write("event.json", event), [BINARY, "hook", "claude"])
    other = Home(home.path.parent / "unlimited")
    other.configure("mode: enforce\n")
    home.configure("limits: {session_dollars: 1000, daily_dollars: 1000, repeats: 1000}\n")
    (first,) = measure(home, [job], 1)["hook"]
    limited, unlimited = [], []
    for _ in range(200):
        append_lines(transcript, claude_reply(next(turns), 10, "ls"), result)
        limited += measure(home, [job], 1)["hook"]
        unlimited += measure(other, [job], 1)["hook"]
    if abs(run_json(home, "report")["dollars"] - next(turns) * 10 * 5 / 1e6) > 1e-6:
        raise SystemExit("the transcript was not counted in full")
    wall = [statistics.median(run.wall_us for run in runs) for runs in (limited, unlimited)]
    print(
        f"limits, 100 MB transcript: first call {first.wall_us / 1e6:.2f} s; each later one, with "
        f"a new message, adds {(wall[0] - wall[1]) / 1000:.2f} ms "
        f"({(median_cpu(limited) - median_cpu(unlimited)) / 1000:.2f} ms of CPU)"
    )


def main() -> None:
    for part in (long_transcript, long_history, large_record):
        with tempfile.TemporaryDirectory() as scratch:
            home = Home(Path(scratch) / "home")
            home.infra()
            part(home)


if __name__ == "__main__":
    main()
