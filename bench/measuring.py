"""Runs jobs through bench/measure.c, interleaved, in a scratch home."""

from __future__ import annotations

import json
import statistics
import subprocess
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from harness import BINARY, Home


class Job(NamedTuple):
    label: str
    directory: Path
    stdin: Path
    argv: Sequence[object]


class Run(NamedTuple):
    job: int
    cpu_us: int
    wall_us: int
    peak_kib: int
    status: int


def measure(home: Home, jobs: Iterable[Job], rounds: int) -> dict[str, list[Run]]:
    lines = ("\t".join(map(str, [*job[:3], *job.argv])) + "\n" for job in jobs)
    listing = home.write("jobs.tsv", "".join(lines))
    with listing.open() as stdin:
        command = [str(BINARY.parent / "bench/measure"), str(rounds)]
        done = subprocess.run(
            command, stdin=stdin, env=home.env, stdout=subprocess.PIPE, check=True
        )
    runs = defaultdict(list)
    for line in done.stdout.decode().splitlines():
        label, *numbers = line.split()
        runs[label].append(Run(*map(int, numbers)))
    return runs


def hook_job(home: Home, label: str, name: str, command: str, cwd: str) -> Job:
    event = home.write(f"events/{name}.json", json.dumps(home.event(command, cwd)))
    return Job(label, home.path / cwd, event, [BINARY, "hook", "claude"])


def median_cpu(runs: Iterable[Run]) -> float:
    return statistics.median(run.cpu_us for run in runs)


def median_mb(runs: Iterable[Run]) -> float:
    return statistics.median(run.peak_kib for run in runs) * 1024 / 1e6


def peak_mb(runs: Iterable[Run]) -> float:
    return max(run.peak_kib for run in runs) * 1024 / 1e6
