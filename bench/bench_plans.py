"""The plan check beside `terraform show -json`, and how it grows with the plan."""

from __future__ import annotations

import statistics
import sys
import tempfile
from pathlib import Path

from harness import BINARY, ROOT, Home
from measuring import Job, Run, measure, median_cpu, peak_mb
from plan_files import Change, archive, binary_plan

sys.path.append(str(ROOT / "tests/live"))
from engines import OFFLINE, environment, offline

NOTHING = Path("/dev/null")


def real_plan(home: Home, count: int) -> Path:
    text = f'resource "terraform_data" "item" {{\n count = {count}\n input = count.index\n}}\n'
    folder = home.write(f"real-{count}/main.tf", text).parent
    offline(["terraform", "plan", "-out=tfplan"], folder, home.env)
    return folder


def watched_plan(home: Home, count: int) -> Path:
    """Every change is of a type whose values the rules decode."""
    values = {"deletion_protection": True, **{f"setting_{i}": i for i in range(60)}}
    changes = [Change(f"aws_db_instance.a[{i}]", values, {**values, "a": i}) for i in range(count)]
    return home.write(f"watched-{count}/tfplan", binary_plan(changes)).parent


def median_wall(runs: list[Run]) -> float:
    return statistics.median(run.wall_us for run in runs)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home = Home(Path(scratch))
        home.env = environment(home, "terraform")
        bomb = archive([("tfplan", bytes(500 << 20))])
        folders = {
            "real-500": real_plan(home, 500),
            "real-5000": real_plan(home, 5000),
            "watched-5000": watched_plan(home, 5000),
            "watched-50000": watched_plan(home, 50000),
            "zip-bomb": home.write("bomb/tfplan", bomb).parent,
        }
        check = [BINARY, "plan-check", "tfplan"]
        jobs = [Job(label, folder, NOTHING, check) for label, folder in folders.items()]
        show = ["/usr/bin/env", *OFFLINE, "terraform", "show", "-json", "tfplan"]
        runs = measure(home, [*jobs, Job("show-5000", folders["real-5000"], NOTHING, show)], 7)

    for label, results in runs.items():
        assert {run.status for run in results} == {3 if label == "zip-bomb" else 0}, label
        print(
            f"{label:14} {median_cpu(results) / 1000:8.1f} ms CPU"
            f" {median_wall(results) / 1000:8.1f} ms wall {peak_mb(results):7.1f} MB"
        )
    for slower, faster, goal in (
        ("show-5000", "real-5000", "at least 30"),
        ("real-5000", "real-500", "at most about 10"),
        ("watched-50000", "watched-5000", "about 10"),
    ):
        ratio = median_cpu(runs[slower]) / median_cpu(runs[faster])
        print(f"{slower} / {faster}: {ratio:.1f}x CPU (goal: {goal})")


if __name__ == "__main__":
    main()
