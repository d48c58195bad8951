"""`holdshort apply`, with an engine that only says what it was given."""

from pathlib import Path

import pytest
from harness import BINARY, FIXTURES
from terminal import converse

ENGINE = """#!/bin/sh
for plan; do :; done
echo "${0##*/} $*" > "$HOME/called"
cp "$plan" "$HOME/applied"
exit 7
"""
FOLDER = "infra/envs/prod"


@pytest.fixture
def prod(home):
    home.infra()
    for name in ("terraform", "tofu"):
        home.write(f"bin/{name}", ENGINE)
    home.env["PATH"] = f"{home.path}/bin:{home.env['PATH']}"
    return home


def save(home, name):
    return home.write(f"{FOLDER}/tfplan", (FIXTURES / "plans" / name).read_bytes())


def answer(home, text, *options, meanwhile=None):
    command = [BINARY, "apply", *options, "tfplan"]
    return converse(command, home.path / FOLDER, home.env, text, meanwhile)


@pytest.mark.parametrize(("name", "engine"), [("noop", "terraform"), ("create-only", "tofu")])
def test_an_allowed_plan_goes_to_the_engine_that_made_it(prod, name, engine):
    plan = save(prod, f"{name}.tfplan")
    assert prod.run("apply", "tfplan", "--", "-parallelism=2", cwd=FOLDER).returncode == 7
    *words, copy = (prod.path / "called").read_text().split()
    assert words == [engine, "apply", "-parallelism=2"]
    assert (prod.path / "applied").read_bytes() == plan.read_bytes()
    assert not Path(copy).parent.exists()


def test_the_rated_bytes_are_applied_though_the_file_changes(prod):
    rated = save(prod, "sg-open-22.tfplan").read_bytes()
    status, shown = answer(prod, "production", meanwhile=lambda: save(prod, "destroy.tfplan"))
    assert status == 7
    assert "22 (SSH)" in shown
    assert (prod.path / "applied").read_bytes() == rated


def test_refusals_start_nothing(prod):
    save(prod, "sg-open-22.tfplan")
    assert answer(prod, "yes")[0] == 4
    assert prod.run("apply", "tfplan", cwd=FOLDER, stdin="production\n").returncode == 4
    save(prod, "destroy.tfplan")
    assert answer(prod, "production")[0] == 3
    assert prod.run("apply", "--accept-block", "tfplan", cwd=FOLDER).returncode == 3
    save(prod, "noop.json")
    assert prod.run("apply", "tfplan", cwd=FOLDER).returncode == 2
    save(prod, "noop.tfplan")
    assert prod.run("apply", "--engine", "missing", "tfplan", cwd=FOLDER).returncode == 2
    assert not (prod.path / "called").exists()


def test_a_person_can_accept_a_block(prod):
    save(prod, "destroy.tfplan")
    assert answer(prod, "production", "--accept-block")[0] == 7
