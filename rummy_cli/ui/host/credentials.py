"""The secrets of a hosted table: each seat's code, and the key by which guests know the host."""

import secrets
from pathlib import Path

import asyncssh

from rummy_cli.support.errors import RummyError


def new_code() -> str:
    """Return a secret code of 51 bits, such as bako-4821-rimu-0937."""

    def word() -> str:
        return "".join(map(secrets.choice, ["bdfghjkmnprstvz", "aeiou"] * 2))

    return "-".join(f"{word()}-{secrets.randbelow(10_000):04}" for _ in range(2))


def host_key(path: Path) -> asyncssh.SSHKey:
    """Read the server's private key, making one first if there is none."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}")
        draft.touch(0o600)
        draft.write_bytes(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        draft.replace(path)
    path.chmod(0o600)
    try:
        return asyncssh.read_private_key(path)
    except asyncssh.KeyImportError:
        raise RummyError(f"the host key {path} is damaged: delete it for a new one") from None
