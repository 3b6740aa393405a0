"""Telling the user how to change this very installation: to add an extra, or to compile it."""

import json
import sys
from importlib.util import find_spec
from pathlib import Path

_NAME = "rummy-cli"
# The packages of each extra, as pyproject.toml lists them.
EXTRAS = {
    "cluster": ["dask[distributed]>=2025.1"],
    "host": ["asyncssh>=2.25", "ifaddr>=0.2"],
    "rl": ["pettingzoo>=1.25"],
}


def missing_extra_message(feature: str, extra: str) -> str:
    """Return a message that `feature` needs an extra, ending with the command to install it.

    The command works from any folder. It uses double quotes, since cmd.exe knows no single ones.
    """
    environment = Path(sys.prefix)
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    packages = " ".join(f'"{package}"' for package in EXTRAS[extra])
    if _uv_receipt().exists():  # An upgrade would drop anything that uv had not been told of.
        command = f'uv tool install "{_uv_requirement(extra)}"'
    elif (environment / "pipx_metadata.json").exists():
        command = f"pipx inject {environment.name} {packages}"
    elif find_spec("pip"):
        command = f"{python} -m pip install {packages}"
    else:  # The environments that uv makes have no pip.
        command = f"uv pip install --python {python} {packages}"
    return f"{feature} needs the extra [{extra}]. To add it, run: {command}"


def not_compiled_message() -> str:
    """Return a message that this build is slow, and how to build it again past any cache."""
    if _uv_receipt().exists():
        rebuild = f"run: uv cache clean {_NAME} && uv tool upgrade --reinstall {_NAME}"
    else:
        rebuild = "install rummy again, with pip's --force-reinstall --no-cache-dir"
    return (
        "this build is not compiled, which makes it many times slower. Install a C compiler and "
        f"Python's headers (on Debian: apt install gcc python3-dev), and then {rebuild}"
    )


def _uv_receipt() -> Path:
    """Return the path of the file in which `uv tool install` notes what it was asked for."""
    return Path(sys.prefix) / "uv-receipt.toml"


def _uv_requirement(extra: str) -> str:
    """Return the requirement that uv installed this tool from, with one more extra."""
    import tomllib
    from importlib.metadata import distribution

    asked = tomllib.loads(_uv_receipt().read_text(encoding="utf-8"))["tool"]["requirements"][0]
    requirement = f"{_NAME}[{','.join(sorted({*asked.get('extras', []), extra}))}]"
    origin = json.loads(distribution(_NAME).read_text("direct_url.json") or "{}")
    if vcs := origin.get("vcs_info"):
        revision = f"@{vcs['requested_revision']}" if "requested_revision" in vcs else ""
        return f"{requirement} @ {vcs['vcs']}+{origin['url']}{revision}"
    return f"{requirement} @ {origin['url']}" if origin else requirement
