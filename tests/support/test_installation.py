"""The command that a user is told to run when an optional extra is missing."""

import json
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

from helpers import COMMAND, ROOT, rummy
from rummy_cli.support import installation


def test_the_extras_are_those_of_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = {
        name: [each.partition(";")[0] for each in packages]
        for name, packages in project["optional-dependencies"].items()
    }
    assert {
        name: declared[name] for name in declared.keys() - {"test", "lint"}
    } == installation.EXTRAS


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
    monkeypatch.setattr(installation, "sys", SimpleNamespace(prefix="rummy-cli", executable=python))
    monkeypatch.setattr(installation, "find_spec", lambda _: installer != "uv")
    assert installation.missing_extra_message("rummy host", "host") == (
        f'rummy host needs the extra [host]. To add it, run: {command} "asyncssh>=2.25" '
        '"ifaddr>=0.2"'
    )


def test_a_scheduler_without_dask_is_answered_with_the_command():
    without_dask = [*COMMAND[:-1], f"import sys; sys.modules['distributed'] = None; {COMMAND[-1]}"]
    done = rummy("simulate", "easy", "easy", "--scheduler", "unused", command=without_dask)
    assert done.returncode == 1
    assert done.stderr == f"error: {installation.missing_extra_message('--scheduler', 'cluster')}\n"


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        ({"url": "file:///src", "dir_info": {}}, " @ file:///src"),
        ({"url": "file:///src", "vcs_info": {"vcs": "git"}}, " @ git+file:///src"),
        ({}, ""),
    ],
)
def test_a_uv_tool_is_installed_again_with_its_extras(origin, source, monkeypatch):
    receipt = '[tool]\nrequirements = [{ name = "rummy-cli", extras = ["rl"] }]\n'
    Path("uv-receipt.toml").write_text(receipt)
    monkeypatch.setattr(installation, "sys", SimpleNamespace(prefix=".", executable="python"))
    installed = SimpleNamespace(read_text=lambda _: json.dumps(origin))
    monkeypatch.setattr("importlib.metadata.distribution", lambda _: installed)
    message = installation.missing_extra_message("rummy host", "host")
    assert message.endswith(f'run: uv tool install "rummy-cli[host,rl]{source}"')
    assert "uv cache clean rummy-cli" in installation.not_compiled_message()


@pytest.mark.parametrize(("seconds", "warnings"), [(1, 0), (3, 1)])
def test_a_slow_command_says_once_that_it_is_not_compiled(seconds, warnings):
    slow = f"import os; os.times = lambda: ({seconds}, 0, 0, 0); "
    pure = "import rummy_cli.support.machine as machine; machine.COMPILED = False; "
    done = rummy("rules", command=[*COMMAND[:-1], slow + pure + COMMAND[-1]])
    assert done.stderr.count("this build is not compiled") == warnings
