"""Which rummy this is, exactly enough that two which agree play the same games."""

import hashlib
from functools import cache
from pathlib import Path

import rummy_cli

# What decides a game, and what a batch and its result are.
_SUBPACKAGES = ("engine", "notation", "bots", "arena", "transcript")


def package_version() -> str:
    return f"{rummy_cli.__version__}+{_digest()}"


@cache
def _digest() -> str:
    """The version number alone would not tell two commits apart."""
    root, digest = Path(rummy_cli.__file__).parent, hashlib.sha256()
    files = [file for name in _SUBPACKAGES for file in (root / name).rglob("*")]
    for file in sorted(files, key=Path.as_posix):
        if file.suffix in (".py", ".npz"):
            digest.update(file.read_bytes().replace(b"\r", b""))
    return digest.hexdigest()[:8]
