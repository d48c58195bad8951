"""The build step refuses rule files that contradict each other."""

import subprocess

import pytest
from harness import BINARY

FIRST = "programs: [{names: [a], id: a.any}]\n"


@pytest.mark.parametrize(
    ("second", "error"),
    [
        ("programs: [{names: [b, a]}]", "the program 'a' is already in first.yaml"),
        ("programs: [{names: [b], rules: [{id: a.any}]}]", "the rule 'a.any' is already in"),
        ("tabels: {}", "line 1: unknown key 'tabels'; did you mean 'tables'?"),
        ("tables: {t: [{a: b}]}", "a cell must be text"),
    ],
)
def test_refuses(tmp_path, second, error):
    (tmp_path / "first.yaml").write_text(FIRST)
    (tmp_path / "second.yaml").write_text(second)
    command = [BINARY.parent / "rulegen", "out.c", "first.yaml", "second.yaml"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert error in done.stderr
    assert not (tmp_path / "out.c").exists()
