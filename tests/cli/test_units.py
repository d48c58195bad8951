"""Runs each cmocka program of tests/unit."""

import subprocess

import pytest
from harness import BINARY, ROOT


@pytest.mark.parametrize("name", sorted(path.stem for path in ROOT.glob("tests/unit/test_*.c")))
def test_unit(name, home):
    program = BINARY.parent / "unit" / name
    done = subprocess.run(program, cwd=home.path, env=home.env, capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
