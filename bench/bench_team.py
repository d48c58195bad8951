"""How fast `sync` ships to PostgreSQL on loopback, and `report --team` adds up."""

from __future__ import annotations

import itertools
import json
import tempfile
import time
from pathlib import Path

from harness import Home
from postgres import Postgres, Team
from records import DAY, stamp, write_record

MACHINES = 10
ENTRIES = 100_000
EVERYDAY = (Path(__file__).parent / "everyday.txt").read_text().splitlines()
STOPPED = ["git reset --hard", "terraform -chdir=envs/prod destroy"]


def real_entries(home: Home) -> list[dict[str, object]]:
    home.infra()
    for command in [*STOPPED, *EVERYDAY]:
        home.hook(home.event(command, "infra", session_id="602b770c-5827-4ce5-b3eb-2cc6cae7d03f"))
    chain = ("v", "seq", "prev", "id")
    return [{k: v for k, v in entry.items() if k not in chain} for entry in home.records()]


def timed(team: Team, home: Home, *arguments: str) -> tuple[float, str]:
    start = time.monotonic()
    output = team.ok(*arguments, home=home)
    return time.monotonic() - start, output


def report(team: Team) -> None:
    entries = itertools.cycle(real_entries(team.home("sample")))
    times = [stamp(30 * DAY * (1 - step / 1000)) for step in range(1000)]
    shipping = 0.0
    for number in range(MACHINES):
        machine = team.machine(f"machine-{number}")
        dated = ({**next(entries), "time": times[n * 1000 // ENTRIES]} for n in range(ENTRIES))
        write_record(machine.record_path, dated)
        shipping += timed(team, machine, "sync")[0]
    total = MACHINES * ENTRIES
    size = int(team.sql("SELECT pg_total_relation_size('holdshort.records')"))
    rate = total / shipping
    print(f"sync: {total:,} entries at {rate:,.0f} a second, {size / total:.0f} bytes each")
    idle = min(timed(team, machine, "sync")[0] for _ in range(20))
    print(f"sync with nothing new: {idle * 1000:.0f} ms")
    seconds, output = timed(team, team.admin, "report", "--team", "--json")
    if json.loads(output)["calls"] != total:
        raise SystemExit("the report does not count every entry")
    print(f"report --team: {seconds:.2f} s")


if any(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
    with Postgres() as postgres, tempfile.TemporaryDirectory() as scratch:
        report(Team(postgres, "bench", Path(scratch)))
else:
    print("Not measured: it needs Debian's postgresql package.")
