"""What the hook writes, and how it fares when writers die or the disk is full."""

import fcntl
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import BINARY, FIXTURES, SANITIZED, claude_answer
from records import (
    ROTATE_SIZE,
    decision,
    head_of,
    logged,
    read_record,
    record_files,
    run_json,
    write_record,
)

DESTROY = "terraform destroy -auto-approve"
# HOLDSHORT_STRESS=10000 is the full size.
STRESS_RECORDS = int(os.environ.get("HOLDSHORT_STRESS", 100 if SANITIZED else 400))
needs_strace = pytest.mark.skipif(SANITIZED or not shutil.which("strace"), reason="needs strace")


def call(home, command, cwd=".", **fields):
    return claude_answer(home.hook(home.event(command, cwd, **fields)))[0]


def size_limit(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def killed_at(system_call, turn=1):
    """The start of a command line whose program gets SIGKILL on entering that system call."""
    injection = f"inject={system_call}:signal=KILL:when={turn}"
    return ["strace", "-o", os.devnull, "-e", f"trace={system_call}", "-e", injection]


def run_killed(home, command, prefix, **options):
    event = json.dumps(home.event(command)).encode()
    argv = [*prefix, BINARY, "hook", "claude"]
    done = subprocess.run(argv, input=event, env=home.env, capture_output=True, **options)
    assert done.returncode == -signal.SIGKILL, done.stderr


def test_a_stop_keeps_what_explains_it(home):
    home.infra()
    home.write("infra/down.sh", f"#!/bin/sh\ncd envs/prod\n{DESTROY}\n")
    assert call(home, "ls", "infra") == "allow"
    assert call(home, "./down.sh", "infra") == "block"
    allowed, stopped = read_record(home.record_path)
    assert home.record_path.stat().st_mode & 0o777 == 0o600
    assert "trace" not in allowed and allowed["id"] != stopped["id"]
    wanted = {
        "v": 1,
        "agent": "claude",
        "session": "session-1",
        "cwd": str(home.path / "infra"),
        "tool": "Bash",
        "command": "./down.sh",
        "environment": "production",
        "rule": "terraform.destroy",
        "verdict": "block",
        "enforced": "block",
    }
    assert {key: stopped[key] for key in wanted} == wanted
    assert "destroy" in stopped["effects"]
    (deciding,) = (step for step in stopped["trace"] if step.get("deciding"))
    assert (deciding["command"], deciding["depth"]) == (DESTROY, 1)


def test_a_long_command_is_cut(home):
    call(home, "echo " + "é" * 50_000)
    (entry,) = home.records()
    assert 65_000 < len(entry["command"].encode()) <= 65_536 + 3 and entry["partial"]


def test_what_a_file_tool_writes_stays_out(home):
    content = {"file_path": str(home.path / "diary.txt"), "content": "my private thoughts"}
    call(home, "", tool_name="Write", tool_input=content)
    assert "diary.txt" in home.records()[0]["command"]
    assert "thoughts" not in home.record_path.read_text()


def test_a_replay_has_the_variables_that_placed_the_call(home):
    home.infra()
    event = home.event("aws s3 cp a s3://bucket/a", "infra/envs/sandbox")
    assert claude_answer(home.hook(event, env={"AWS_PROFILE": "acme-prod"}))[0] == "ask"
    assert home.verdict("aws s3 cp a s3://bucket/a", "infra/envs/sandbox") == "allow"
    replay = home.run("explain", "--id", home.records()[0]["id"][:6])
    assert replay.returncode == 4 and "acme-prod" in replay.stdout


@pytest.mark.parametrize(
    ("after", "fate"),
    [("PostToolUse", "ran"), ("PostToolUseFailure", "failed"), (None, "never ran")],
)
def test_a_stop_is_tied_to_what_followed(home, after, fate):
    assert call(home, "git reset --hard") == "ask"
    call(home, "ls", tool_use_id="call-2")
    call(home, "ls", tool_use_id="call-2", hook_event_name="PostToolUse")
    for _ in range(2 if after else 0):
        call(home, "git reset --hard", hook_event_name=after)
    stop, _ = logged(home)
    assert stop["outcome"] == fate
    assert (stop.get("user"), stop.get("allowed_by")) == (
        ("dev", "person") if after else (None, None)
    )
    assert len(read_record(home.record_path)) == 2 + bool(after)


def test_calls_without_ids_are_told_by_their_content(home):
    home.configure("mode: observe\n")
    for name in ("BeforeTool", "AfterTool"):
        for command in ("git reset --hard", "git clean -fdx")[: 2 if name == "BeforeTool" else 1]:
            event = home.event(command, hook_event_name=name, tool_name="run_shell_command")
            del event["tool_use_id"]
            assert home.hook(event, "gemini").stdout == ""
    first, second = logged(home)
    assert (first["outcome"], first["allowed_by"]) == ("ran", "observe mode")
    assert (second["verdict"], second["enforced"], second["outcome"]) == ("ask", "allow", "unknown")


@pytest.mark.parametrize("fragment", [b'{"v":1,"seq":2,"pr', b"\xff\0" * 5000])
def test_a_torn_line_is_recorded_and_replaced(home, fragment):
    call(home, "ls")
    with home.record_path.open("ab") as record:
        record.write(fragment)
    assert "torn" in run_json(home, "verify")["notes"][0]
    call(home, "pwd")
    _, recovery, last = read_record(home.record_path)
    assert (recovery["kind"], recovery["torn_bytes"]) == ("recovery", len(fragment))
    assert last["command"] == "pwd"
    assert "torn" in run_json(home, "verify")["notes"][0]


@needs_strace
def test_a_writer_killed_within_its_line(home):
    call(home, "ls")
    limit = size_limit(home.record_path.stat().st_size + 150)
    run_killed(home, "echo lost", killed_at("ftruncate"), preexec_fn=limit)
    call(home, "pwd")
    assert [entry.get("torn_bytes") for entry in read_record(home.record_path)] == [None, 150, None]


@needs_strace
def test_a_writer_killed_before_the_head(home):
    call(home, "ls")
    run_killed(home, "id", killed_at("pwrite64", 2))
    assert run_json(home, "verify")["entries"] == 2
    call(home, "pwd")
    assert [entry["command"] for entry in read_record(home.record_path)] == ["ls", "id", "pwd"]


def fill_to_rotation(home):
    count = ROTATE_SIZE // 1_000_000 + 1
    write_record(home.record_path, (decision("x" * 1_000_000) for _ in range(count)))
    assert record_files(home.record_path) == [home.record_path]
    return count


@pytest.mark.parametrize("killed", [False, pytest.param(True, marks=needs_strace)])
def test_rotation_loses_nothing(home, killed):
    count = fill_to_rotation(home)
    if killed:
        run_killed(home, "id", killed_at("pwrite64"))
    call(home, "pwd")
    assert [(entry["seq"], entry["command"]) for entry in home.records()] == [(count + 1, "pwd")]
    assert len(read_record(home.record_path)) == count + 1
    result = run_json(home, "verify")
    assert (result["entries"], result["files"], result["notes"]) == (count + 1, 2, [])


def test_follow_crosses_a_rotation(home):
    fill_to_rotation(home)
    argv = ["timeout", "60", BINARY, "log", "--follow", "--last", "1"]
    with subprocess.Popen(argv, env=home.env, stdout=subprocess.PIPE, text=True) as follower:
        try:
            assert "xxx" in follower.stdout.readline()
            call(home, "git reset --hard")
            assert "git reset --hard" in follower.stdout.readline()
            follower.stdout.readline()
            call(home, "git reset --hard", hook_event_name="PostToolUse")
            assert "ran as dev, let through by a person" in follower.stdout.readline()
        finally:
            follower.terminate()


def test_fifty_writers_some_killed(home):
    can_tear = shutil.which("strace") and not SANITIZED

    def write(number):
        chance = random.Random(number)
        event = json.dumps(home.event(f"echo {number} " + "x" * chance.choice([0, 0, 0, 20_000])))
        prefix = []
        if can_tear and number % 40 == 7:
            prefix = killed_at("pwrite64", 2)
        elif can_tear and number % 40 == 27:
            # A short write, then SIGKILL before it is undone, unless another writer gets in first.
            prefix = killed_at("ftruncate")
            size = home.record_path.stat().st_size + chance.randrange(50, 20_000)
            event = json.dumps(home.event(f"echo {number} " + "x" * 60_000))
            prefix = [*prefix, "prlimit", f"--fsize={size}"]
        argv = [*prefix, BINARY, "hook", "claude"]
        with subprocess.Popen(argv, stdin=subprocess.PIPE, env=home.env) as hook:
            hook.stdin.write(event.encode())
            hook.stdin.close()
            if number % 10 == 3:
                time.sleep(chance.random() / 1000)
                hook.kill()
        return hook.returncode == 0 and not prefix

    call(home, "echo -1")
    total = STRESS_RECORDS * 6 // 5
    with ThreadPoolExecutor(50) as pool:
        finished = {number for number, done in enumerate(pool.map(write, range(total))) if done}
    call(home, "echo -2")
    entries = read_record(home.record_path)
    numbers = [int(entry["command"].split()[1]) for entry in entries if "command" in entry]
    print(f"{len(finished)} of {total} finished; {len(entries) - len(numbers)} torn lines")
    assert STRESS_RECORDS <= len(finished) < total
    assert len(numbers) == len(set(numbers)) and finished <= set(numbers)
    assert len({entry["id"] for entry in entries}) == len(entries)
    assert run_json(home, "verify")["entries"] == len(entries)


VERDICTS = {"ls": "allow", "git reset --hard": "ask", "rm -rf /": "block"}


def test_a_size_limit_changes_no_verdict(home):
    call(home, "ls")
    limit = size_limit(home.record_path.stat().st_size + 10)
    for command, verdict in VERDICTS.items():
        assert claude_answer(home.hook(home.event(command), preexec_fn=limit))[0] == verdict
    call(home, "pwd")
    assert [entry["command"] for entry in read_record(home.record_path)] == ["ls", "pwd"]


def test_a_full_disk_changes_no_verdict(home):
    private = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*private, "true"]).returncode:
        pytest.skip("needs a mount namespace")
    home.configure("approvals: true\nlimits: {session_dollars: 5, calls_per_minute: 100}\n")
    for number, command in enumerate(VERDICTS):
        home.write(f"event{number}", json.dumps(home.event(command + " #" + "x" * 9000)))
    (home.path / ".local").mkdir()
    script = """
        mount -t tmpfs -o size=256k small .local
        judge() { "$0" hook claude <event$1 >answer$1 2>reason$1; echo $? >status$1; }
        judge 0
        cat /dev/zero >.local/filler 2>/dev/null
        judge 0; judge 1; judge 2
        rm .local/filler
        judge 0
        "$0" verify --json
    """
    argv = [*private, "sh", "-c", script, BINARY]
    done = subprocess.run(argv, cwd=home.path, env=home.env, capture_output=True, check=True)
    assert json.loads(done.stdout)["entries"] == 2
    for number, verdict in enumerate(VERDICTS.values()):
        status, *texts = (
            (home.path / f"{name}{number}").read_text() for name in ("status", "answer", "reason")
        )
        assert claude_answer(subprocess.CompletedProcess([], int(status), *texts))[0] == verdict


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir])
def test_a_record_that_is_no_file_changes_no_verdict(home, make):
    home.record_path.parent.mkdir(parents=True)
    make(home.record_path)
    assert {command: call(home, command) for command in VERDICTS} == VERDICTS
    assert not head_of(home.record_path).exists()
    assert "not a regular file" in home.run("log").stderr


def test_the_wait_for_the_lock_is_bounded(home):
    call(home, "ls")
    with head_of(home.record_path).open() as head:
        fcntl.flock(head, fcntl.LOCK_EX)
        assert call(home, "rm -rf /") == "block"
    assert len(home.records()) == 1


def test_the_record_of_version_1_still_opens(home):
    shutil.copytree(FIXTURES / "record-v1", home.record_path.parent)
    entries = read_record(home.record_path)
    assert {entry["kind"] for entry in entries} == {"decision", "outcome", "approval", "recovery"}
    report = run_json(home, "report")
    assert (report["calls"], report["ask"], report["block"]) == (7, 3, 1)
    assert report["outcomes"] == {"unknown": 0, "ran": 1, "failed": 1, "never_ran": 2}
    assert run_json(home, "scan", "--record")["calls"] == 7
    call(home, "ls")
    assert run_json(home, "verify")["entries"] == len(entries) + 1
