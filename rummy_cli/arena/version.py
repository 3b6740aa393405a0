"""The exact version of this package. Two installs that agree on it play the same games."""

import hashlib
from functools import cache
from pathlib import Path

import rummy_cli

# The code that decides a game, and that defines a batch and its result.
_SUBPACKAGES = ("engine", "notation", "bots", "seating", "public", "arena", "transcript")


def package_version() -> str:
    """Return the version number and a hash of the code, such as 1.1.0+e5c1a1d7."""
    return f"{rummy_cli.__version__}+{_digest()}"


@cache
def _digest() -> str:
    """Hash the code and the weights, since a version number would not tell two commits apart."""
    root, digest = Path(rummy_cli.__file__).parent, hashlib.sha256()
    files = [file for name in _SUBPACKAGES for file in (root / name).rglob("[!.]*")]
    for file in sorted(files, key=Path.as_posix):
        if file.suffix in (".py", ".npz"):
            digest.update(file.read_bytes().replace(b"\r", b""))
    return digest.hexdigest()[:8]
