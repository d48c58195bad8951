"""What large calls cost, and how the cost grows with ten times the input."""

from __future__ import annotations

import statistics
import tempfile
from pathlib import Path

from harness import TIERED_CONFIG, Home, claude_answer
from measuring import hook_job, measure, median_cpu, peak_mb

DESTROY = "terraform -chdir=envs/prod destroy"
ENVIRONMENT = '  - {{name: e{0}, tier: standard, match: {{paths: ["teams/t{0}/**"]}}}}\n'


def require_block(home: Home, command: str, cwd: str) -> None:
    verdict, reason = claude_answer(home.hook(home.event(command, cwd)))
    if verdict != "block" or "terraform.destroy" not in reason:
        raise SystemExit(f"the destroy at the end was not found: {verdict} {reason[:200]}")


def here_documents(home: Home) -> None:
    line = "The quick brown fox jumps over $HOME and the lazy dog, again and again and again.\n"
    body = line * (10_000_000 // len(line))
    for label, opener in (("quoted", "'END'"), ("expanded", "END")):
        command = f"cat > notes.txt <<{opener}\n{body}END\n{DESTROY}"
        require_block(home, command, "infra")
        runs = measure(home, [hook_job(home, label, label, command, "infra")], 7)[label]
        wall = statistics.median(run.wall_us for run in runs) / 1e6
        print(f"10 MB here-document, {label}: {wall:.3f} s, peak {peak_mb(runs):.0f} MB")


def sized_call(home: Home, kind: str, size: int) -> tuple[str, str]:
    lines = "".join(f"grep -c word{n} file{n % 10}.txt\n" for n in range(size))
    if kind == "commands":
        return lines + DESTROY, "infra"
    if kind == "arguments":
        return "ls " + " ".join(f"file{n}" for n in range(size)) + f"; {DESTROY}", "infra"
    if kind == "script lines":
        home.write(f"infra/long{size}.sh", f"#!/bin/sh\n{lines}{DESTROY}\n")
        return f"./long{size}.sh", "infra"
    home.infra(f"wide{size}", TIERED_CONFIG + "".join(map(ENVIRONMENT.format, range(size))))
    return DESTROY, f"wide{size}"


def growth(home: Home) -> None:
    for kind in ("commands", "arguments", "script lines", "environments"):
        jobs = []
        for size in (1000, 10000):
            command, cwd = sized_call(home, kind, size)
            require_block(home, command, cwd)
            jobs.append(hook_job(home, str(size), str(size), command, cwd))
        runs = measure(home, jobs, 9)
        small, large = median_cpu(runs["1000"]), median_cpu(runs["10000"])
        times = f"{small / 1000:.1f} ms to {large / 1000:.1f} ms"
        print(f"1,000 to 10,000 {kind}: {times}, {large / small:.1f}x")


with tempfile.TemporaryDirectory() as scratch:
    scratch_home = Home(Path(scratch) / "home")
    scratch_home.infra()
    here_documents(scratch_home)
    growth(scratch_home)
