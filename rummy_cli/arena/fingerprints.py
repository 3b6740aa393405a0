"""Everything that decides a run's games, as JSON, so that a checkpoint can tell its own command."""

import hashlib
import inspect
import json
import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from rummy_cli.arena.match import Match
from rummy_cli.arena.version import package_version
from rummy_cli.engine.players import Kind
from rummy_cli.notation.house_rules import rules_text
from rummy_cli.seating.outside.command_line import command_files
from rummy_cli.transcript.writer import deal_lines

VERSION = "version of rummy"  # The key under which a run's fingerprint has the package's version.
_MEMORY_ADDRESS = re.compile(r" at 0x\w+.*?>")  # In an object's repr. It differs from run to run.


def run_fingerprint(match: Match) -> dict[str, object]:
    """Return the settings that all the matches of a run share, for a checkpoint to compare.

    Each key is what an error message calls the setting. `--jobs` and `--scheduler` are left out,
    since they change no game.
    """
    deals = [[rules_text(each.rules), *map(deal_lines, each.deals)] for each in match.recordings]
    return {
        VERSION: package_version(),
        "seed": match.seed,
        "rules": rules_text(match.rules),
        "recorded deals": digest(deals),
        "--recover": match.recover,
        "--until-sure": match.margin,
        "--move-timeout": match.move_timeout,
        "--gauntlet": match.gauntlet,
    }


def match_fingerprints(matches: list[Match]) -> dict[str, dict[str, Any]]:
    """Return each match's seats, number of games and digests of its bots' code, by its label."""
    file_digest = cache(_file_digest)  # An entrant is in many matches.
    fingerprints = {}
    for match in matches:
        files: dict[str, str] = {}
        for kind in match.seats:
            files |= _code_digests(kind, file_digest)
        seats = [[kind.name, kind.text] for kind in match.seats]
        fingerprints[match.label] = {"seats": seats, "games": match.games_to_play, "files": files}
    return fingerprints


def digest(data: object) -> str:
    """Return a short hash of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]


def _code_digests(kind: Kind, file_digest: Callable[[str], str]) -> dict[str, str]:
    """Return hashes of a bot's code, by name: its file, its callable or its command's files.

    The result is empty for a level, and for a bot that is named by its module.
    """
    if kind.factory is not None:
        return {kind.label: digest(_MEMORY_ADDRESS.sub("", _code_as_text(kind.factory)))}
    if kind.command is not None:
        return {file: file_digest(file) for file in command_files(kind.command)}
    if kind.python_bot and kind.source is not None:
        return {kind.python_bot.place: digest(kind.source.hex())}
    return {}


def _code_as_text(factory: Any) -> str:
    """Return text that changes whenever a bot maker's own code or arguments do.

    Its whole file would not serve, as that may also hold the number of games.
    """
    if isinstance(factory, partial):
        return f"{_code_as_text(factory.func)} {factory.args} {factory.keywords}"
    if inspect.isfunction(factory):
        code = factory.__code__
        return f"{code.co_code.hex()} {code.co_names} {code.co_consts} {factory.__defaults__}"
    try:
        return inspect.getsource(factory)
    except (OSError, TypeError):  # Python keeps no source for a class that was typed at its prompt.
        return ""


def _file_digest(name: str) -> str:
    with Path(name).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]
