"""Judges every case file with the real hook, each in a home of its own."""

import subprocess
import sys

import pytest
from harness import BINARY, ROOT

CASE_FILES = sorted(ROOT.glob("tests/acceptance/cases/*.cases")) + sorted(
    ROOT.glob("tests/cases/*.cases")
)


@pytest.mark.parametrize(
    "path", CASE_FILES, ids=lambda path: f"{path.parent.parent.name}-{path.stem}"
)
def test_cases(path):
    command = [sys.executable, ROOT / "tests/acceptance/run", "--holdshort", BINARY, path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
