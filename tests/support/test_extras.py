"""The command that a user is told to run when an optional extra is missing."""

import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

from helpers import COMMAND, ROOT, rummy
from rummy_cli.support import extras


def test_the_extras_are_those_of_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = project["optional-dependencies"]
    assert {name: declared[name] for name in declared.keys() - {"test", "lint"}} == extras.EXTRAS


@pytest.mark.parametrize(
    ("installer", "python", "command"),
    [
        ("pip", "/env/python", "/env/python -m pip install"),
        ("pip", r"C:\My env\python.exe", r'"C:\My env\python.exe" -m pip install'),
        ("uv", "/env/python", "uv pip install --python /env/python"),
        ("pipx", "/env/python", "pipx inject rummy-cli"),
    ],
)
def test_the_command_suits_the_installer(installer, python, command, monkeypatch):
    Path("rummy-cli").mkdir()
    if installer == "pipx":
        Path("rummy-cli/pipx_metadata.json").touch()
    monkeypatch.setattr(extras, "sys", SimpleNamespace(prefix="rummy-cli", executable=python))
    monkeypatch.setattr(extras, "find_spec", lambda _: installer != "uv")
    assert extras.missing_extra_message("rummy host", "host") == (
        f'rummy host needs the extra [host]. To add it, run: {command} "asyncssh>=2.25" '
        '"ifaddr>=0.2"'
    )


def test_a_scheduler_without_dask_is_answered_with_the_command():
    without_dask = [*COMMAND[:-1], f"import sys; sys.modules['distributed'] = None; {COMMAND[-1]}"]
    done = rummy("simulate", "easy", "easy", "--scheduler", "unused", command=without_dask)
    assert done.returncode == 1
    assert done.stderr == f"error: {extras.missing_extra_message('--scheduler', 'cluster')}\n"
