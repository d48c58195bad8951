"""`log` and `report`."""

import csv
import io
import json
import re

import pytest
from records import DAY, decision, logged, outcome, run_json, stamp, write_record

PRODUCTION = {"environment": "production", "tier": "protected"}
STEERING = "\x1b]0;title\x07\x9b2J\u202e\x7f\r"


@pytest.fixture
def recorded(home):
    entries = [
        decision("old", "block", 10 * DAY, rule="terraform.destroy", **PRODUCTION),
        decision("ls", "allow", 2 * DAY, dollars=1.5),
        decision("reset", "ask", DAY, rule="git.reset", tier="unplaced", session="other"),
        outcome(3),
        decision("observed", "block", 60, rule="terraform.destroy", enforced="allow", **PRODUCTION),
        decision("pwd", agent="codex", dollars=0.25),
    ]
    write_record(home.record_path, entries, 600)
    return home


@pytest.mark.parametrize(
    ("options", "commands"),
    [
        ("", "old ls reset observed pwd"),
        ("--since 1h", "observed pwd"),
        ("--days 3", "ls reset observed pwd"),
        ("--until {date}", "old"),
        ("--since {time} --until 12h", "ls reset"),
        ("--agent codex", "pwd"),
        ("--session oth", "reset"),
        ("--verdict block", "old observed"),
        ("--verdict stop --last 2", "reset observed"),
        ("--verdict allow,ask", "ls reset pwd"),
        ("--env production", "old observed"),
        ("--env unplaced", "reset"),
    ],
)
def test_log_filters(recorded, options, commands):
    options = options.format(date=stamp(10 * DAY)[:10], time=stamp(3 * DAY))
    assert [entry["command"] for entry in logged(recorded, *options.split())] == commands.split()


@pytest.mark.parametrize(
    "options",
    ["--since soon", "--since 2026-02-30", "--days 0", "--verdict deny", "--agent cluade"],
)
def test_a_senseless_filter_is_an_error(recorded, options):
    done = recorded.run("log", *options.split())
    assert done.returncode == 2 and options.split()[1] in done.stderr


def test_log_says_what_followed(recorded):
    text = recorded.run("log").stdout
    assert "git.reset in (unplaced); ran as dev, let through by a person" in text
    assert "terraform.destroy in production; never ran" in text
    assert "not enforced; outcome unknown" in text


def test_report_adds_up(recorded):
    report = run_json(recorded, "report")
    totals = [report[key] for key in ("calls", "ask", "block", "interrupted", "dollars")]
    assert totals == [5, 1, 2, 2, 1.75]
    assert (report["stop_rate"], report["interruption_rate"]) == (0.6, 0.4)
    assert report["outcomes"] == {"unknown": 1, "ran": 1, "failed": 0, "never_ran": 1}
    rules = [(row["name"], row["stopped"]) for row in report["by_rule"]]
    assert rules == [("terraform.destroy", 2), ("git.reset", 1)]
    assert [(row["name"], row["dollars"]) for row in report["by_agent"]] == [
        ("claude", 1.5),
        ("codex", 0.25),
    ]
    assert report["by_environment"][0]["name"] == "production"
    assert [stop["outcome"] for stop in report["stops"]] == ["unknown", "ran", "never ran"]
    text = recorded.run("report").stdout
    assert "3 (60.0%)" in text and "2 (40.0%)" in text and "$1.75" in text


def test_days_are_local(home):
    write_record(home.record_path, [decision("ls", time="2026-03-01T23:30:00.000Z")])
    assert run_json(home, "report", env={"TZ": "EAST-2"})["by_day"][0]["name"] == "2026-03-02"


def test_an_empty_record_is_reported(home):
    assert run_json(home, "report")["calls"] == 0
    assert "No recorded call" in home.run("report", "--html", "page.html").stdout
    assert logged(home) == []


def test_lines_that_cannot_be_read_are_counted(recorded):
    later = recorded.record_path.read_bytes().splitlines()[-1].replace(b'"v":1', b'"v":2')
    with recorded.record_path.open("ab") as record:
        record.write(b"garbage\n" + later + b"\n")
    done = recorded.run("report", "--json")
    assert json.loads(done.stdout)["calls"] == 5 and "passed over 2 lines" in done.stderr


def test_the_latest_stops_are_kept_and_large_ones_abridged(home):
    trace = [{"command": "x" * 900, "deciding": n == 90} for n in range(100)]
    entries = [decision(f"stop {n}", "ask") for n in range(2500)]
    write_record(
        home.record_path, [*entries, decision("y" * 60_000, "ask", actions=[], trace=trace)]
    )
    stops = run_json(home, "report")["stops"]
    assert len(stops) == 2000 and stops[-1]["command"] == "stop 501"
    assert stops[0]["abridged"] and stops[0]["trace"][-1]["deciding"]
    assert len(json.dumps(stops[0])) < 12_000


def test_no_control_character_reaches_a_terminal(home):
    folder = "a" + STEERING
    home.write(f"{folder}/file", "")
    home.hook(home.event(f"git reset --hard '{STEERING}'", folder, session_id=STEERING))
    home.write("draft.yaml", "verdicts: {work-loss: {unplaced: block}}\n")
    assert not re.search("[\x1b\x07\x9b\u202e\x7f]", home.record_path.read_text())
    for command in ("log", "report", "scan", "scan --config draft.yaml"):
        for form in ([], ["--json"]):
            done = home.run(*command.split(), *form)
            assert done.returncode == 0 and not re.search("[\x1b\x07\x9b\u202e\x7f]", done.stdout)
    assert STEERING in logged(home)[0]["command"]


def test_commands_stay_text_in_csv(home):
    formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "  =1", "\t=1", "\r=1", "a;=1", 'a;"=1']
    plain = 'echo "a,b" -n'
    write_record(home.record_path, [decision(text, session=text) for text in [*formulas, plain]])
    text = home.run("report", "--csv", "-").stdout
    rows = list(csv.DictReader(io.StringIO(text)))
    assert len(rows) == 10 and rows[-1]["command"] == plain
    for delimiter in ",;":
        for row in csv.reader(io.StringIO(text), delimiter=delimiter):
            assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row), row


def test_a_command_cannot_leave_the_pages_data(home):
    command = "</script><!--<script>{{script}}{{data}}"
    write_record(home.record_path, [decision(command, "ask")])
    assert home.run("report", "--html", "page.html").returncode == 0
    page = home.path / "page.html"
    assert page.stat().st_mode & 0o777 == 0o600
    data = re.search('application/json">(.*?)</script>', page.read_text())[1]
    assert "<" not in data and json.loads(data)["stops"][0]["command"] == command


def test_an_unwritable_page_is_an_error(recorded):
    done = recorded.run("report", "--html", "missing/page.html")
    assert done.returncode == 2 and "missing/page.html" in done.stderr
