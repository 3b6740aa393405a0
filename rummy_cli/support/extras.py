"""Telling the user how to add an optional extra to this very installation."""

import sys
from importlib.util import find_spec
from pathlib import Path

# The packages of each extra, as pyproject.toml lists them.
EXTRAS = {
    "cluster": ["dask[distributed]>=2025.1"],
    "host": ["asyncssh>=2.25", "ifaddr>=0.2"],
    "rl": ["pettingzoo>=1.25"],
}


def missing_extra_message(feature: str, extra: str) -> str:
    """Return a message that `feature` needs an extra, ending with the command to install it.

    The command names the extra's packages and this environment, so it works from any folder, with
    or without a clone. It uses double quotes, since cmd.exe does not understand single ones.
    """
    environment = Path(sys.prefix)
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if (environment / "pipx_metadata.json").exists():
        install = f"pipx inject {environment.name}"
    elif find_spec("pip"):
        install = f"{python} -m pip install"
    else:  # The environments that uv makes have no pip.
        install = f"uv pip install --python {python}"
    packages = " ".join(f'"{package}"' for package in EXTRAS[extra])
    return f"{feature} needs the extra [{extra}]. To add it, run: {install} {packages}"
